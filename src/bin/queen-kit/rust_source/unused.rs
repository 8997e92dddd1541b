//! Drops the helpers and imports that rustc reports as unused. When in doubt, it keeps them.
//!
//! Each round drops what was reported and compiles again, as that may leave more unused.
//! A round that does not compile is undone, and what its errors name is kept from then on.
//!
//! rustc's word holds for one configuration only. So where the text has a `cfg`, an item goes only
//! if nothing else has its name, and an import only if it is of a crate that a judge may lack.

use std::collections::HashSet;
use std::ops::Range;

use anyhow::Result;

use super::draft::Draft;
use super::items::{Item, item_at, walk};
use super::mentions::Mentions;
use crate::text::words;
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
    let text_at = |place: Range<usize>| draft.source.get(place).unwrap_or_default();
    let mut needed_names: HashSet<&str> = HashSet::new();
    let mut orphans: Vec<&Item> = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let mut trial = draft.clone();
        let mut unused = unused_items(&report, file);
        unused.retain(|item| !needed_names.contains(item.name()));
        let mentions = Mentions::in_draft(&draft);
        if mentions.has_cfg {
            unused.retain(|item| is_unused_in_any_build(item, &mentions));
        }
        unused.iter().chain(&orphans).for_each(|item| trial.drop_item(item));
        drop_imports(&mut trial, &report, |at| {
            !mentions.has_cfg || item_at(file, at).is_some_and(imports_a_crate)
        });
        drop_emptied_impls(&mut trial, file);
        if trial == draft {
            break;
        }
        let compiled = compile(&trial)?;
        if compiled.succeeded {
            draft = trial;
            report = compiled;
            continue;
        }
        // rustc never reports an `impl`, but it finds the type or trait in its header missing.
        let errors = || compiled.errors().flat_map(Diagnostic::places);
        let types = unused.iter().filter(|it| matches!(&*it.keyword, "struct" | "enum" | "trait"));
        let types: HashSet<&str> = types.map(|item| item.name()).collect();
        let known = orphans.len();
        orphans.extend(errors().filter(|at| types.contains(text_at(at.clone()))).flat_map(|at| {
            item_at(file, at.start).filter(|it| it.keyword == "impl" && at.start < it.body.start)
        }));
        if orphans.len() == known {
            orphans.clear();
            let known = needed_names.len();
            needed_names.extend(errors().map(text_at).flat_map(words));
            if needed_names.len() == known {
                break;
            }
        }
    }
    Ok(draft)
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
                    .filter(|it| it.name_start == at.start || it.is("extern", "crate"))
            }));
        }
    }
    unused
}

fn is_unused_in_any_build(item: &Item, mentions: &Mentions) -> bool {
    match &*item.keyword {
        "use" | "extern" => imports_a_crate(item),
        _ => !mentions.has_outside(item.name(), item),
    }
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
    for block in walk(file).into_iter().filter(|item| item.keyword == "impl") {
        if !block.items.is_empty() && block.items.iter().all(|member| draft.has_dropped(member)) {
            draft.drop_item(block);
        }
    }
}
