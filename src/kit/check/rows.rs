//! A row for each of several files: in a table, as a line of JSON, or as CSV for a spreadsheet.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;
use console::{Alignment, measure_text_width, pad_str, strip_ansi_codes, truncate_str};
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use super::report::Report;
use crate::judging::Verdict;
use crate::terminal::{self, escape, escape_path};

const COLUMNS: usize = 80;
/// A longer name pushes its own cause to the right, and no other.
const MAX_NAME_COLUMNS: usize = 32;
const MIN_CAUSE_COLUMNS: usize = 30;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Table,
    Json,
    Csv,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    file: &'a str,
    #[serde(flatten)]
    fields: &'a Report,
    report: &'a str,
}

pub struct Rows<'a> {
    format: Format,
    /// The table's names leave out the folder that was asked for, unless there are several PATHs.
    base: &'a Path,
    name_columns: usize,
}

impl<'a> Rows<'a> {
    pub fn start(
        format: Format,
        files: impl Iterator<Item = &'a Path>,
        paths: &'a [PathBuf],
    ) -> Result<Self> {
        if format == Format::Csv {
            // Without the byte-order mark, Excel reads a file in the system's old code page.
            terminal::print("\u{feff}file,verdict,failed,checked,mistake,cause\r\n")?;
        }
        let base = if let [folder] = paths { folder } else { Path::new("") };
        let widest = files.map(|file| measure_text_width(&name(file, base))).max();
        Ok(Self { format, base, name_columns: widest.unwrap_or(0).min(MAX_NAME_COLUMNS) })
    }

    pub fn print(
        &self,
        file: &Path,
        result: &Result<Report>,
        to_text: impl Fn(&Report, &Path) -> String,
    ) -> Result<()> {
        let error = result.as_ref().err().map_or(String::new(), |error| format!("{error:#}"));
        let reason = error.strip_prefix(&(escape_path(file) + ": ")).unwrap_or(&error);
        let reason = format!("not judged: {}", reason.lines().next().unwrap_or_default());
        let cause = escape(&result.as_ref().map_or(reason, Report::brief));
        let name = &file.to_string_lossy();
        match (self.format, result.as_ref().ok()) {
            (Format::Table, report) => Ok(terminal::print(&self.table_row(file, report, &cause))?),
            (Format::Csv, report) => Ok(terminal::print(&csv_row(file, report, cause)?)?),
            (Format::Json, Some(fields)) => {
                let text = to_text(fields, file);
                terminal::print_json(&JsonRow {
                    file: name,
                    fields,
                    report: &strip_ansi_codes(&text),
                })
            }
            (Format::Json, None) => terminal::print_json(&json!({
                "file": name, "verdict": null, "mistake": null,
                "error": error, "report": terminal::error_text(&error),
            })),
        }
    }

    fn table_row(&self, file: &Path, report: Option<&Report>, cause: &str) -> String {
        let name = name(file, self.base);
        let name = pad_str(&name, self.name_columns, Alignment::Left, None);
        let Some(report) = report else { return format!("--  {name}  {cause}\n") };
        let room = COLUMNS.saturating_sub("AC    ".len() + measure_text_width(&name));
        // What makes an AC weaker is never cut.
        let is_cut = io::stdout().is_terminal() && report.verdict != Verdict::Ac;
        let cause =
            truncate_str(cause, if is_cut { room.max(MIN_CAUSE_COLUMNS) } else { usize::MAX }, "…");
        let mistake = report.mistake.map_or(String::new(), |mistake| format!(" ({})", mistake.id));
        format!("{} {name}  {cause}{mistake}\n", report.verdict.painted())
    }
}

fn name(file: &Path, base: &Path) -> String {
    escape_path(file.strip_prefix(base).ok().filter(|_| file != base).unwrap_or(file))
}

fn csv_row(file: &Path, report: Option<&Report>, cause: String) -> Result<String> {
    let marks = report.map(|Report { verdict, failed, checked, mistake, .. }| {
        [
            verdict.name(),
            failed.to_string(),
            checked.to_string(),
            mistake.map_or("", |it| it.id).into(),
        ]
    });
    let cells = [escape_path(file)].into_iter().chain(marks.unwrap_or_default()).chain([cause]);
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(vec![]);
    writer.write_record(cells.map(|cell| as_text(&cell)))?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// Puts `'` before what would start a formula. In much of Europe, Excel also ends a cell at `;`.
fn as_text(cell: &str) -> String {
    let guard = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    cell.split(';').map(guard).join(";")
}
