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
    NoVerdict,
    /// The file has this, which LeetCode would refuse.
    Unpasteable,
    /// The loading ended at this line, which read input or exited.
    CutShort,
    /// How the file was judged, to say under any verdict.
    Note,
    /// A likely cause, should the check fail.
    Hint,
    /// What was thrown, apart from whatever the solution printed before that.
    Crash,
    /// The place that is running. It comes every `QUEEN_TRACE_SECONDS`, if that is set.
    Running,
}

/// A line that names an error has one of these in it.
const ERROR_WORDS: [&str; 6] = ["Error", "error", "Exception", "panic", "Assertion", "overflow"];
/// What stands between a file's name and a line's number, in one language or another.
const BEFORE_LINE_NUMBER: [&str; 4] = ["\", line ", ":line ", ":", "("];

/// The lines that name an error. Stack frames and quoted code are indented, so they are left out.
pub fn error_lines(text: &str) -> Vec<String> {
    let mut errors = Vec::new();
    for (line, next) in text.lines().chain([""]).tuple_windows() {
        if is_indented(line) || !ERROR_WORDS.iter().any(|word| line.contains(word)) {
            continue;
        }

        // Rust gives the place on one line and the message on the next.
        if line.contains("panicked at") {
            errors.push(format!("{line} {next}"));
        } else {
            errors.push(line.into());
        }
    }
    errors
}

fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

/// The number of the first line of the user's file that a text names.
pub fn line_in(text: &str) -> Option<usize> {
    text.split(COPY_STEM).skip(1).find_map(number_after_stem)
}

fn number_after_stem(text: &str) -> Option<usize> {
    let after_name = text.strip_prefix('.')?.trim_start_matches(char::is_alphabetic);
    let number = BEFORE_LINE_NUMBER.iter().find_map(|mark| after_name.strip_prefix(mark))?;
    let digits = number.split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok()
}

/// The code on a line that a message names, without its indent.
pub fn code_at(source: &str, line: usize) -> Option<&str> {
    source.lines().nth(line.checked_sub(1)?).map(str::trim)
}

/// The text without each line that `is_unwanted`, and the indented or numbered lines under it.
pub fn without_blocks(text: &str, is_unwanted: impl Fn(&str) -> bool) -> String {
    let mut kept = Vec::new();
    let mut is_in_block = false;
    for line in text.lines() {
        let continues = is_indented(line) || line.starts_with(|c: char| c.is_ascii_digit());
        is_in_block = is_unwanted(line) || (is_in_block && continues);
        if !is_in_block {
            kept.push(line);
        }
    }
    kept.join("\n")
}

/// The message as it would be if the kit had not put `added` into a line of the user's file.
/// The line under that one points at a column, so it moves too.
pub fn without_addition(message: &str, added: &str) -> String {
    let indent = " ".repeat(added.len());

    let mut restored = Vec::new();
    let mut is_under_it = false;
    for line in message.lines() {
        let extra = if is_under_it { &indent } else { added };
        restored.push(line.replacen(extra, "", 1));
        is_under_it = line.contains(added);
    }
    restored.join("\n")
}
