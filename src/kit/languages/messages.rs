//! What compilers, runtimes and drivers say. The kit shows it as they wrote it, without the lines
//! that are about its own files.

use itertools::Itertools;

use crate::toolchain::COPY_STEM;

/// It starts a line of a driver's file `messages`. A space and a text follow.
#[derive(Clone, Copy, Debug)]
pub enum Tag {
    /// The code does not compile.
    Error,
    /// LeetCode could not call the method.
    WrongSignature,
    /// Why there can be no verdict, such as a library of LeetCode's that is not installed.
    NotJudged,
    /// The file has this, which LeetCode would refuse.
    Unpasteable,
    /// The loading ended at this line, which read input or exited.
    CutShort,
    /// How the file was judged, to say under any verdict.
    Note,
    /// A likely cause, should the check fail.
    Hint,
    /// The place that is running. It comes every `QUEEN_TRACE_SECONDS`, if that is set.
    Running,
}

/// The lines that name an error. Stack frames and quoted code are indented, so they are left out.
pub fn error_lines(text: &str) -> impl Iterator<Item = String> {
    const WORDS: [&str; 6] = ["Error", "error", "Exception", "panic", "Assertion", "overflow"];
    let lines = text.lines().chain([""]).tuple_windows();
    lines.filter_map(|(line, next)| {
        // Rust gives the place on one line and the message on the next.
        let whole =
            if line.contains("panicked at") { format!("{line} {next}") } else { line.into() };
        (!line.starts_with([' ', '\t']) && WORDS.iter().any(|word| line.contains(word)))
            .then_some(whole)
    })
}

/// The first line of the user's file that a text names, as `FILE:3`, `FILE(3`, `FILE:line 3` or
/// `FILE", line 3`.
pub fn line_in(text: &str) -> Option<usize> {
    text.split(COPY_STEM).skip(1).find_map(|after| {
        let after = after.strip_prefix('.')?.trim_start_matches(char::is_alphabetic);
        let number =
            ["\", line ", ":line ", ":", "("].iter().find_map(|mark| after.strip_prefix(mark))?;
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
