//! Why a solution does not build.

use itertools::Itertools;

pub struct CompileError {
    pub message: String,
    /// The first error, on one line.
    pub brief: String,
}

impl CompileError {
    /// From what a compiler said.
    pub fn new(message: String) -> Self {
        Self { brief: first_error(&message).unwrap_or_default(), message }
    }

    /// From the kit's own finding, and what a compiler said to that.
    pub fn found(cause: String, details: &str) -> Self {
        Self { message: format!("{cause}\n{details}"), brief: cause }
    }
}

/// rustc, gcc, clang and javac mark their errors; Python and Node name them; Go does neither.
fn first_error(message: &str) -> Option<String> {
    let lines = message.lines().map(str::trim).collect_vec();
    let is_error = |line: &&str| {
        ["error: ", "error[", "Error: ", "undefined reference"]
            .iter()
            .any(|mark| line.contains(mark))
    };
    let index = lines.iter().position(is_error).unwrap_or(0);
    let error = lines.get(index)?;
    Some(match lines.get(index + 1).and_then(|line| line.strip_prefix("--> ")) {
        Some(place) => format!("{place}: {error}"),
        None => error.to_string(),
    })
}
