//! Drops the helpers and imports that rustc reports as unused. When in doubt, it keeps them.
//!
//! Each round drops what was reported and compiles again, as that may leave more unused.
//! A round that does not compile is undone, and what its errors name is kept from then on.
//!
//! rustc's word holds for one configuration only. So where the text has a `cfg`, an item goes only
//! if nothing else has its name, and an import only if it is of a crate that a judge may lack.

use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;

use super::draft::Draft;
use super::items::{Item, Kind, item_at, walk};
use super::mentions::Mentions;
use crate::files::words;
use crate::toolchain::crates;
use crate::toolchain::rustc::{Compiled, Diagnostic};

/// These make rustc report, whatever the file allows.
pub const LINT_FLAGS: [&str; 4] = [
    "--force-warn=dead_code",
    "--force-warn=unused_imports",
    "--force-warn=unused_macros",
    "--force-warn=unused_extern_crates",
];
/// A limit, so that the time stays linear in the size of the file.
const MAX_ROUNDS: usize = 12;

/// `report` is what `compile` gave for `draft`.
pub fn drop_unused<'a>(
    mut draft: Draft<'a>,
    mut report: Compiled,
    file: &[Item],
    mut compile: impl FnMut(&Draft<'_>) -> Result<Compiled>,
) -> Result<Draft<'a>> {
    let mut lessons = Lessons::default();
    for _ in 0..MAX_ROUNDS {
        let mentions = Mentions::in_draft(&draft);
        let mut unused = unused_items(&report, file);
        unused.retain(|item| !lessons.needed_names.contains(item.name()));
        unused.retain(|item| !mentions.has_cfg || is_unused_in_any_build(item, &mentions));

        let mut trial = draft.clone();
        unused.iter().chain(&lessons.orphans).for_each(|item| trial.drop_item(item));
        drop_imports(&mut trial, &report, |at| {
            !mentions.has_cfg || item_at(file, at).is_some_and(imports_a_crate)
        });
        drop_emptied_impls(&mut trial, file);
        if trial == draft {
            break;
        }
        let compiled = compile(&trial)?;
        if compiled.succeeded {
            (draft, report) = (trial, compiled);
            continue;
        }
        let places = compiled.errors().flat_map(Diagnostic::places);
        let faults = places.flat_map(|at| Some((at.start, draft.source.get(at)?))).collect_vec();
        if !lessons.add_orphans(&faults, &unused, file) && !lessons.add_needed_names(&faults) {
            break;
        }
    }
    Ok(draft)
}

/// Where an error is, and the text there.
type Fault<'a> = (usize, &'a str);

/// What the rounds that did not compile have shown. Each method says whether it learned anything.
#[derive(Default)]
struct Lessons<'a> {
    /// The `impl`s of dropped types and traits, which must go with them.
    orphans: Vec<&'a Item>,
    needed_names: HashSet<&'a str>,
}

impl<'a> Lessons<'a> {
    /// rustc never reports an `impl` as unused, but it finds the name in its header missing.
    fn add_orphans(&mut self, faults: &[Fault<'_>], dropped: &[&Item], file: &'a [Item]) -> bool {
        let is_type = |item: &&&Item| matches!(item.kind, Kind::Struct | Kind::Enum | Kind::Trait);
        let types: HashSet<&str> = dropped.iter().filter(is_type).map(|item| item.name()).collect();
        let impl_with_header_at = |at: usize| {
            item_at(file, at).filter(|item| item.kind == Kind::Impl && at < item.body.start)
        };
        let known = self.orphans.len();
        let missed = faults.iter().filter(|(_, text)| types.contains(text));
        self.orphans.extend(missed.filter_map(|&(at, _)| impl_with_header_at(at)));
        self.orphans.len() > known
    }

    /// A type may be among these names, so the orphans are found anew.
    fn add_needed_names(&mut self, faults: &[Fault<'a>]) -> bool {
        self.orphans.clear();
        let known = self.needed_names.len();
        self.needed_names.extend(faults.iter().flat_map(|(_, text)| words(text)));
        self.needed_names.len() > known
    }
}

fn unused_items<'a>(report: &Compiled, file: &'a [Item]) -> Vec<&'a Item> {
    let mut unused = Vec::new();
    for warning in &report.diagnostics {
        // One of the lints also reports an `extern crate` that is in use, as "not idiomatic".
        let is_lint = LINT_FLAGS.contains(&&*format!("--force-warn={}", warning.code()));
        if is_lint && !warning.message.contains("not idiomatic") {
            // A place that is not the name is a part, such as a field or one import of several.
            unused.extend(warning.places().flat_map(|at| {
                item_at(file, at.start)
                    .filter(|it| it.name_start == at.start || it.kind == Kind::ExternCrate)
            }));
        }
    }
    unused
}

fn is_unused_in_any_build(item: &Item, mentions: &Mentions) -> bool {
    if item.is_import() { imports_a_crate(item) } else { !mentions.has_outside(item.name(), item) }
}

fn imports_a_crate(import: &Item) -> bool {
    import.header.iter().any(|word| crates::ALL.contains(&word.as_str()))
}

/// Drops the unused names from lists of imports, at the bytes where `may_go` allows it.
fn drop_imports(draft: &mut Draft<'_>, report: &Compiled, may_go: impl Fn(usize) -> bool) {
    let text = draft.blanked();
    let warnings = report.diagnostics.iter().filter(|it| it.code() == "unused_imports");
    for warning in warnings.filter(|it| it.places().all(|at| may_go(at.start))) {
        warning.removals().for_each(|bytes| draft.drop(bytes));
        // For a trait, rustc suggests no removal.
        for path in warning.places().filter(|_| warning.removals().next().is_none()) {
            let before = text.get(..path.start).unwrap_or_default().trim_end();
            let after = text.get(path.end..).unwrap_or_default().trim_start();
            draft.drop(match (after.strip_prefix(','), before.strip_suffix(',')) {
                (Some(rest), _) => path.start..text.len() - rest.trim_start_matches(' ').len(),
                (None, Some(rest)) => rest.len()..path.end,
                (None, None) if after.starts_with('}') => path,
                (None, None) => continue,
            });
        }
    }
}

fn drop_emptied_impls(draft: &mut Draft<'_>, file: &[Item]) {
    for block in walk(file).into_iter().filter(|item| item.kind == Kind::Impl) {
        if !block.items.is_empty() && block.items.iter().all(|member| draft.has_dropped(member)) {
            draft.drop_item(block);
        }
    }
}
