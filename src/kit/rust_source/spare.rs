//! Drops what does not compile on a judge, provided that the solution does not need it. That is
//! usually an import which served the dropped `main`, and a helper that read its input.

use std::collections::{HashMap, HashSet};

use proc_macro2::{TokenStream, TokenTree};

use super::METHOD;
use super::draft::Draft;
use super::items::{Item, Kind, item_at, walk};
use crate::files::words;
use crate::toolchain::rustc::{Compiled, Diagnostic};

/// Drops the spare items that `compiled` has errors in, and says whether there were any.
pub fn drop_failing(draft: &mut Draft<'_>, file: &[Item], compiled: &Compiled) -> bool {
    let before = draft.clone();
    let text = draft.blanked();
    let needed = needed(&text, file).names;
    let has_glob =
        walk(file).iter().any(|item| item.is_import() && text[item.bytes.clone()].contains('*'));

    for place in compiled.errors().flat_map(Diagnostic::places) {
        let Some(item) = item_at(file, place.start) else { continue };
        if !item.is_import() {
            if !is_needed(item, &needed) {
                draft.drop_item(item);
            }
            continue;
        }

        // Without its import, a needed name could still compile, and mean something else: what a
        // glob brings, or in a pattern, a new variable in place of a constant.
        let imported = names_in(&text[item.name_start..item.bytes.end]);
        let mut still_used = imported.iter().filter(|name| needed.contains(*name));
        if !still_used.any(|name| has_glob || name.starts_with(char::is_uppercase)) {
            drop_import(draft, &text, item, place.start);
        }
    }
    *draft != before
}

fn is_needed(item: &Item, needed: &HashSet<String>) -> bool {
    let parts = walk(&item.items).into_iter().chain([item]);
    parts.flat_map(own_names).any(|name| needed.contains(name))
}

/// Drops the entry that starts at `start`. In `use {a::b, c::d};`, the other entries stay.
fn drop_import(draft: &mut Draft<'_>, text: &str, import: &Item, start: usize) {
    if start <= import.name_start {
        draft.drop_item(import);
        return;
    }

    let rest = &text[start..import.bytes.end];
    match rest.match_indices([',', '{', '}']).next() {
        Some((length, ",")) => draft.drop(start..start + length + 1),
        Some((length, "}")) => draft.drop(start..start + length),
        _ => draft.drop_item(import),
    }
}

/// The names by which other code may use an item. For an `impl`, they are its type's and trait's.
fn own_names(item: &Item) -> &[String] {
    if item.kind == Kind::Impl { &item.header } else { item.header.get(..1).unwrap_or_default() }
}

/// What the solution needs. No name is resolved, so it may have too much.
#[derive(Default)]
pub struct Needed {
    /// Those that the method mentions, those that the items of those names mention, and so on.
    names: HashSet<String>,
    /// The code of those items, without spaces, comments and literals.
    pub code: String,
}

pub fn needed(text: &str, file: &[Item]) -> Needed {
    let mut unvisited = items_by_name(file);
    let mut needed = Needed::default();

    let mut queue = vec![METHOD.to_owned()];
    while let Some(name) = queue.pop() {
        for item in unvisited.remove(name.as_str()).unwrap_or_default() {
            let own_text = &text[item.bytes.clone()];
            queue.extend(names_in(own_text));
            needed.code += &bare_code(own_text.parse().unwrap_or_default());
        }
        needed.names.insert(name);
    }
    needed
}

/// Without imports. A module or a plain `impl` is left out too, since each member counts alone.
fn items_by_name(file: &[Item]) -> HashMap<&str, Vec<&Item>> {
    let mut by_name: HashMap<&str, Vec<&Item>> = HashMap::new();
    for item in walk(file) {
        let has_members = !item.items.is_empty() && !item.is_impl_of_trait();
        if has_members || item.is_import() {
            continue;
        }

        for name in own_names(item) {
            by_name.entry(name).or_default().push(item);
        }
    }
    by_name
}

/// A doc comment is a literal too, as in `#[doc = "…"]`.
fn bare_code(tokens: TokenStream) -> String {
    let mut code = String::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) => code += &format!("({})", bare_code(group.stream())),
            TokenTree::Literal(_) => code.push('_'),
            other => code += &other.to_string(),
        }
    }
    code
}

fn names_in(code: &str) -> Vec<String> {
    let mut names = Vec::new();
    let mut tokens = Vec::from_iter(code.parse::<TokenStream>().unwrap_or_default());

    while let Some(token) = tokens.pop() {
        match token {
            TokenTree::Group(group) => tokens.extend(group.stream()),
            TokenTree::Ident(name) => names.push(name.to_string()),
            // A format string can name a constant: "{SIZE}".
            other => {
                for after_brace in other.to_string().split('{').skip(1) {
                    names.extend(words(after_brace).next().map(String::from));
                }
            }
        }
    }
    names
}
