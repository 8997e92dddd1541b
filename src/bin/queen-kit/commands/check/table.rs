//! The rows of `check` on several files: a verdict, a name and a cause, within the screen's width.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::summary::headline;
use super::{Blame, Finding, Report};
use crate::console::{COLUMNS, thousands};
use crate::escape::{escape, escape_path};
use crate::languages::compile_error::CompileError;
use crate::verdict::Verdict;

const MAX_NAME_COLUMNS: usize = 32;

pub struct Table {
    names: Vec<String>,
    name_columns: usize,
}

impl Table {
    /// Names leave out the folder that was asked for, unless there are several `paths`.
    pub fn new(files: &[PathBuf], paths: &[PathBuf]) -> Self {
        let base = if let [folder] = paths { folder } else { Path::new("") };
        let whole =
            files.iter().map(|it| escape_path(it.strip_prefix(base).unwrap_or(it))).collect_vec();
        // Of the ways to shorten the names, the first that tells them apart.
        let distinct = whole.iter().unique().count();
        let shortened = |head: usize| whole.iter().map(|name| shorten(name, head)).collect_vec();
        let mut ways = [MAX_NAME_COLUMNS / 2, 0, MAX_NAME_COLUMNS - 6].into_iter().map(shortened);
        let names = ways.find(|names| names.iter().unique().count() == distinct);
        let names = names.unwrap_or(whole);
        let widths = names.iter().map(|name| name.width());
        Self { name_columns: widths.max().unwrap_or(0).min(MAX_NAME_COLUMNS), names }
    }

    /// With no report, the file was not judged.
    pub fn row(&self, index: usize, report: Option<&Report>) -> String {
        let name = &self.names[index];
        let padding = " ".repeat(self.name_columns.saturating_sub(name.width()));
        let Some(report) = report else { return format!("--  {name}{padding}  not judged\n") };
        let cause = escape(&cause(report));
        let room = COLUMNS - "AC    ".len() - self.name_columns;
        // What makes an AC weaker is never cut.
        let is_cut = cause.width() > room && report.verdict() != Verdict::Ac;
        let cause =
            if is_cut { format!("{}…", first_columns(cause.chars(), room - 1)) } else { cause };
        format!("{} {name}{padding}  {cause}\n", report.verdict().painted())
    }
}

fn cause(report: &Report) -> String {
    match (&report.finding, &report.blame) {
        (_, Blame::State(_)) => "it keeps state between calls".into(),
        (Finding::DoesNotBuild(CompileError { line: Some(line), brief, .. }), _) => {
            format!("line {line}: {brief}")
        }
        (Finding::DoesNotBuild(error), _) => error.brief.clone(),
        (Finding::WrongAnswers(wrong), Blame::Position(position, _)) => {
            format!("wrong on {}, such as {position}", thousands(wrong.len()))
        }
        (Finding::FailsAtStart(failure) | Finding::Stopped { failure, .. }, blame) => {
            let crash = report.crash_line();
            let cause = crash.unwrap_or(&failure.cause);
            match (blame, report.prints.stderr.line) {
                (Blame::Position(position, _), _) => format!("at {position}: {cause}"),
                (_, Some(line)) if crash.is_some() => format!("line {line}: {cause}"),
                _ => cause.into(),
            }
        }
        _ => headline(report),
    }
}

/// A long name keeps `head` columns from its start, and the rest from its end.
fn shorten(name: &str, head: usize) -> String {
    if name.width() <= MAX_NAME_COLUMNS {
        return name.into();
    }
    let tail = first_columns(name.chars().rev(), MAX_NAME_COLUMNS - head - 1);
    format!("{}…{}", first_columns(name.chars(), head), String::from_iter(tail.chars().rev()))
}

fn first_columns(characters: impl Iterator<Item = char>, columns: usize) -> String {
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used <= columns
    };
    characters.take_while(fits).collect()
}
