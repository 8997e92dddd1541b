//! What a driver tells the kit in its file `messages`: a tag, a space and a text on each line.

use itertools::Itertools;

use super::compile_error::line_in;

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
    /// The place that is running. It comes every `QUEEN_TRACE_SECONDS`, if that is set.
    Running,
}

/// The text of the lines with this tag, if there are any.
pub fn find(messages: &str, tag: Tag) -> Option<String> {
    let start = format!("{tag:?} ");
    let mut lines = messages.lines().filter_map(|line| line.strip_prefix(&start)).peekable();
    lines.peek()?;
    Some(lines.join("\n"))
}

/// The lines of the user's file that were seen running, the latest first.
pub fn running_lines(messages: &str) -> Vec<usize> {
    // While Python is stuck in C, only its faulthandler can write, and that knows no tags.
    let stack_dump = messages.rsplit_once("Timeout (").map(|(_, dump)| dump);
    let places = find(messages, Tag::Running).unwrap_or_default();
    stack_dump.into_iter().chain(places.lines().rev()).filter_map(line_in).collect()
}
