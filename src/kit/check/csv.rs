//! The rows of `check --csv`, for a spreadsheet.

use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use super::{Report, table};
use crate::terminal::{escape, escape_path};

/// Without the byte-order mark, Excel reads a file in the system's old code page.
pub const HEADER: &str = "\u{feff}file,verdict,failed,checked,mistake,cause\r\n";

pub fn row(file: &Path, result: &Result<Report>) -> Result<String> {
    let (marks, cause) = match result {
        Ok(report) => {
            let (checked, failed) = report.finding.counts();
            let mistake = report.finding.mistake().map_or("", |mistake| mistake.id);
            let marks =
                [report.verdict().name(), failed.to_string(), checked.to_string(), mistake.into()];
            (marks, table::with_warning(table::cause(report), report))
        }
        Err(error) => (Default::default(), table::reason(file, error)),
    };
    let cells = [escape_path(file)].into_iter().chain(marks).chain([escape(&cause)]);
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
