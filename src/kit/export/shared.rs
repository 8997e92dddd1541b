//! What a submission and a problem package have in common.

use crate::terminal;

pub const PLAIN_MAIN: &str = asset!("export/plain.rs");
/// What messages call the built-in solution.
pub const OWN_PATH: &str = "src/lib.rs";

pub fn warn_not_compiled(cause: &str) {
    terminal::error(&format!("the export was not compiled, and may keep unused code: {cause}"));
}
