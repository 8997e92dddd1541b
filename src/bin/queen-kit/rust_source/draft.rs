//! A text with some of its bytes dropped. What stays is as the user wrote it.

use std::ops::Range;

use super::items::{Attribute, Item};

#[derive(Clone, PartialEq)]
pub struct Draft<'a> {
    text: &'a str,
    /// For each byte of the text.
    is_dropped: Vec<bool>,
}

impl<'a> Draft<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, is_dropped: vec![false; text.len()] }
    }

    pub fn drop(&mut self, bytes: Range<usize>) {
        if let Some(is_dropped) = self.is_dropped.get_mut(bytes) {
            is_dropped.fill(true);
        }
    }

    pub fn has_dropped(&self, item: &Item) -> bool {
        self.is_dropped[item.after_attributes]
    }

    /// Drops an item, with the line comments right above it and the one after it.
    pub fn drop_item(&mut self, item: &Item) {
        let is_comment = |line: &str| {
            let line = line.trim_start();
            line.starts_with("//") && !line.starts_with("///") && !line.contains("*/")
        };
        let Range { mut start, mut end } = item.bytes;
        let gap = &self.text[item.previous_end..start];
        // The gap's first line belongs to what stands before it, unless the file starts there.
        let own_lines =
            if item.previous_end == 0 { Some(gap) } else { gap.split_once('\n').map(|it| it.1) };
        let mut above = own_lines.into_iter().flat_map(|lines| lines.rsplit('\n'));
        // What stands above the imports is about the file, not about them.
        if let Some(indent) =
            above.next().filter(|it| it.trim().is_empty() && item.keyword != "use")
        {
            let comments = above.take_while(|line| is_comment(line)).map(|line| line.len() + 1);
            start -= indent.len() + comments.sum::<usize>();
        }
        if self.text[end..].trim_start_matches([' ', '\t']).starts_with("//") {
            end += self.text[end..].lines().next().filter(|it| is_comment(it)).map_or(0, str::len);
        }
        self.drop(start..end);
    }

    /// Drops an attribute. A doc comment stays, as a plain comment.
    pub fn drop_attribute(&mut self, attribute: &Attribute) {
        let bytes = attribute.bytes.clone();
        let marks = match self.text[bytes.clone()].as_bytes() {
            [b'/', b'/', rest @ ..] => rest.iter().take_while(|byte| b"/!".contains(byte)).count(),
            [b'/', b'*', ..] => 1,
            _ => return self.drop(bytes),
        };
        self.drop(bytes.start + 2..bytes.start + 2 + marks);
    }

    /// The text with a space for each dropped byte, so that every line and offset stays the same.
    pub fn blanked(&self) -> String {
        let bytes = self.text.bytes().zip(&self.is_dropped);
        let bytes =
            bytes.map(|(byte, &is_dropped)| if is_dropped && byte != b'\n' { b' ' } else { byte });
        String::from_utf8_lossy(&bytes.collect::<Vec<u8>>()).into_owned()
    }

    /// The text with the gaps closed.
    pub fn closed_up(&self) -> String {
        let mut text = String::new();
        let mut is_after_gap = false;
        for (line, has_lost) in self.lines() {
            let is_spare = is_after_gap && (text.ends_with("\n\n") || text.ends_with("{\n"));
            if line.trim().is_empty() && (has_lost || is_spare || text.is_empty()) {
                is_after_gap = true;
                continue;
            }
            if is_after_gap && line.trim() == "}" && text.ends_with("\n\n") {
                text.pop();
            }
            text.extend([&line, "\n"]);
            is_after_gap = false;
        }
        format!("{}\n", text.trim_end())
    }

    /// What is left of each line, and whether the line lost anything.
    fn lines(&self) -> impl Iterator<Item = (String, bool)> {
        let mut start = 0;
        self.text.split('\n').map(move |line| {
            let is_dropped = &self.is_dropped[start..];
            start += line.len() + 1;
            let left = line.char_indices().filter(|(at, _)| !is_dropped[*at]).map(|(_, c)| c);
            let left: String = left.collect();
            let has_lost = left.len() < line.len() || is_dropped.get(line.len()) == Some(&true);
            (left, has_lost)
        })
    }
}
