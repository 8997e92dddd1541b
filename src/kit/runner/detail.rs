//! The text under a failed case: its input, its output, and its answer.

use std::io::Read;

use crate::files::text::with_newlines;
use crate::terminal::console::{self, COLUMNS};
use crate::terminal::escape::escape;

use super::difference::{Difference, END_OF_OUTPUT};

const SHOWN_BYTES: usize = 600;
const SHOWN_LINES: usize = 8;

/// The start of a text, or of as much of it as can be read.
fn start_of(source: impl Read) -> String {
    let mut start = Vec::new();
    let _ = source.take(SHOWN_BYTES as u64).read_to_end(&mut start);
    let mut text = with_newlines(&String::from_utf8_lossy(&start));
    if start.len() == SHOWN_BYTES {
        // The last character may have been cut in two.
        text.pop();
        text.push('…');
    }
    text
}

/// A few lines from its start, under a heading. Nothing, if it is empty.
pub fn section(heading: &str, source: impl Read) -> String {
    console::section(heading, &start_of(source), SHOWN_LINES, 0)
}

/// Both texts with the first difference marked, if they are short and `difference` shows only a
/// part of them.
pub fn both_whole(answer: impl Read, output: impl Read, difference: &Difference) -> String {
    let (answer, output) = (start_of(answer), start_of(output));
    let is_short = |text: &str| {
        let fits = |line: &str| line.chars().count() <= COLUMNS - "      > ".len();
        !text.ends_with('…') && text.lines().count() <= SHOWN_LINES && text.lines().all(fits)
    };
    let has_more = |text: &str| text.lines().count() > 1 || difference.token.is_some();
    if !(is_short(&answer) && is_short(&output) && (has_more(&answer) || has_more(&output))) {
        return String::new();
    }
    marked("expected", &answer, difference.line_of_answer)
        + &marked("got", &output, difference.line)
}

fn marked(heading: &str, text: &str, marked_line: u64) -> String {
    let mut shown = format!("    {heading}:\n");
    for (number, line) in (1..).zip(text.lines()) {
        let mark = if number == marked_line { '>' } else { ' ' };
        shown += format!("      {mark} {}", escape(line)).trim_end();
        shown.push('\n');
    }
    if marked_line > text.lines().count() as u64 {
        shown += &format!("      > ({END_OF_OUTPUT})\n");
    }
    shown
}
