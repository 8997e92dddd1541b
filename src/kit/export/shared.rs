//! What a submission and a problem package have in common.

use crate::terminal::console;

pub const PLAIN_MAIN: &str = include_str!("templates/plain.rs");
/// What messages call the built-in solution.
pub const OWN_PATH: &str = "src/lib.rs";

pub fn warn_not_compiled(cause: &str) {
    console::error(&format!("the export was not compiled, and may keep unused code: {cause}"));
}
