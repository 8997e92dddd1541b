//! `check` on several files: in parallel, with a row for each in their order, and then the totals.

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;

use super::submissions::{self, Submissions};
use super::table::Table;
use super::{Report, json};
use crate::commands::Status;
use crate::process::{Runner, pool};
use crate::{console, progress, verdict};

pub fn check(
    runners: &[Runner],
    paths: &[PathBuf],
    json: bool,
    check_file: impl Fn(&Runner, &PathBuf) -> Result<Report> + Sync,
) -> Result<Status> {
    let Submissions { files, others, errors } = submissions::find(paths);
    let table = Table::new(&files, paths);
    let print = |index: usize, file: &Path, result: &Result<Report>| match result {
        Ok(report) if json => console::print_json(&json::of(report, Some(file))),
        Err(error) if json => console::print_json(&json::not_judged(file, &format!("{error:#}"))),
        _ => Ok(console::print(&table.row(index, result.as_ref().ok()))?),
    };
    let mut verdicts = Vec::new();
    let done = AtomicUsize::new(0);
    let take = |result: Result<Report>| {
        let index = done.fetch_add(1, Relaxed);
        let printed = print(index, &files[index], &result);
        match result {
            Ok(report) => verdicts.push(report.verdict()),
            Err(error) => console::error(&format!("{error:#}")),
        }
        printed.map_or_else(Break, Continue)
    };
    let work = || pool::in_order(runners, &files, check_file, take);
    if let Some(error) = progress::with_bar(files.len(), || done.load(Relaxed), work) {
        return Err(error);
    }

    errors.iter().for_each(|error| console::error(error));
    console::note_files("without the method, or in another language, so not checked", &others);
    let not_judged = files.len() - verdicts.len() + errors.len();
    if !json && !files.is_empty() {
        console::print(&format!("\n{}\n", verdict::totals(&verdicts, not_judged)))?;
    }
    Ok(Status::of(&verdicts, not_judged))
}
