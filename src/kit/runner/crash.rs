//! Tells a checker's uncaught error from its rejection.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

const TRACEBACK: &str = "Traceback (most recent call last):";

/// An uncaught error makes these runtimes exit with 1 or 2, which is also how a checker rejects.
/// A control cannot tell the two apart where the answer file is a hint. So each is known by what
/// it prints: Python, Java, Node, Go, the sanitizers, dash and bash.
const CRASH_MARKS: [&str; 10] = [
    TRACEBACK,
    "Exception in thread \"",
    "\nNode.js v",
    "\ngoroutine ",
    "==ERROR: ",
    ": runtime error: ",
    ": Syntax error: end of file unexpected",
    ": Syntax error: \"",
    ": syntax error near unexpected token",
    ": syntax error: unexpected end of file",
];

/// A mark that is in one of the case's own files is taken for a quotation.
pub fn has_crashed(said: &str, files: [&Path; 3]) -> bool {
    let is_quoted = |mark: &str| files.iter().any(|file| has_text(file, mark));
    let marks = CRASH_MARKS.iter().filter(|mark| said.contains(**mark));
    !is_failed_assertion(said)
        && marks.map(|mark| mark.trim_matches([':', ' ', '\n'])).any(|mark| !is_quoted(mark))
}

/// Many checkers reject with `assert`. Of Python's chained errors, the last is the uncaught one.
fn is_failed_assertion(said: &str) -> bool {
    let mut lines = said.rsplit(TRACEBACK).next().unwrap_or(said).lines();
    lines.any(|it| it.starts_with("AssertionError") || it.contains("\" java.lang.AssertionError"))
}

fn has_text(file: &Path, text: &str) -> bool {
    let lines = File::open(file).into_iter().flat_map(|file| BufReader::new(file).split(b'\n'));
    lines.map_while(Result::ok).any(|line| String::from_utf8_lossy(&line).contains(text))
}
