//! A row for each of several files: in a table, as a line of JSON, or as CSV for a spreadsheet.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;
use console::{Alignment, measure_text_width, pad_str, strip_ansi_codes, truncate_str};
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use super::hand_ins::HandIn;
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
    pub fn start(format: Format, hand_ins: &[HandIn], paths: &'a [PathBuf]) -> Result<Self> {
        if format == Format::Csv {
            // Without the byte-order mark, Excel reads a file in the system's old code page.
            terminal::print("\u{feff}file,verdict,failed,checked,mistake,cause,passed,notes\r\n")?;
        }
        let base = if let [folder] = paths { folder } else { Path::new("") };
        let widest = hand_ins.iter().map(|row| measure_text_width(&name(&row.path, base))).max();
        Ok(Self { format, base, name_columns: widest.unwrap_or(0).min(MAX_NAME_COLUMNS) })
    }

    pub fn print(
        &self,
        hand_in: &HandIn,
        mut result: Result<Report>,
        to_text: impl Fn(&Report, &Path) -> String,
    ) -> Result<()> {
        let HandIn { path, notes, is_optional, .. } = hand_in;
        let error = result.as_ref().err().map_or(String::new(), |error| format!("{error:#}"));
        let reason = error.strip_prefix(&(escape_path(path) + ": ")).unwrap_or(&error);
        let state = if *is_optional { "skipped" } else { "not judged" };
        let reason = format!("{state}: {}", reason.lines().next().unwrap_or_default());
        let cause = escape(&result.as_ref().map_or(reason, Report::brief));
        let mut text =
            result.as_ref().map_or(terminal::from_the_kit(&error), |report| to_text(report, path));
        text.extend(notes.iter().map(|note| format!("{note}\n")));
        let (file, report) = (&path.to_string_lossy(), &strip_ansi_codes(&text));
        result.iter_mut().for_each(|report| report.notes.extend_from_slice(notes));
        match (self.format, result.as_ref().ok()) {
            (Format::Table, report) => {
                let row = [self.table_row(path, report, &cause)].iter().chain(notes).join("  ");
                Ok(terminal::print(&(row + "\n"))?)
            }
            (Format::Csv, report) => Ok(terminal::print(&csv_row(hand_in, report, cause)?)?),
            (Format::Json, Some(fields)) => terminal::print_json(&JsonRow { file, fields, report }),
            (Format::Json, None) => terminal::print_json(&json!({
                "file": file, "verdict": null, "mistake": null, "error": error,
                "skipped": is_optional, "notes": notes, "report": report,
            })),
        }
    }

    fn table_row(&self, file: &Path, report: Option<&Report>, cause: &str) -> String {
        let name = name(file, self.base);
        let name = pad_str(&name, self.name_columns, Alignment::Left, None);
        let Some(report) = report else { return format!("--  {name}  {cause}") };
        let room = COLUMNS.saturating_sub("AC    ".len() + measure_text_width(&name));
        // What makes an AC weaker is never cut.
        let is_cut = io::stdout().is_terminal() && report.verdict != Verdict::Ac;
        let cause =
            truncate_str(cause, if is_cut { room.max(MIN_CAUSE_COLUMNS) } else { usize::MAX }, "…");
        let mistake = report.mistake.map_or(String::new(), |mistake| format!(" ({})", mistake.id));
        format!("{} {name}  {cause}{mistake}", report.verdict.painted())
    }
}

fn name(file: &Path, base: &Path) -> String {
    escape_path(file.strip_prefix(base).ok().filter(|_| file != base).unwrap_or(file))
}

fn csv_row(hand_in: &HandIn, report: Option<&Report>, cause: String) -> Result<String> {
    let marks = report.map(|Report { verdict, failed, checked, .. }| {
        let passed = checked.saturating_sub(*failed).to_string();
        [verdict.name(), failed.to_string(), checked.to_string(), passed]
    });
    let [verdict, failed, checked, passed] = marks.unwrap_or_default();
    let mistake = report.and_then(|report| report.mistake).map_or("", |report| report.id).into();
    let notes = escape(&report.map_or(&hand_in.notes, |report| &report.notes).join(" "));
    let cells =
        [escape_path(&hand_in.path), verdict, failed, checked, mistake, cause, passed, notes];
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
