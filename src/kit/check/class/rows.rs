//! A row for each of several files: in a table, as a line of JSON, or as CSV for a spreadsheet.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;
use console::{Alignment, measure_text_width, pad_str, strip_ansi_codes, truncate_str};
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use super::hand_ins::HandIn;
use crate::check::engine::finding::Tally;
use crate::check::no_verdict::NoVerdict;
use crate::check::report::Report;
use crate::check::report::json::{self, Fields};
use crate::check::report::text::{self, Invocation, Subject};
use crate::judging::Verdict;
use crate::terminal::{self, escape, escape_path};

const COLUMNS: usize = 80;
/// The verdict, and the gaps on each side of the name.
const FIXED_COLUMNS: usize = 6;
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
    fields: Fields<'a>,
    report: &'a str,
}

pub struct Rows<'a> {
    format: Format,
    /// The table's names leave out the folder that was asked for, unless there are several PATHs.
    base: &'a Path,
    name_columns: usize,
    invocation: &'a Invocation,
}

impl<'a> Rows<'a> {
    pub fn start(
        format: Format,
        hand_ins: &[HandIn],
        paths: &'a [PathBuf],
        invocation: &'a Invocation,
    ) -> Result<Self> {
        if format == Format::Csv {
            // Without the byte-order mark, Excel reads a file in the system's old code page.
            terminal::print("\u{feff}file,verdict,failed,checked,mistake,cause,passed,notes\r\n")?;
        }

        let base = if let [folder] = paths { folder } else { Path::new("") };
        let widest = hand_ins.iter().map(|row| measure_text_width(&name(&row.path, base))).max();
        let name_columns = widest.unwrap_or(0).min(MAX_NAME_COLUMNS);
        Ok(Self { format, base, name_columns, invocation })
    }

    pub fn print(&self, hand_in: &HandIn, result: &Result<Report, NoVerdict>) -> Result<()> {
        match self.format {
            Format::Table => terminal::print(&self.table_row(hand_in, result))?,
            Format::Csv => terminal::print(&csv_row(hand_in, result)?)?,
            Format::Json => self.print_json(hand_in, result)?,
        }
        Ok(())
    }

    fn table_row(&self, hand_in: &HandIn, result: &Result<Report, NoVerdict>) -> String {
        let name = name(&hand_in.path, self.base);
        let name = pad_str(&name, self.name_columns, Alignment::Left, None);
        let cause = cause(hand_in, result);

        let mut row = match result {
            Ok(report) => judged_row(&name, cause, report),
            Err(_) => format!("--  {name}  {cause}"),
        };
        for note in hand_in.notes(result) {
            row += &format!("  {note}");
        }
        row + "\n"
    }

    fn print_json(&self, hand_in: &HandIn, result: &Result<Report, NoVerdict>) -> Result<()> {
        let HandIn { path, is_optional, .. } = hand_in;
        let notes = hand_in.notes(result);
        let file = &path.to_string_lossy();

        let mut text = match result {
            Ok(report) => text::of(report, Subject::File(path), self.invocation),
            Err(error) => terminal::from_the_kit(&error.message(path)),
        };
        text.extend(notes.iter().map(|note| format!("{note}\n")));
        let text = &strip_ansi_codes(&text);

        match result {
            Ok(report) => {
                let mut fields = json::of(report);
                fields.notes.extend_from_slice(notes);
                terminal::print_json(&JsonRow { file, fields, report: text })
            }
            Err(error) => terminal::print_json(&json!({
                "file": file,
                "verdict": null,
                "mistake": null,
                "error": error.message(path),
                "skipped": is_optional,
                "notes": notes,
                "report": text,
            })),
        }
    }
}

fn name(file: &Path, base: &Path) -> String {
    match file.strip_prefix(base) {
        Ok(below) if file != base => escape_path(below),
        _ => escape_path(file),
    }
}

/// The finding in one line, or why there is none.
fn cause(hand_in: &HandIn, result: &Result<Report, NoVerdict>) -> String {
    let error = match result {
        Ok(report) => return escape(&report.brief()),
        Err(error) => error,
    };

    let state = if hand_in.is_optional { "skipped" } else { "not judged" };
    escape(&format!("{state}: {}", error.reason().lines().next().unwrap_or_default()))
}

fn judged_row(name: &str, mut cause: String, report: &Report) -> String {
    let verdict = report.finding.verdict();

    // What makes an AC weaker is never cut.
    if io::stdout().is_terminal() && verdict != Verdict::Ac {
        let room = COLUMNS.saturating_sub(FIXED_COLUMNS + measure_text_width(name));
        cause = truncate_str(&cause, room.max(MIN_CAUSE_COLUMNS), "…").into();
    }

    let mut row = format!("{} {name}  {cause}", verdict.painted());
    if let Some(mistake) = report.finding.mistake() {
        row += &format!(" ({})", mistake.id);
    }
    row
}

/// The cells that only a row with a verdict has.
#[derive(Default)]
struct Marks {
    verdict: String,
    failed: String,
    checked: String,
    passed: String,
    mistake: String,
    notes: Vec<String>,
}

impl Marks {
    fn of(report: &Report) -> Self {
        let Tally { checked, failed } = report.finding.tally();
        Self {
            verdict: report.finding.verdict().name(),
            failed: failed.to_string(),
            checked: checked.to_string(),
            passed: checked.saturating_sub(failed).to_string(),
            mistake: report.finding.mistake().map_or("", |mistake| mistake.id).into(),
            notes: report.all_notes(),
        }
    }
}

fn csv_row(hand_in: &HandIn, result: &Result<Report, NoVerdict>) -> Result<String> {
    let marks = result.as_ref().map(Marks::of).unwrap_or_default();
    let notes = marks.notes.iter().chain(hand_in.notes(result));
    // A compiler's warning or a command has no full stop of its own.
    let notes = notes.map(|note| format!("{}.", note.trim_end_matches('.'))).join(" ");
    let cells = [
        escape_path(&hand_in.path),
        marks.verdict,
        marks.failed,
        marks.checked,
        marks.mistake,
        cause(hand_in, result),
        marks.passed,
        escape(&notes),
    ];

    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(vec![]);
    writer.write_record(cells.map(|cell| as_text(&cell)))?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// Puts `'` before what would start a formula. In much of Europe, Excel also ends a cell at `;`.
fn as_text(cell: &str) -> String {
    let parts = cell.split(';');
    parts.map(|part| if is_formula(part) { format!("'{part}") } else { part.into() }).join(";")
}

fn is_formula(text: &str) -> bool {
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}
