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
        let bytes = self.bytes.get_mut(bytes).unwrap_or_default();
        bytes.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = DROPPED);
    }

    /// Drops an item, with the line comments right above it and the one after it.
    pub fn drop_item(&mut self, item: &Item) {
        let Range { start, end } = item.bytes;
        // What stands above the imports is about the file, not about them.
        let above = if item.kind == Kind::Use { 0 } else { comments_above(&self.source[..start]) };
        self.drop(start - above..end + comment_after(&self.source[end..]));
    }

    /// Drops these bytes, except that `///`, `//!` and `/*!` comments stay, as plain ones.
    pub fn drop_code(&mut self, bytes: Range<usize>) {
        let mut start = bytes.start;
        if self.source[start..].starts_with("/*!") {
            return self.drop(start + "/*".len()..start + "/*!".len());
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

    /// The text with the gaps closed.
    pub fn closed_up(&self) -> String {
        let mut text = String::new();
        let mut is_after_gap = false;
        for line in self.bytes.split(|&byte| byte == b'\n') {
            let left: String = line.utf8_chunks().map(|chunk| chunk.valid()).collect();
            let is_spare = is_after_gap && (text.ends_with("\n\n") || text.ends_with("{\n"));
            if left.trim().is_empty() && (line.contains(&DROPPED) || is_spare || text.is_empty()) {
                is_after_gap = true;
                continue;
            }
            if is_after_gap && left.trim() == "}" && text.ends_with("\n\n") {
                text.pop();
            }
            text.extend([&left, "\n"]);
            is_after_gap = false;
        }
        format!("{}\n", text.trim_end())
    }
}

/// How many bytes at the end of `text` are lines of comment, with the indent after them.
fn comments_above(text: &str) -> usize {
    let mut kept = text;
    while let Some(above) = kept.trim_end_matches(INDENT).strip_suffix('\n')
        && let Some(line) = above.rsplit('\n').next().filter(|line| is_comment(line))
    {
        kept = &above[..above.len() - line.len()];
    }
    text.len() - kept.len()
}

/// How many bytes at the start of `text` are a comment that ends the line.
fn comment_after(text: &str) -> usize {
    // On one long line, looking for its end after each item would take quadratic time.
    let starts_comment = text.trim_start_matches(INDENT).starts_with("//");
    let line = starts_comment.then(|| text.lines().next()).flatten();
    line.filter(|line| is_comment(line)).map_or(0, str::len)
}

/// If the line is a comment, the bytes after its `//` that make it a doc comment.
fn doc_marks(line: &str) -> Option<Range<usize>> {
    let text = line.trim_start().strip_prefix("//").filter(|_| !line.contains("*/"))?;
    Some(line.len() - text.len()..line.len() - text.trim_start_matches(['/', '!']).len())
}

/// Whether this is surely a plain line comment, and not the end of a string or a block comment.
fn is_comment(line: &str) -> bool {
    let Some(text) = line.trim_start().strip_prefix("//") else { return false };
    !text.starts_with(['/', '!']) && !text.contains('"') && !text.contains("*/")
}
