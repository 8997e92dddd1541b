//! Rust. The user's file is the crate, with the driver added at its end.

use anyhow::anyhow;

use super::messages::without_blocks;
use super::{EXECUTABLE, Language, Program};
use crate::rust_source::submission;
use crate::rust_source::{self, CALL, METHOD, OnlineJudge, RENAMED_MAIN, SIGNATURE, WithDriver};
use crate::toolchain::rustc::{Compiled, Diagnostic, Rustc};
use crate::toolchain::{BuildError, BuildFolder, BuildResult, CompileError, crates};

pub const RUST: Language = Language {
    extensions: &["rs"],
    comment: "//",
    starter: asset!("rust/starter.rs"),
    method: METHOD,
    signature: SIGNATURE,
    install: "Rust 1.85 or later (rustc)",
    interpreter: None,
    files: &[("call.rs", asset!("rust/call.rs")), ("driver.rs", asset!("rust/driver.rs"))],
    build,
};

const LINKER: &str = if cfg!(windows) {
    "Visual Studio's Build Tools, with C++"
} else if cfg!(target_os = "macos") {
    "Apple's command line tools: xcode-select --install"
} else {
    "a C compiler, such as gcc"
};
const FLAGS: [&str; 4] = ["--edition=2024", "-Copt-level=2", "-o", EXECUTABLE];
const OUR_FILES: [&str; 2] = ["call.rs", "driver.rs"];
const MISMATCHED_TYPES: &str = "E0308";

fn build(folder: &BuildFolder<'_>, source: &str) -> BuildResult<Program> {
    let WithDriver { text, unpasteable } = rust_source::for_driver(source)?;
    let mut rustc = Rustc::new(folder);
    let compiled = rustc.compile(&text, &FLAGS, &crates::ALL)?;

    if let Some(cause) = compiled.missing_linker() {
        let reason = format!("rustc cannot make a program: {cause}. Install {LINKER}");
        return Err(BuildError::Other(anyhow!(reason)));
    }
    if !compiled.succeeded {
        let syntax_error = syntax_error(&mut rustc, &compiled, source)?;
        return Err(syntax_error.unwrap_or_else(|| explain(&compiled)).into());
    }

    // A crate that LeetCode lacks may serve the file's own `main`, but not the solution.
    if compiled.crates.iter().any(|name| !crates::ON_LEETCODE.contains(&name.as_str())) {
        submission::make(&mut rustc, source, OnlineJudge::LeetCode)?;
    }
    Ok(Program { unpasteable, ..Program::new(&[folder.path(EXECUTABLE)]) })
}

/// A bracket or a string that the file leaves open runs on into the lines that the kit has added.
/// If that has happened in `compiled`, this is what rustc says of the file alone.
fn syntax_error(
    rustc: &mut Rustc<'_>,
    compiled: &Compiled,
    source: &str,
) -> BuildResult<Option<CompileError>> {
    let places = compiled.errors().filter(|error| is_of_syntax(error)).flat_map(Diagnostic::places);
    if places.map(|place| place.end).all(|end| end <= source.len()) {
        return Ok(None);
    }

    let flags = ["--edition=2024", "--crate-type=lib", "--emit=metadata"];
    let alone = rustc.compile(source, &flags, &[])?;
    if alone.succeeded {
        return Ok(None);
    }
    Ok(Some(CompileError::Code(alone.message_of(is_of_syntax))))
}

fn is_of_syntax(error: &Diagnostic) -> bool {
    error.code().is_empty()
}

/// `compiled` is the failed build with the driver.
fn explain(compiled: &Compiled) -> CompileError {
    let message = compiled.message_of(|error| !is_in_our_file(error));

    // If only the kit's files have errors, it is the call that does not fit.
    if message.is_empty()
        && let Some(error) = compiled.errors().next()
    {
        let types = "the method has other parameters, or another result, than LeetCode's";
        let cause = if error.code() == MISMATCHED_TYPES { types } else { &error.message };
        return CompileError::WrongSignature(cause.into());
    }

    let message = without_blocks(&message, points_at_our_file)
        .replace(RENAMED_MAIN, "main")
        .replace(CALL, "")
        .replace("queen_kit_driver::supplied::", "")
        .replace("supplied::Solution", "Solution");
    CompileError::Code(message)
}

fn is_in_our_file(error: &Diagnostic) -> bool {
    error.file.as_deref().is_some_and(|file| OUR_FILES.contains(&file))
}

fn points_at_our_file(line: &str) -> bool {
    let line = line.trim_start();
    let Some(place) = line.strip_prefix("::: ").or(line.strip_prefix("--> ")) else { return false };
    OUR_FILES.iter().any(|file| place.starts_with(file))
}
