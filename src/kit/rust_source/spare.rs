//! Drops what does not compile on a judge, provided that the solution does not need it. That is
//! usually an import which served the dropped `main`, and a helper that read its input.

use std::collections::HashSet;

use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};

use super::METHOD;
use super::draft::Draft;
use super::items::{Item, Kind, item_at, walk};
use crate::files::words;
use crate::toolchain::rustc::{Compiled, Diagnostic};

/// Drops the spare items that `compiled` has errors in, and says whether there were any.
pub fn drop_failing(draft: &mut Draft<'_>, file: &[Item], compiled: &Compiled) -> bool {
    let (before, text) = (draft.clone(), draft.blanked());
    let (needed, _) = needed(&text, file);
    let has_glob =
        walk(file).iter().any(|item| item.is_import() && text[item.bytes.clone()].contains('*'));
    for place in compiled.errors().flat_map(Diagnostic::places) {
        let Some(item) = item_at(file, place.start) else { continue };
        // Without an import, a needed name could still compile, and mean something else: what a
        // glob brings, or in a pattern, a new variable in place of a constant.
        let could_be_mistaken = |name: &String| {
            needed.contains(name) && (has_glob || name.starts_with(char::is_uppercase))
        };
        if !item.is_import() {
            let parts = walk(&item.items).into_iter().chain([item]);
            if !parts.flat_map(own_names).any(|name| needed.contains(name)) {
                draft.drop_item(item);
            }
        } else if !names_in(&text[item.name_start..item.bytes.end]).iter().any(could_be_mistaken) {
            // In `use {a::b, c::d};`, the other entries stay.
            let rest = &text[place.start..item.bytes.end];
            match rest
                .match_indices([',', '{', '}'])
                .next()
                .filter(|_| place.start > item.name_start)
            {
                Some((length, ",")) => draft.drop(place.start..place.start + length + 1),
                Some((length, "}")) => draft.drop(place.start..place.start + length),
                _ => draft.drop_item(item),
            }
        }
    }
    *draft != before
}

/// The names by which other code may use an item. For an `impl`, they are its type's and trait's.
fn own_names(item: &Item) -> &[String] {
    if item.kind == Kind::Impl { &item.header } else { item.header.get(..1).unwrap_or_default() }
}

/// The names that the method mentions, those that the items of those names mention, and so on;
/// and the code of those items. This resolves nothing, so it may have too many.
pub fn needed(text: &str, file: &[Item]) -> (HashSet<String>, String) {
    let has_members = |item: &Item| !item.items.is_empty() && !item.is_impl_of_trait();
    let items = walk(file).into_iter().filter(|item| !has_members(item));
    let named = items.flat_map(|item| own_names(item).iter().map(move |name| (name, item)));
    let mut by_name = named.into_group_map();
    let (mut needed, mut code, mut queue) =
        (HashSet::new(), String::new(), vec![METHOD.to_owned()]);
    while let Some(name) = queue.pop() {
        for item in by_name.remove(&name).into_iter().flatten().filter(|item| !item.is_import()) {
            let own_text = &text[item.bytes.clone()];
            queue.extend(names_in(own_text));
            code += &own_text.parse::<TokenStream>().unwrap_or_default().to_string();
        }
        needed.insert(name);
    }
    (needed, code)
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
                let first_word = |text| words(text).next().map(String::from);
                names.extend(other.to_string().split('{').skip(1).filter_map(first_word));
            }
        }
    }
    names
}
