//! A text with some of its bytes dropped. What stays is as the user wrote it.

use std::ops::Range;

use super::items::{Item, Kind};

/// It stands for a dropped byte. No UTF-8 text has it.
const DROPPED: u8 = 0xFF;
const INDENT: [char; 2] = [' ', '\t'];

#[derive(Clone, PartialEq)]
pub struct Draft<'a> {
    pub source: &'a str,
    bytes: Vec<u8>,
}

impl<'a> Draft<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, bytes: source.into() }
    }

    /// Line ends stay, so that no line moves.
    pub fn drop(&mut self, bytes: Range<usize>) {
        for byte in self.bytes.get_mut(bytes).unwrap_or_default() {
            if *byte != b'\n' {
                *byte = DROPPED;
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
        let bytes = self.bytes.iter().map(|&byte| if byte == DROPPED { b' ' } else { byte });
        String::from_utf8_lossy(&bytes.collect::<Vec<u8>>()).into_owned()
    }

    /// The text without the dropped bytes, and without the blank lines that they leave.
    pub fn closed_up(&self) -> String {
        let mut text = String::new();
        let mut is_after_gap = false;

        for line in self.bytes.split(|&byte| byte == b'\n') {
            // The dropped bytes are the invalid ones.
            let kept: String = line.utf8_chunks().map(|chunk| chunk.valid()).collect();

            let needs_no_blank = text.ends_with("\n\n") || text.ends_with("{\n");
            let is_part_of_gap =
                line.contains(&DROPPED) || text.is_empty() || (is_after_gap && needs_no_blank);
            if kept.trim().is_empty() && is_part_of_gap {
                is_after_gap = true;
                continue;
            }

            // No blank line is left above a closing brace either.
            if is_after_gap && kept.trim() == "}" && text.ends_with("\n\n") {
                text.pop();
            }
            text.extend([&kept, "\n"]);
            is_after_gap = false;
        }

        format!("{}\n", text.trim_end())
    }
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
