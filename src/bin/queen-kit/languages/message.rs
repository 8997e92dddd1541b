//! What a driver tells the kit in its file `messages`: a tag, a space and a text on each line.

use itertools::Itertools;

#[derive(Clone, Copy, Debug)]
pub enum Tag {
    /// The code does not compile.
    Error,
    /// LeetCode could not call the method.
    Unfit,
    /// This part of what LeetCode supplies is not installed.
    Missing,
    /// The file has this, which LeetCode would refuse.
    Unpasteable,
    /// This error ended the loading, before code that the solution may need.
    CutShort,
    /// A likely cause, should the check fail.
    Hint,
}

/// The text of the lines with this tag, if there are any.
pub fn find(messages: &str, tag: Tag) -> Option<String> {
    let start = format!("{tag:?} ");
    let mut lines = messages.lines().filter_map(|line| line.strip_prefix(&start)).peekable();
    lines.peek()?;
    Some(lines.join("\n"))
}
