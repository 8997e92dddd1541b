//! Drops what needs a crate that is not here, provided that the solution does not need it in turn.
//! That is usually an import which served the dropped `main`, and a helper that read its input.

use anyhow::Result;

use super::draft::Draft;
use super::items::{Item, Kind, item_at, walk};
use super::mentions::Mentions;
use super::method::METHOD;
use crate::files::words;
use crate::toolchain::rustc::{Compiled, Diagnostic, root_of};

/// The imports, then the helpers that used them, then those that called the helpers.
const MAX_ROUNDS: usize = 4;

/// `report` has the errors of `draft`. Returns a draft that compiles, with its report, if there is one.
pub fn drop_users<'a>(
    draft: &Draft<'a>,
    report: &Compiled,
    file: &[Item],
    mut compile: impl FnMut(&Draft<'_>) -> Result<Compiled>,
) -> Result<Option<(Draft<'a>, Compiled)>> {
    let is_crate = |path: &str| !["crate", "self", "super", "std", "core"].contains(&root_of(path));
    if !report.errors().flat_map(Diagnostic::unresolved_path).any(is_crate) {
        return Ok(None);
    }
    let mut draft = draft.clone();
    let mut dropped = Vec::new();
    let mut failing = failing_items(report, file);
    for _ in 0..MAX_ROUNDS {
        let Some(items) = failing else { break };
        items.iter().for_each(|item| draft.drop_item(item));
        dropped.extend(items);
        let compiled = compile(&draft)?;
        if compiled.succeeded {
            return Ok((!is_missed(&dropped, &draft, file)).then_some((draft, compiled)));
        }
        failing = failing_items(&compiled, file);
    }
    Ok(None)
}

/// None unless they are all imports and helper functions.
fn failing_items<'a>(report: &Compiled, file: &'a [Item]) -> Option<Vec<&'a Item>> {
    let may_go =
        |item: &&Item| item.is_import() || item.kind == Kind::Function && item.name() != METHOD;
    let places = report.errors().flat_map(Diagnostic::places);
    let items = places.map(|at| item_at(file, at.start).filter(may_go));
    items.collect::<Option<Vec<_>>>().filter(|items| !items.is_empty())
}

/// Code that compiles without an item may still have meant it, and now get another of that name:
/// a trait's method for a function, or for an import, one from a glob.
fn is_missed(dropped: &[&Item], draft: &Draft<'_>, file: &[Item]) -> bool {
    let mentions = Mentions::in_draft(draft);
    let is_glob = |item: &&Item| item.is_import() && item.header.concat().contains('*');
    let has_glob = walk(file).into_iter().filter(is_glob).any(|item| !draft.has_dropped(item));
    dropped.iter().any(|item| {
        let is_mentioned = |name: &str| !name.is_empty() && mentions.has_outside(name, item);
        if item.is_import() {
            has_glob && words(&item.header.join(" ")).any(is_mentioned)
        } else {
            is_mentioned(item.name())
        }
    })
}
