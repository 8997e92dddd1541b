//! A Rust file as a tree of items, with the bytes of each.
//!
//! It works on tokens and looks into no function. A parser would recurse once for each operator
//! or bracket of an expression, and a long enough one would overflow the stack.

use std::ops::Range;

use anyhow::{Result, ensure};
use itertools::Itertools;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

const MAX_DEPTH: usize = 256;
/// What may stand between an item's attributes and its keyword.
const QUALIFIERS: [&str; 6] = ["pub", "const", "async", "unsafe", "extern", "default"];

/// The inside of a file, a module or an `impl`.
#[derive(Default)]
pub struct Block {
    /// From its opening brace to its closing one.
    pub bytes: Range<usize>,
    /// `#![…]` and `//!`
    pub attributes: Vec<Attribute>,
    pub items: Vec<Item>,
}

pub struct Item {
    /// `fn`, `struct`, `impl`, `const` and so on, `crate` for `extern crate`, or a macro's name.
    pub keyword: String,
    /// The first word after the keyword.
    pub name: String,
    pub name_bytes: Range<usize>,
    /// The tokens after the keyword, but for a final `;` or `{…}`. Each has its bytes.
    pub header: Vec<(String, Range<usize>)>,
    pub attributes: Vec<Attribute>,
    /// All of it, attributes included.
    pub bytes: Range<usize>,
    pub after_attributes: usize,
    /// Where the token before it ends. What lies between is space and comments.
    pub previous_end: usize,
    pub block: Option<Block>,
}

pub struct Attribute {
    /// What is in the square brackets, without spaces. For a doc comment, `doc="…"`.
    pub text: String,
    pub bytes: Range<usize>,
}

/// The file's items. If it is not even made of tokens it has none, and rustc will say why.
pub fn parse(text: &str) -> Result<Block> {
    let Ok(tokens) = text.parse::<TokenStream>() else { return Ok(Block::default()) };
    ensure!(is_shallow(tokens.clone(), MAX_DEPTH), "brackets nest more than {MAX_DEPTH} deep");
    Ok(parse_block(tokens, 0..text.len()))
}

fn is_shallow(tokens: TokenStream, depth: usize) -> bool {
    tokens.into_iter().all(|token| match token {
        TokenTree::Group(group) => depth > 0 && is_shallow(group.stream(), depth - 1),
        _ => true,
    })
}

fn parse_block(tokens: TokenStream, bytes: Range<usize>) -> Block {
    let tokens = tokens.into_iter().collect_vec();
    let mut rest = &tokens[..];
    let attributes = take_attributes(&mut rest, &['#', '!']);
    let mut previous_end = attributes.last().map_or(bytes.start, |last| last.bytes.end);
    let mut items = Vec::new();
    while let Some(item) = take_item(&mut rest, previous_end) {
        previous_end = item.bytes.end;
        items.push(item);
    }
    Block { bytes, attributes, items }
}

fn take_attributes(rest: &mut &[TokenTree], opening: &[char]) -> Vec<Attribute> {
    let mut attributes = Vec::new();
    while let Some(group) = rest.get(opening.len()).and_then(|it| as_group(it, Delimiter::Bracket))
        && rest.iter().zip(opening).all(|(token, &mark)| is_mark(token, mark))
    {
        let text = group.stream().to_string().replace(' ', "");
        let bytes = rest[0].span().byte_range().start..group.span().byte_range().end;
        attributes.push(Attribute { text, bytes });
        *rest = &rest[opening.len() + 1..];
    }
    attributes
}

fn take_item(rest: &mut &[TokenTree], previous_end: usize) -> Option<Item> {
    let attributes = take_attributes(rest, &['#']);
    let at_keyword = find_keyword(rest)?;
    let keyword = rest[at_keyword].to_string();
    let ends_in_semicolon = matches!(&*keyword, "use" | "const" | "static" | "type");
    let is_last = |index: usize| {
        // Braces among generic arguments, as in `Board<{ N + 1 }>`, end nothing.
        let goes_on = |next: &TokenTree| ">,;".chars().any(|mark| is_mark(next, mark));
        is_mark(&rest[index], ';')
            || !ends_in_semicolon
                && as_group(&rest[index], Delimiter::Brace).is_some()
                && !rest.get(index + 1).is_some_and(goes_on)
    };
    let last = (at_keyword..rest.len()).find(|&index| is_last(index))?;
    let tokens = rest.split_off(..=last)?;

    let after_attributes = tokens[0].span().byte_range().start;
    let header = tokens.get(at_keyword + 1..last).unwrap_or_default();
    let header = header.iter().map(|it| (it.to_string(), it.span().byte_range())).collect_vec();
    let is_name = |(word, _): &&(String, _)| word != "!" && word != "mut";
    let (name, name_bytes) = header.iter().find(is_name).cloned().unwrap_or_default();
    let block = as_group(&tokens[last], Delimiter::Brace)
        .filter(|_| keyword == "mod" || keyword == "impl")
        .map(|group| parse_block(group.stream(), group.span().byte_range()));
    let start = attributes.first().map_or(after_attributes, |first| first.bytes.start);
    let bytes = start..tokens[last].span().byte_range().end;
    Some(Item {
        keyword,
        name,
        name_bytes,
        header,
        attributes,
        bytes,
        after_attributes,
        previous_end,
        block,
    })
}

fn find_keyword(tokens: &[TokenTree]) -> Option<usize> {
    let is_qualifier = |token: &TokenTree| match token {
        TokenTree::Ident(word) => QUALIFIERS.iter().any(|qualifier| word == qualifier),
        // As in `pub(crate)` and `extern "C"`.
        _ => {
            as_group(token, Delimiter::Parenthesis).is_some()
                || matches!(token, TokenTree::Literal(_))
        }
    };
    let index = tokens.iter().position(|token| !is_qualifier(token))?;
    let is_word =
        |index: usize, word: &str| matches!(&tokens[index], TokenTree::Ident(it) if it == word);
    let names_a_constant = index > 0 && is_word(index - 1, "const") && !is_word(index, "fn");
    Some(if names_a_constant { index - 1 } else { index })
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

fn as_group(token: &TokenTree, delimiter: Delimiter) -> Option<&Group> {
    match token {
        TokenTree::Group(group) if group.delimiter() == delimiter => Some(group),
        _ => None,
    }
}

impl Block {
    /// Its items and all that are inside them, in the order of the text. Tests are left out.
    pub fn walk(&self) -> Vec<&Item> {
        let mut all = Vec::new();
        for item in self.items.iter().filter(|item| !item.is_test()) {
            all.push(item);
            all.extend(item.block.iter().flat_map(Self::walk));
        }
        all
    }
}

impl Item {
    pub fn is(&self, keyword: &str, name: &str) -> bool {
        self.keyword == keyword && self.name == name
    }

    /// The header with no space in it, such as `std::cmp::{min,max}`.
    pub fn header_text(&self) -> String {
        self.header.iter().flat_map(|(token, _)| token.split(' ')).collect()
    }

    pub fn is_test(&self) -> bool {
        self.attributes.iter().any(|Attribute { text, .. }| {
            text == "test" || text == "cfg(test)" || text.starts_with("cfg(all(test,")
        })
    }

    pub fn has_cfg(&self) -> bool {
        self.attributes.iter().any(|attribute| attribute.text.starts_with("cfg("))
    }

    pub fn is_impl_of_trait(&self) -> bool {
        self.keyword == "impl" && self.header.iter().any(|(token, _)| token == "for")
    }
}
