//! A Rust file as a tree of items, with the bytes of each.
//!
//! It works on tokens and looks into no function. A parser would recurse once for each operator
//! or bracket of an expression, and a long enough one would overflow the stack.

use std::iter;
use std::ops::Range;

use anyhow::{Result, ensure};
use itertools::Itertools;
use proc_macro2::TokenTree::{self, Group, Ident, Punct};
use proc_macro2::{Delimiter, TokenStream};

const MAX_DEPTH: usize = 256;
/// What may stand before a name, apart from the `(crate)` of a `pub` and the `"C"` of an `extern`.
/// `union` is left out, since it is more often the name of a function.
#[rustfmt::skip]
const BEFORE_NAME: &[&str] = &[
    "pub", "async", "unsafe", "extern", "const", "static", "mut", "fn", "struct", "enum", "trait",
    "type", "impl", "mod", "use", "macro_rules", "!",
];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    Function,
    Struct,
    Enum,
    Impl,
    Module,
    Use,
    ExternCrate,
    /// `#![…]` or `//!`.
    InnerAttribute,
    #[default]
    Other,
}

impl Kind {
    /// From the last token before the name, and the name.
    fn of(keyword: &str, name: &str) -> Self {
        match keyword {
            "fn" => Self::Function,
            "struct" => Self::Struct,
            "enum" => Self::Enum,
            "impl" => Self::Impl,
            "mod" => Self::Module,
            "use" => Self::Use,
            "extern" if name == "crate" => Self::ExternCrate,
            _ => Self::Other,
        }
    }
}

#[derive(Default)]
pub struct Item {
    /// What is in each `#[…]`, without spaces. For a doc comment, `doc="…"`.
    pub attributes: Vec<String>,
    pub kind: Kind,
    /// The tokens from the name up to the body.
    pub header: Vec<String>,
    /// What is inside a module or an `impl`.
    pub items: Vec<Item>,
    pub bytes: Range<usize>,
    pub after_attributes: usize,
    pub name_start: usize,
    /// The final `;` or `{…}`.
    pub body: Range<usize>,
}

/// The file's items. If it is not even made of tokens it has none, and rustc will say why.
pub fn parse(text: &str) -> Result<Vec<Item>> {
    let tokens: TokenStream = text.parse().unwrap_or_default();
    ensure!(is_shallow(tokens.clone(), MAX_DEPTH), "brackets nest more than {MAX_DEPTH} deep");
    Ok(split(tokens))
}

fn is_shallow(tokens: TokenStream, depth: usize) -> bool {
    tokens.into_iter().all(|token| match token {
        Group(group) => depth > 0 && is_shallow(group.stream(), depth - 1),
        _ => true,
    })
}

fn split(tokens: TokenStream) -> Vec<Item> {
    let tokens = tokens.into_iter().collect_vec();
    let mut rest = &tokens[..];
    iter::from_fn(|| take_item(&mut rest)).collect()
}

fn take_item(rest: &mut &[TokenTree]) -> Option<Item> {
    let start = rest.first()?.span().byte_range().start;
    if let Some(Attribute { text, end }) = take_attribute(rest, "#!") {
        let kind = Kind::InnerAttribute;
        return Some(Item { kind, header: vec![text], bytes: start..end, ..Item::default() });
    }

    let mut attributes = Vec::new();
    while let Some(attribute) = take_attribute(rest, "#") {
        attributes.push(attribute.text);
    }

    let body_index = (0..rest.len()).find(|&index| is_body(&rest[index], rest.get(index + 1)))?;
    let tokens = rest.split_off(..=body_index)?;
    let body = &tokens[body_index];

    let mut keywords = tokens[..body_index].iter().map(TokenTree::to_string).collect_vec();
    let name_index = keywords.iter().take_while(|word| stands_before_name(word)).count();
    let header = keywords.split_off(name_index);
    let keyword = keywords.last().map_or("", String::as_str);
    let kind = Kind::of(keyword, header.first().map_or("", String::as_str));

    let items = match body {
        Group(group) if matches!(kind, Kind::Module | Kind::Impl) => split(group.stream()),
        _ => Vec::new(),
    };

    Some(Item {
        attributes,
        kind,
        header,
        items,
        bytes: start..body.span().byte_range().end,
        after_attributes: tokens[0].span().byte_range().start,
        name_start: tokens[name_index].span().byte_range().start,
        body: body.span().byte_range(),
    })
}

