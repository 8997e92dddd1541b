//! `check` on several files: in parallel, with a row for each in their order, and then the totals.

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, bail};

use super::submissions::{Submission, Submissions};
use super::table::Table;
use super::{Report, csv, json};
use crate::judging::{self, Status};
use crate::process::{self, Runner};
use crate::progress;
use crate::terminal::{self, escape_path};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Table,
    Json,
    Csv,
}

/// `to_text` gives the report that a file would get alone.
pub fn check(
    runners: &[Runner],
    paths: &[PathBuf],
    format: Format,
    check_file: impl Fn(&Runner, &Path) -> Result<Report> + Sync,
    to_text: impl Fn(&Report, &Path) -> String + Sync,
) -> Result<Status> {
    let found = Submissions::find(paths);
    let Submissions { rows, errors, .. } = &found;
    let table = Table::new(rows.iter().map(|row| &*row.path), paths);
    let check = |runner: &Runner, Submission { path, lack }: &Submission| match lack {
        Some(lack) => bail!("{}: {lack}", escape_path(path)),
        None => check_file(runner, path),
    };
    let print = |file: &Path, result: &Result<Report>| match (format, result) {
        (Format::Table, _) => Ok(terminal::print(&table.row(file, result))?),
        (Format::Csv, _) => Ok(terminal::print(&csv::row(file, result)?)?),
        (Format::Json, Ok(report)) => {
            terminal::print_json(&json::of_file(report, file, &to_text(report, file)))
        }
        (Format::Json, Err(error)) => {
            terminal::print_json(&json::not_judged(file, &format!("{error:#}")))
        }
    };
    if format == Format::Csv {
        terminal::print(csv::HEADER)?;
    }
    let mut verdicts = Vec::new();
    let done = AtomicUsize::new(0);
    let take = |result: Result<Report>| {
        let printed = print(&rows[done.fetch_add(1, Relaxed)].path, &result);
        match result {
            Ok(report) => verdicts.push(report.verdict()),
            Err(error) => terminal::error(&format!("{error:#}")),
        }
        printed.map_or_else(Break, Continue)
    };
    let work = || process::in_order(runners, rows, check, take);
    if let Some(error) = progress::with_bar(rows.len(), || done.load(Relaxed), work) {
        return Err(error);
    }

    errors.iter().chain(&found.note()).for_each(|message| terminal::error(message));
    let not_judged = rows.len() - verdicts.len() + errors.len();
    if format == Format::Table {
        terminal::print(&format!("\n{}\n", judging::totals(&verdicts, not_judged)))?;
    }
    Ok(Status::of(&verdicts, not_judged))
}
