//! Drops the helpers and imports that rustc reports as unused. When in doubt, it keeps them.
//!
//! Each round drops what was reported and compiles again, as that may leave more unused.
//! A round that does not compile is undone, and what its errors name is kept from then on.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use anyhow::Result;

use super::draft::Draft;
use super::items::{Block, Item};
use super::rustc::{Compiled, Diagnostic};
use crate::text::words;

/// These make rustc report, whatever the file allows.
pub const LINT_FLAGS: [&str; 4] = [
    "--force-warn=dead_code",
    "--force-warn=unused_imports",
    "--force-warn=unused_macros",
    "--force-warn=unused_extern_crates",
];
/// A limit, so that the time stays linear in the size of the file.
const MAX_ROUNDS: usize = 12;

/// `report` is what `compile` gave for `draft`, saved under the name `copy`.
pub fn drop_unused<'a>(
    mut draft: Draft<'a>,
    mut report: Compiled,
    file: &Block,
    copy: &str,
    mut compile: impl FnMut(&Draft<'_>) -> Result<Compiled>,
) -> Result<Draft<'a>> {
    let index = Index::new(file, copy);
    let mut needed_names: HashSet<String> = HashSet::new();
    let mut orphans: Vec<&Item> = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let text = draft.blanked();
        let mut trial = draft.clone();
        let mut unused = index.unused_items(&report);
        unused.retain(|item| !needed_names.contains(&*item.name));
        unused.iter().chain(&orphans).for_each(|item| trial.drop_item(item));
        index.unused_imports(&report, &text).into_iter().for_each(|bytes| trial.drop(bytes));
        index.drop_emptied_impls(&mut trial);
        if trial == draft {
            break;
        }
        let compiled = compile(&trial)?;
        if compiled.succeeded {
            draft = trial;
            report = compiled;
            continue;
        }
        // rustc never reports an `impl`, but it finds the type or trait of one missing.
        let errors: Vec<_> = compiled.errors().flat_map(|error| index.places(error)).collect();
        let is_type =
            |item: &&&Item| matches!(&*item.keyword, "struct" | "enum" | "union" | "trait");
        let types: HashSet<&str> = unused.iter().filter(is_type).map(|item| &*item.name).collect();
        let found: Vec<&Item> =
            errors.iter().flat_map(|at| index.impl_naming(at, &types)).collect();
        if found.is_empty() {
            let known = needed_names.len();
            let named = errors.into_iter().flat_map(|bytes| text.get(bytes));
            needed_names.extend(named.flat_map(words).map(String::from));
            if needed_names.len() == known {
                break;
            }
            orphans.clear();
        } else {
            orphans.extend(found);
        }
    }
    Ok(draft)
}

/// Finds items by the places that rustc gives.
struct Index<'a> {
    copy: &'a str,
    /// By where the name starts. A trait's `impl` must stay whole, so its members are not here.
    by_name: HashMap<usize, &'a Item>,
    /// By where each token before the braces starts, with that token.
    impls_by_token: HashMap<usize, (&'a Item, &'a str)>,
    /// By where the path starts.
    imports_by_path: HashMap<usize, &'a Item>,
    inherent_impls: Vec<&'a Item>,
    extern_crates: Vec<&'a Item>,
}

impl<'a> Index<'a> {
    fn new(file: &'a Block, copy: &'a str) -> Self {
        let items = file.walk();
        let of_kind =
            |keyword: &'a str| items.iter().copied().filter(move |it| it.keyword == keyword);
        let open =
            items.iter().filter(|item| !item.is_impl_of_trait()).flat_map(|item| &item.block);
        let members = open.chain([file]).flat_map(|block| &block.items);
        let tokens = |item: &'a Item| {
            item.header.iter().map(move |(token, bytes)| (bytes.start, (item, token.as_str())))
        };
        Self {
            copy,
            by_name: members.map(|item| (item.name_bytes.start, item)).collect(),
            impls_by_token: of_kind("impl").flat_map(tokens).collect(),
            imports_by_path: of_kind("use").map(|item| (item.name_bytes.start, item)).collect(),
            inherent_impls: of_kind("impl").filter(|item| !item.is_impl_of_trait()).collect(),
            extern_crates: of_kind("crate").collect(),
        }
    }

    fn places(&self, diagnostic: &Diagnostic) -> Vec<Range<usize>> {
        let primary = diagnostic.spans.iter().filter(|span| span.is_primary);
        primary.flat_map(|span| span.bytes_in(self.copy)).collect()
    }

    fn unused_items(&self, report: &Compiled) -> Vec<&'a Item> {
        let mut unused = Vec::new();
        for warning in &report.diagnostics {
            for place in self.places(warning) {
                let item = match warning.code() {
                    "dead_code" | "unused_macros" => self.by_name.get(&place.start),
                    "unused_imports" | "unused_extern_crates"
                        if warning.message.starts_with("unused") =>
                    {
                        self.extern_crates.iter().find(|item| item.bytes.contains(&place.start))
                    }
                    _ => None,
                };
                unused.extend(item);
            }
        }
        unused
    }

    /// The bytes to drop from `text`. rustc suggests them, except for a trait's import.
    fn unused_imports(&self, report: &Compiled, text: &str) -> Vec<Range<usize>> {
        let mut unused = Vec::new();
        for warning in report.diagnostics.iter().filter(|it| it.code() == "unused_imports") {
            let spans = warning.children.iter().flat_map(|help| &help.spans);
            let removals = spans.filter(|span| span.suggested_replacement.as_deref() == Some(""));
            unused.extend(removals.flat_map(|span| span.bytes_in(self.copy)));
            if warning.children.iter().all(|help| help.spans.is_empty()) {
                unused.extend(
                    self.places(warning).into_iter().flat_map(|at| self.import_at(at, text)),
                );
            }
        }
        unused
    }

    /// The whole `use` of this path, or in a list, the path and a comma.
    fn import_at(&self, path: Range<usize>, text: &str) -> Option<Range<usize>> {
        if let Some(import) = self.imports_by_path.get(&path.start) {
            return Some(import.bytes.clone());
        }
        let (before, after) =
            (text.get(..path.start)?.trim_end(), text.get(path.end..)?.trim_start());
        match (after.strip_prefix(','), before.strip_suffix(',')) {
            (Some(rest), _) => Some(path.start..text.len() - rest.trim_start_matches(' ').len()),
            (None, Some(rest)) => Some(rest.len()..path.end),
            (None, None) => after.starts_with('}').then_some(path),
        }
    }

    /// The `impl` whose header has one of `types` at this place.
    fn impl_naming(&self, place: &Range<usize>, types: &HashSet<&str>) -> Option<&'a Item> {
        let &(item, token) = self.impls_by_token.get(&place.start)?;
        types.contains(token).then_some(item)
    }

    fn drop_emptied_impls(&self, draft: &mut Draft<'_>) {
        for item in &self.inherent_impls {
            let members = item.block.as_ref().map_or(&[][..], |block| &block.items);
            if !members.is_empty() && members.iter().all(|member| draft.has_dropped(member)) {
                draft.drop_item(item);
            }
        }
    }
}