fn stands_before_name(word: &str) -> bool {
    word.starts_with(['(', '"']) || BEFORE_NAME.contains(&word)
}

struct Attribute {
    text: String,
    end: usize,
}

/// Takes an attribute that opens with these marks.
fn take_attribute(rest: &mut &[TokenTree], marks: &str) -> Option<Attribute> {
    let (opening, [Group(group), after @ ..]) = rest.split_at_checked(marks.len())? else {
        return None;
    };
    if opening.iter().join("") != marks {
        return None;
    }

    *rest = after;
    let text = group.stream().to_string().replace(' ', "");
    Some(Attribute { text, end: group.span().byte_range().end })
}

/// Braces end an item only if another can start after them, so not in `Board<{ N }>`.
fn is_body(token: &TokenTree, next: Option<&TokenTree>) -> bool {
    match token {
        Punct(mark) => mark.as_char() == ';',
        Group(group) if group.delimiter() == Delimiter::Brace => match next {
            Some(Ident(word)) => word != "else" && word != "as",
            Some(Punct(mark)) => matches!(mark.as_char(), '#' | ':'),
            _ => next.is_none(),
        },
        _ => false,
    }
}

/// These items and all that are inside them, in the order of the text. Tests are left out.
pub fn walk(items: &[Item]) -> Vec<&Item> {
    let built = items.iter().filter(|item| !item.is_test());
    built.flat_map(|item| iter::once(item).chain(walk(&item.items))).collect()
}

/// The innermost item that has this byte. An `impl` of a trait must stay whole, so it has none.
pub fn item_at(items: &[Item], at: usize) -> Option<&Item> {
    let item = items.get(items.partition_point(|item| item.bytes.end <= at))?;
    if !item.bytes.contains(&at) {
        return None;
    }

    if item.is_impl_of_trait() {
        return Some(item);
    }
    item_at(&item.items, at).or(Some(item))
}

impl Item {
    pub fn name(&self) -> &str {
        self.header.first().map_or("", String::as_str)
    }

    pub fn is(&self, kind: Kind, name: &str) -> bool {
        self.kind == kind && self.name() == name
    }

    pub fn is_import(&self) -> bool {
        matches!(self.kind, Kind::Use | Kind::ExternCrate)
    }

    pub fn is_impl_of_trait(&self) -> bool {
        self.kind == Kind::Impl && self.header.iter().any(|word| word == "for")
    }

    pub fn is_test(&self) -> bool {
        self.attributes
            .iter()
            .any(|text| text == "test" || text == "cfg(test)" || text.starts_with("cfg(all(test,"))
    }

    /// Whether it is `mod name;`.
    pub fn is_other_file(&self) -> bool {
        self.kind == Kind::Module && self.body.len() == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(source: &str) -> Vec<&str> {
        parse(source).unwrap().iter().map(|item| &source[item.bytes.clone()]).collect()
    }

    #[test]
    fn an_item_ends_only_where_another_can_start() {
        let items = [
            "#![allow(unused)]",
            "use a::{b, c};",
            "/// Its own.\npub(crate) fn f() -> Board<{ N }> { g() }",
            "const X: i32 = if a { 1 } else { 2 };",
            "#[derive(Clone)] struct S { a: i32 }",
        ];
        assert_eq!(texts(&items.join("\n")), items);
    }

    #[test]
    fn the_innermost_item_has_a_byte_but_a_traits_impl_stays_whole() {
        let source = "mod m { impl S { fn a() { one } } impl T for S { fn b() { two } } }";
        let file = parse(source).unwrap();
        let name_at = |word| item_at(&file, source.find(word).unwrap()).unwrap().name();
        assert_eq!([name_at("mod"), name_at("one"), name_at("two")], ["m", "a", "T"]);
    }
}
