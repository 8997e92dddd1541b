//! What rustc says, without the kit's own text in it.

use anyhow::Result;

use crate::languages::compile_error::{CompileError, without_blocks};
use crate::rust_source::{CALL, RENAMED_MAIN};
use crate::toolchain::rustc::{Compiled, Diagnostic, Rustc};

const OUR_FILES: [&str; 2] = ["call.rs", "driver.rs"];

/// `compiled` is the failed build of `source` with the driver.
pub fn explain(rustc: &mut Rustc<'_>, compiled: &Compiled, source: &str) -> Result<CompileError> {
    // What the file leaves open runs on into the lines that the kit has added.
    let runs_on = |error: &Diagnostic| {
        error.code().is_empty() && error.places().any(|at| at.end > source.len())
    };
    if compiled.errors().any(runs_on) {
        let alone = rustc.compile(
            source,
            &["--edition=2024", "--crate-type=lib", "--emit=metadata"],
            &[],
        )?;
        if !alone.succeeded {
            return Ok(CompileError::new(alone.message_of(|error| error.code().is_empty())));
        }
    }
    let is_ours =
        |error: &Diagnostic| error.file.as_deref().is_some_and(|it| OUR_FILES.contains(&it));
    let message = compiled.message_of(|error| !is_ours(error));
    if message.is_empty()
        && let Some(error) = compiled.errors().next()
    {
        return Ok(CompileError::unfit(match error.code() {
            "E0308" => "the method has other parameters, or another result, than LeetCode's",
            _ => &error.message,
        }));
    }
    let names_our_file = |line: &str| {
        let place =
            line.trim_start().strip_prefix("::: ").or(line.trim_start().strip_prefix("--> "));
        place.is_some_and(|place| OUR_FILES.iter().any(|file| place.starts_with(file)))
    };
    let message = without_blocks(&message, names_our_file)
        .replace(RENAMED_MAIN, "main")
        .replace(CALL, "")
        .replace("queen_driver::supplied::", "")
        .replace("supplied::Solution", "Solution");
    Ok(CompileError::new(message))
}
