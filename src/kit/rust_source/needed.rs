//! What the solution needs: the names that the method mentions, those that the items of those names
//! mention, and so on. No name is resolved, so it may have too much.

use std::collections::{HashMap, HashSet};

use proc_macro2::{TokenStream, TokenTree};

use super::METHOD;
use super::items::{Item, Kind, walk};
use crate::files::words;

#[derive(Default)]
pub struct Needed<'a> {
    names: HashSet<String>,
    /// The items that have those names.
    pub items: Vec<&'a Item>,
}

impl<'a> Needed<'a> {
    /// `file` has the items of `text`.
    pub fn in_file(text: &str, file: &'a [Item]) -> Self {
        let mut unvisited = items_by_name(file);
        let mut needed = Self::default();

        let mut waiting = vec![METHOD.to_owned()];
        while let Some(name) = waiting.pop() {
            for item in unvisited.remove(name.as_str()).unwrap_or_default() {
                waiting.extend(names_in(&text[item.bytes.clone()]));
                needed.items.push(item);
            }
            needed.names.insert(name);
        }
        needed
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Whether the solution needs this item, or any that is inside it.
    pub fn has_part_of(&self, item: &Item) -> bool {
        let mut parts = walk(&item.items);
        parts.push(item);
        parts.into_iter().flat_map(own_names).any(|name| self.has_name(name))
    }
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

/// The names by which other code may use an item. For an `impl`, they are its type's and trait's.
fn own_names(item: &Item) -> &[String] {
    if item.kind == Kind::Impl {
        return &item.header;
    }
    item.header.get(..1).unwrap_or_default()
}

/// Every name that a piece of code mentions.
pub fn names_in(code: &str) -> Vec<String> {
    let mut names = Vec::new();
    let mut tokens = Vec::from_iter(code.parse::<TokenStream>().unwrap_or_default());

    while let Some(token) = tokens.pop() {
        match token {
            TokenTree::Group(group) => tokens.extend(group.stream()),
            TokenTree::Ident(name) => names.push(name.to_string()),
            TokenTree::Literal(literal) => names.extend(names_in_braces(&literal.to_string())),
            TokenTree::Punct(_) => {}
        }
    }
    names
}

/// A format string can name a constant: `"{SIZE}"`.
fn names_in_braces(text: &str) -> Vec<String> {
    let after_each_brace = text.split('{').skip(1);
    after_each_brace.filter_map(|rest| words(rest).next()).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rust_source::items::parse;

    #[test]
    fn it_follows_calls_format_strings_and_the_traits_of_a_type() {
        let text = r#"
            impl Solution {
                fn min_moves_to_capture_the_queen() { first(); /* in_comment() */ }
                fn unused_member() {}
            }
            fn first() { Board; eprintln!("{SIZE}") }
            const SIZE: i32 = 8;
            struct Board;
            impl Drop for Board { fn drop(&mut self) { on_drop() } }
            fn on_drop() {}
            fn in_comment() {}
            fn main() { only_for_main() }
            fn only_for_main() {}"#;
        let file = parse(text).unwrap();
        let needed = Needed::in_file(text, &file);

        let spare = walk(&file).into_iter().filter(|item| !needed.has_part_of(item));
        let names: Vec<&str> = spare.map(Item::name).collect();
        assert_eq!(names, ["unused_member", "in_comment", "main", "only_for_main"]);
    }
}
