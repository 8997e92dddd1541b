//! `check` on folders and several files: which files get a row, and judging them in parallel.

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, bail};
use itertools::Itertools;

use super::report::Report;
use super::rows::{Format, Rows};
use crate::files::{files_below, has_word, read_text};
use crate::judging::{self, Status};
use crate::process::{self, Runner};
use crate::terminal::{self, escape_path};
use crate::{languages, progress};

/// What one row is about.
struct HandIn {
    path: PathBuf,
    /// Why there is nothing to judge, for a folder with no solution.
    skip_reason: Option<String>,
}

/// `to_text` gives the report that a file would get alone.
pub fn check(
    runners: &[Runner],
    paths: &[PathBuf],
    format: Format,
    check_file: impl Fn(&Runner, &Path) -> Result<Report> + Sync,
    to_text: impl Fn(&Report, &Path) -> String + Sync,
) -> Result<Status> {
    let (mut errors, mut others) = (Vec::new(), Vec::new());
    let hand_ins = paths.iter().flat_map(|path| find(path, &mut errors, &mut others)).collect_vec();
    let rows = Rows::start(format, hand_ins.iter().map(|it| &*it.path), paths)?;
    let check = |runner: &Runner, HandIn { path, skip_reason }: &HandIn| match skip_reason {
        Some(reason) => bail!("{}: {reason}", escape_path(path)),
        None => check_file(runner, path),
    };
    let (mut verdicts, done) = (Vec::new(), AtomicUsize::new(0));
    let take = |result: Result<Report>| {
        let printed = rows.print(&hand_ins[done.fetch_add(1, Relaxed)].path, &result, &to_text);
        match result {
            Ok(report) => verdicts.push(report.verdict),
            Err(error) => terminal::error(&format!("{error:#}")),
        }
        printed.map_or_else(Break, Continue)
    };
    let work = || process::in_order(runners, &hand_ins, check, take);
    progress::with_bar(hand_ins.len(), || done.load(Relaxed), work).map_or(Ok(()), Err)?;

    let what = "without the method, or in none of the kit's languages, so not judged";
    errors.iter().chain(&terminal::list_files(what, &others)).for_each(|it| terminal::error(it));
    let not_judged = hand_ins.len() - verdicts.len() + errors.len();
    if format == Format::Table {
        terminal::print(&format!("\n{}\n", judging::totals(&verdicts, not_judged)))?;
    }
    Ok(Status::of(&verdicts, not_judged))
}

/// A folder stands for the solutions below it. Its other files go into `others`.
fn find(path: &Path, errors: &mut Vec<String>, others: &mut Vec<PathBuf>) -> Vec<HandIn> {
    if !path.is_dir() {
        return vec![HandIn { path: path.into(), skip_reason: None }];
    }
    let is_shown =
        |entry: &Path| entry.file_name().is_none_or(|it| it.as_encoded_bytes()[0] != b'.');
    let mut files = files_below(path, is_shown, errors);
    files.sort_by(|one, other| natord::compare(&one.to_string_lossy(), &other.to_string_lossy()));
    let (solutions, rest): (Vec<_>, Vec<_>) = files.into_iter().partition(|it| is_solution(it));
    let reason = |file: &PathBuf| {
        let name = escape_path(file.strip_prefix(path).unwrap_or(file));
        match languages::of(file) {
            Some(language) => format!("{name} has no {}", language.method),
            None => format!("{name} has an unknown extension"),
        }
    };
    let reasons =
        rest.iter().sorted_by_key(|file| languages::of(file).is_none()).take(3).map(reason);
    let reason = reasons.reduce(|all, next| format!("{all}; {next}"));
    others.extend(rest);
    if solutions.is_empty() {
        let skip_reason = reason.or(Some("there are no files in it".into()));
        return vec![HandIn { path: path.into(), skip_reason }];
    }
    solutions.into_iter().map(|path| HandIn { path, skip_reason: None }).collect()
}

/// A file that cannot be read may be one, so it gets a row that says why it was not judged.
fn is_solution(file: &Path) -> bool {
    // Opening a named pipe could wait for ever.
    let Some(language) = languages::of(file).filter(|_| file.is_file()) else { return false };
    read_text(file).map_or(true, |text| has_word(&text, language.method))
}
