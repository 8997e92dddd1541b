//! Where an output first differs from the answer, and how that is shown.

use std::fmt;

use unicode_width::UnicodeWidthStr;

/// How much text is shown on each side of the first byte that differs.
pub const CONTEXT_BYTES: usize = 40;
pub const END_OF_OUTPUT: &str = "the end of the output";

#[derive(Debug, PartialEq)]
pub struct Difference {
    pub line: u64,
    /// It is another line where white space does not count.
    pub line_of_answer: u64,
    /// The token's number in its line, where the text that is shown does not tell.
    pub token: Option<u64>,
    /// From `show`, or `END_OF_OUTPUT`.
    pub expected: String,
    pub got: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, token, expected, got, .. } = self;
        let token = token.map_or(String::new(), |token| format!(", token {token}"));
        writeln!(out, "    line {line}{token}:\n      expected {expected}\n      got      {got}")?;
        // Within a line that starts alike, a mark saves counting.
        let same: String =
            got.chars().zip(expected.chars()).take_while(|(x, y)| x == y).map(|it| it.0).collect();
        match same.len() > "\"".len() {
            true => writeln!(out, "               {}^", " ".repeat(same.width())),
            false => Ok(()),
        }
    }
}

/// Bytes in quotes, escaped. Where they were cut from more, a character that lost bytes goes too.
pub fn show(mut bytes: &[u8], is_cut_before: bool, is_cut_after: bool) -> String {
    let continues_character = |byte: &&u8| **byte & 0b1100_0000 == 0b1000_0000;
    if is_cut_before {
        bytes = &bytes[bytes.iter().take(3).take_while(continues_character).count()..];
    }
    if is_cut_after && let Some(last) = bytes.utf8_chunks().last() {
        bytes = &bytes[..bytes.len() - last.invalid().len()];
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += &format!("{}{}", chunk.valid().escape_debug(), chunk.invalid().escape_ascii());
    }
    let [open, close] = [is_cut_before, is_cut_after].map(|is_cut| if is_cut { "…" } else { "" });
    format!("{open}\"{text}\"{close}")
}
