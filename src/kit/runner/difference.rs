//! Shows where an output first differs from its answer, and the start of a text.

use std::fmt;
use std::io::Read;

use crate::files::with_newlines;

/// How much text is shown on each side of the first byte that differs.
const CONTEXT_BYTES: usize = 40;
const SHOWN_BYTES: usize = 600;

pub struct Difference {
    pub line: u64,
    /// The token's number in its line, where the text that is shown does not tell.
    token: Option<u64>,
    pub expected: String,
    pub got: String,
}

impl Difference {
    /// A line is `None` if its text has ended.
    pub fn of_lines(line: u64, expected: Option<&[u8]>, got: Option<&[u8]>) -> Self {
        let expected_bytes = expected.unwrap_or_default();
        let got_bytes = got.unwrap_or_default();
        let same_bytes = common_start(expected_bytes, got_bytes).count();

        let mut token = None;
        if expected_bytes.len().max(got_bytes.len()) > CONTEXT_BYTES {
            let same_tokens = common_start(tokens(expected_bytes), tokens(got_bytes)).count();
            token = Some(same_tokens as u64 + 1);
        }

        Self { line, token, expected: show(expected, same_bytes), got: show(got, same_bytes) }
    }

    /// A token is `None` if its text has ended.
    pub fn of_tokens(line: u64, token: u64, expected: Option<&[u8]>, got: Option<&[u8]>) -> Self {
        Self { line, token: Some(token), expected: show(expected, 0), got: show(got, 0) }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.token {
            Some(token) => writeln!(out, "    line {}, token {token}:", self.line)?,
            None => writeln!(out, "    line {}:", self.line)?,
        }
        writeln!(out, "      expected {}", self.expected)?;
        writeln!(out, "      got      {}", self.got)?;

        // If more than the opening quote is alike, a mark saves counting.
        let same: String = common_start(self.got.chars(), self.expected.chars()).collect();
        let width = console::measure_text_width(&same);
        if width > 1 {
            writeln!(out, "               {}^", " ".repeat(width))?;
        }
        Ok(())
    }
}

fn tokens(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

fn common_start<T: PartialEq>(
    one: impl IntoIterator<Item = T>,
    other: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = T> {
    one.into_iter().zip(other).take_while(|(x, y)| x == y).map(|(x, _)| x)
}

/// The bytes around the one at `middle`, escaped and in quotes.
fn show(text: Option<&[u8]>, middle: usize) -> String {
    let Some(text) = text else { return "the end of the output".into() };
    let start = next_character(text, middle.saturating_sub(CONTEXT_BYTES));
    let end = next_character(text, middle + CONTEXT_BYTES);

    let mut shown = String::new();
    for chunk in text[start..end].utf8_chunks() {
        shown += &format!("{}{}", chunk.valid().escape_debug(), chunk.invalid().escape_ascii());
    }

    let before = if start > 0 { "…" } else { "" };
    let after = if end < text.len() { "…" } else { "" };
    format!("{before}\"{shown}\"{after}")
}

/// The first place from `cut` on where the text can be cut without splitting a character.
fn next_character(text: &[u8], cut: usize) -> usize {
    if cut == 0 {
        return 0;
    }

    // In UTF-8, up to three bytes of the form 10xxxxxx continue a character.
    let following = text.iter().skip(cut).take(3);
    let continuing = following.take_while(|&&byte| byte >> 6 == 0b10).count();
    text.len().min(cut + continuing)
}

/// As much of a text as a report may show.
pub fn start_of(source: impl Read) -> String {
    let mut start = Vec::new();
    let _ = source.take(SHOWN_BYTES as u64).read_to_end(&mut start);

    let mut text = with_newlines(&String::from_utf8_lossy(&start));
    if start.len() == SHOWN_BYTES {
        text.pop(); // The last character may have been cut in two.
        text.push('…');
    }
    text
}
