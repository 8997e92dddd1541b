//! A text with some of its bytes dropped. What stays is as the user wrote it.

use std::ops::Range;
use std::{iter, mem};

use super::items::{Item, Kind};

const INDENT: [char; 2] = [' ', '\t'];

#[derive(Clone, PartialEq)]
pub struct Draft<'a> {
    pub source: &'a str,
    /// One for each byte of the source.
    is_dropped: Vec<bool>,
}

/// What is left of one line.
#[derive(Default)]
struct KeptLine {
    text: String,
    has_lost_something: bool,
}

impl KeptLine {
    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    /// Whether it is blank only because of what was dropped.
    fn is_gap(&self) -> bool {
        self.has_lost_something && self.is_blank()
    }
}

impl<'a> Draft<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, is_dropped: vec![false; source.len()] }
    }

    /// Line ends stay, so that no line moves.
    pub fn drop(&mut self, bytes: Range<usize>) {
        for at in bytes {
            if self.source.as_bytes()[at] != b'\n' {
                self.is_dropped[at] = true;
            }
        }
    }

    /// Drops an item, with the line comments right above it and the one after it.
    pub fn drop_item(&mut self, item: &Item) {
        let Range { start, end } = item.bytes;
        // What stands above the imports is about the file, not about them.
        let above = if item.kind == Kind::Use { 0 } else { comments_above(&self.source[..start]) };
        let after = comment_after(&self.source[end..]);

        self.drop(start - above..end + after);
    }

    /// Drops these bytes, except that `///`, `//!` and `/*!` comments stay, as plain ones.
    pub fn drop_code(&mut self, bytes: Range<usize>) {
        let mut start = bytes.start;
        if self.source[start..].starts_with("/*!") {
            self.drop(start + "/*".len()..start + "/*!".len());
            return;
        }

        for line in self.source[bytes].split_inclusive('\n') {
            let dropped = doc_marks(line).unwrap_or(0..line.len());
            self.drop(start + dropped.start..start + dropped.end);
            start += line.len();
        }
    }

    /// The text with a space for each dropped byte, so that every line and offset stays the same.
    pub fn blanked(&self) -> String {
        let mut text = String::new();
        for (at, character) in self.source.char_indices() {
            if self.is_dropped[at] {
                text.extend(iter::repeat_n(' ', character.len_utf8()));
            } else {
                text.push(character);
            }
        }
        text
    }

    /// The text without the dropped bytes, and without the blank lines that they leave.
    pub fn closed_up(&self) -> String {
        let lines = self.kept_lines();

        let mut closed = Vec::new();
        for between_gaps in lines.split(KeptLine::is_gap) {
            close_gap(&mut closed, between_gaps);
        }
        format!("{}\n", closed.join("\n").trim_end())
    }

    fn kept_lines(&self) -> Vec<KeptLine> {
        let mut lines = Vec::new();
        let mut line = KeptLine::default();
        for (at, character) in self.source.char_indices() {
            if character == '\n' {
                lines.push(mem::take(&mut line));
            } else if self.is_dropped[at] {
                line.has_lost_something = true;
            } else {
                line.text.push(character);
            }
        }

        lines.push(line);
        lines
    }
}

/// Adds the lines `below` a gap to those `above` it.
fn close_gap<'a>(above: &mut Vec<&'a str>, below: &'a [KeptLine]) {
    // No blank line belongs at the top, below another, or below an opening brace.
    let needs_no_blank = above.last().is_none_or(|line| line.is_empty() || line.ends_with('{'));
    let blanks = below.iter().take_while(|line| line.is_blank()).count();
    let below = if needs_no_blank { &below[blanks..] } else { below };

    // Nor does one belong above a closing brace.
    let starts_with_brace = below.first().is_some_and(|line| line.text.trim() == "}");
    if starts_with_brace && above.last() == Some(&"") {
        above.pop();
    }

    above.extend(below.iter().map(|line| line.text.as_str()));
}

/// How many bytes at the end of `text` are lines of comment, with the indent after them.
fn comments_above(text: &str) -> usize {
    let mut kept = text;
    while let Some(above) = kept.trim_end_matches(INDENT).strip_suffix('\n') {
        let line = above.rsplit('\n').next().unwrap_or_default();
        if !is_comment(line) {
            break;
        }
        kept = &above[..above.len() - line.len()];
    }
    text.len() - kept.len()
}

/// How many bytes at the start of `text` are a comment that ends the line.
fn comment_after(text: &str) -> usize {
    // On one long line, looking for its end after each item would take quadratic time.
    if !text.trim_start_matches(INDENT).starts_with("//") {
        return 0;
    }

    let line = text.lines().next().unwrap_or_default();
    if is_comment(line) { line.len() } else { 0 }
}

/// If the line is a comment, the bytes after its `//` that make it a doc comment.
fn doc_marks(line: &str) -> Option<Range<usize>> {
    if line.contains("*/") {
        return None;
    }

    let from_marks = line.trim_start().strip_prefix("//")?;
    let after_marks = from_marks.trim_start_matches(['/', '!']);
    Some(line.len() - from_marks.len()..line.len() - after_marks.len())
}

/// Whether this is surely a plain line comment, and not the end of a string or a block comment.
fn is_comment(line: &str) -> bool {
    let Some(text) = line.trim_start().strip_prefix("//") else { return false };
    !text.starts_with(['/', '!']) && !text.contains('"') && !text.contains("*/")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rust_source::items::parse;

    /// A draft in which each `é` is dropped.
    fn without_accents(source: &str) -> Draft<'_> {
        let mut draft = Draft::new(source);
        for (start, accent) in source.match_indices('é') {
            draft.drop(start..start + accent.len());
        }
        draft
    }

    #[test]
    fn blanking_moves_no_byte() {
        assert_eq!(without_accents("aéb\né\nü").blanked(), "a  b\n  \nü");
    }

    #[test]
    fn closing_up_removes_only_the_blank_lines_that_a_gap_leaves() {
        for (source, closed) in [
            ("a\n\n\nb é c", "a\n\n\nb  c\n"),
            ("\né\n\na", "a\n"),
            ("a\n\né\né\n\nb", "a\n\nb\n"),
            ("a\né\n\nb", "a\n\nb\n"),
            ("a {\n    é\n\n    b\n}", "a {\n    b\n}\n"),
            ("a {\n    b\n\n    é\n}", "a {\n    b\n}\n"),
            ("a {\n    b\n\n}", "a {\n    b\n\n}\n"),
        ] {
            assert_eq!(without_accents(source).closed_up(), closed, "{source:?}");
        }
    }

    #[test]
    fn an_item_takes_its_own_comments_along() {
        let source = "// The file.\nuse a; // Gone.\n// Kept.\n\n// Gone.\nfn b() {} // Gone.\n";
        let mut draft = Draft::new(source);
        for item in parse(source).unwrap() {
            draft.drop_item(&item);
        }
        assert_eq!(draft.closed_up(), "// The file.\n// Kept.\n");
    }

    #[test]
    fn a_doc_comment_outlives_its_code_as_a_plain_one() {
        let source = "/// About it.\nstruct Solution;";
        let mut draft = Draft::new(source);
        draft.drop_code(0..source.len());
        assert_eq!(draft.closed_up(), "// About it.\n");
    }
}
