//! What a solution printed on stderr, and the line of it that names its crash.

use itertools::Itertools;

use super::compile_error::line_in;
use crate::toolchain::BuildFolder;

#[derive(Default)]
pub struct Stderr {
    pub text: String,
    /// It means something only if the solution did crash.
    pub error: Option<String>,
    /// The first line of the user's file that it names.
    pub line: Option<usize>,
}

impl Stderr {
    pub fn new(text: String) -> Self {
        Self { error: error_line(&text), line: line_in(&text), text }
    }

    /// The same, with the user's name for their file.
    pub fn renamed(self, folder: &BuildFolder<'_>) -> Self {
        let error = self.error.map(|error| folder.with_users_name(&error));
        Self { text: folder.with_users_name(&self.text), error, line: self.line }
    }
}

/// The line of a crashed program's stderr that names the error. Runtimes put it before or after
/// their stack frames, which they indent. With no known word in any line, it is the last.
fn error_line(stderr: &str) -> Option<String> {
    const WORDS: [&str; 8] = [
        "Error",
        "error:",
        "Exception",
        "panic:",
        "panicked at",
        "Assertion",
        "what():",
        "overflow",
    ];
    let lines = stderr.lines().filter(|line| !line.trim().is_empty()).collect_vec();
    let names_error = |line: &&str| {
        let is_frame = line.starts_with([' ', '\t']) && !line.contains("what():");
        !is_frame && WORDS.iter().any(|word| line.contains(word))
    };
    let index = lines.iter().rposition(names_error).or(lines.len().checked_sub(1))?;
    // Rust gives the place on one line and the message on the next.
    let count = if lines[index].contains("panicked at") { 2 } else { 1 };
    Some(lines[index..].iter().take(count).map(|line| line.trim()).join(" "))
}
