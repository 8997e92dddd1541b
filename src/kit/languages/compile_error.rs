//! Why a solution does not build, and help in reading a compiler's text.

use itertools::Itertools;

use crate::toolchain::COPY_STEM;

pub struct CompileError {
    pub message: String,
    /// The first error in a few words, without its place.
    pub brief: String,
    /// The line of the user's file that it is on.
    pub line: Option<usize>,
    /// Whether the code builds, and only LeetCode's call to its method does not.
    pub is_unfit: bool,
}

impl CompileError {
    /// From what a compiler said, which must quote only the user's text.
    pub fn new(message: String) -> Self {
        let first = message.lines().find_map(|line| Some((line, error_in(line)?)));
        let (place, brief) = first.unwrap_or_else(|| {
            let line = message.lines().next().unwrap_or_default();
            // Go marks its errors with their place alone.
            (
                line,
                line.split_once(": ").filter(|_| line_in(line).is_some()).map_or(line, |it| it.1),
            )
        });
        let line = line_in(place).or(line_in(&message));
        Self { brief: brief.into(), line, is_unfit: false, message }
    }

    /// From the kit's own finding, and what a compiler said to that.
    pub fn found(cause: &str, details: &str) -> Self {
        let message = format!("{cause}\n{details}").trim_end().into();
        Self { message, brief: cause.into(), line: None, is_unfit: false }
    }

    pub fn unfit(cause: &str) -> Self {
        Self { is_unfit: true, ..Self::found(cause, "") }
    }
}

/// The words of an error, if this line starts one. Compilers write `error: `, perhaps with a code
/// before the colon. Python and Node name the error, as in `SyntaxError: `.
fn error_in(line: &str) -> Option<&str> {
    if line.starts_with([' ', '\t']) {
        return None;
    }
    let is_mark = |part: &str| {
        ["error", "fatal error"].contains(&part)
            || part.starts_with("error[")
            || part.starts_with("error ")
    };
    let mut rest = line;
    while let Some((part, after)) = rest.split_once(": ") {
        if is_mark(part) {
            return Some(after);
        }
        if part.ends_with("Error") {
            return Some(rest);
        }
        rest = after;
    }
    None
}

/// The first line of the user's file that a text names, as `FILE:3`, `FILE(3`, `FILE:line 3` or
/// `FILE", line 3`.
pub fn line_in(text: &str) -> Option<usize> {
    text.split(COPY_STEM).skip(1).find_map(|after| {
        let after = after.strip_prefix('.')?.trim_start_matches(char::is_alphabetic);
        let number =
            ["\", line ", ":line ", ":", "("].iter().find_map(|it| after.strip_prefix(it))?;
        number.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    })
}

/// The text without each line that `is_unwanted`, and the indented or numbered lines under it.
pub fn without_blocks(text: &str, is_unwanted: impl Fn(&str) -> bool) -> String {
    let mut is_in_block = false;
    let is_kept = |line: &&str| {
        let continues =
            line.starts_with([' ', '\t']) || line.starts_with(|c: char| c.is_ascii_digit());
        is_in_block = is_unwanted(line) || is_in_block && continues;
        !is_in_block
    };
    text.lines().filter(is_kept).join("\n")
}

/// The message as it would be if the kit had not put `added` into a line of the user's file.
/// The line under that one points at a column, so it moves too.
pub fn without_addition(message: &str, added: &str) -> String {
    let indent = " ".repeat(added.len());
    let mut is_under_it = false;
    let restore = |line: &str| {
        let restored = line.replacen(if is_under_it { &indent } else { added }, "", 1);
        is_under_it = line.contains(added);
        restored
    };
    message.lines().map(restore).join("\n")
}
