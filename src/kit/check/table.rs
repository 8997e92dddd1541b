//! The rows of `check` on several files: a verdict, a name and a cause.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::summary::headline;
use super::{Blame, Finding, Report};
use crate::judging::Verdict;
use crate::languages::compile_error::CompileError;
use crate::terminal::{COLUMNS, escape, escape_path, thousands};

/// A longer name pushes its own cause to the right, and no other.
const MAX_NAME_COLUMNS: usize = 32;
const MIN_CAUSE_COLUMNS: usize = 30;

pub struct Table<'a> {
    /// Names leave out the folder that was asked for, unless there are several PATHs.
    base: &'a Path,
    name_columns: usize,
}

impl<'a> Table<'a> {
    pub fn new(files: impl Iterator<Item = &'a Path>, paths: &'a [PathBuf]) -> Self {
        let base = if let [folder] = paths { folder } else { Path::new("") };
        let widest = files.map(|file| name(file, base).width()).max();
        Self { base, name_columns: widest.unwrap_or(0).min(MAX_NAME_COLUMNS) }
    }

    pub fn row(&self, file: &Path, result: &Result<Report>) -> String {
        let mut name = name(file, self.base);
        name += &" ".repeat(self.name_columns.saturating_sub(name.width()));
        let report = match result {
            Ok(report) => report,
            Err(error) => return format!("--  {name}  {}\n", escape(&reason(file, error))),
        };
        let mut cause = escape(&cause(report));
        // What makes an AC weaker is never cut, and nor is what follows the cause.
        if io::stdout().is_terminal() && report.verdict() != Verdict::Ac {
            let room = COLUMNS.saturating_sub("AC    ".len() + name.width());
            cause = cut(cause, room.max(MIN_CAUSE_COLUMNS));
        }
        cause.extend(report.finding.mistake().map(|mistake| format!(" ({})", mistake.id)));
        format!("{} {name}  {}\n", report.verdict().painted(), with_warning(cause, report))
    }
}

fn name(file: &Path, base: &Path) -> String {
    escape_path(file.strip_prefix(base).ok().filter(|_| file != base).unwrap_or(file))
}

/// Why a file was not judged, on one line.
pub fn reason(file: &Path, error: &Error) -> String {
    let message = format!("{error:#}");
    let line = message.lines().next().unwrap_or_default();
    format!("not judged: {}", line.strip_prefix(&(escape_path(file) + ": ")).unwrap_or(line))
}

pub fn with_warning(cause: String, report: &Report) -> String {
    match report.warning {
        Some(warning) => format!("{cause}. {warning}"),
        None => cause,
    }
}

pub fn cause(report: &Report) -> String {
    match (&report.finding, &report.blame) {
        (_, Blame::State(_)) => "it keeps state between calls".into(),
        (Finding::DoesNotBuild(CompileError { line: Some(line), brief, .. }), _) => {
            format!("line {line}: {brief}")
        }
        (Finding::DoesNotBuild(error), _) => error.brief.clone(),
        (Finding::WrongAnswers(wrong, _), Blame::Position(position, _)) => {
            format!("wrong on {}, such as {position}", thousands(wrong.len()))
        }
        (Finding::FailsAtStart(failure) | Finding::Stopped { failure, .. }, blame) => {
            let crash = report.crash_line();
            let mut cause = crash.unwrap_or(&failure.cause).to_owned();
            cause.extend(report.prints.running_line.map(|line| format!(", in line {line}")));
            match (blame, report.prints.stderr.line) {
                (Blame::Position(position, _), _) => format!("at {position}: {cause}"),
                (_, Some(line)) if crash.is_some() => format!("line {line}: {cause}"),
                _ => cause,
            }
        }
        _ => headline(report),
    }
}

fn cut(text: String, columns: usize) -> String {
    if text.width() <= columns {
        return text;
    }
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used < columns
    };
    text.chars().take_while(fits).chain(['…']).collect()
}
