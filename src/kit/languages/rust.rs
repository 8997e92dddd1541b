//! Rust. The user's file is the crate, with the driver added at its end.

use anyhow::{Result, bail};

use super::messages::without_blocks;
use super::{EXECUTABLE, Language, Program};
use crate::rust_source::submission::{self, OnlineJudge};
use crate::rust_source::{self, CALL, METHOD, RENAMED_MAIN, SIGNATURE};
use crate::toolchain::rustc::{Compiled, Diagnostic, Rustc};
use crate::toolchain::{BuildFolder, CompileError, crates};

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

fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Program> {
    let (text, unpasteable) = rust_source::for_driver(source)?;
    let mut rustc = Rustc::new(folder);
    let compiled = rustc.compile(&text, &FLAGS, &crates::ALL)?;
    if let Some(cause) = compiled.missing_linker() {
        bail!("rustc cannot make a program: {cause}. Install {LINKER}");
    }
    if !compiled.succeeded {
        bail!(explain(&mut rustc, &compiled, source)?);
    }
    // A crate that LeetCode lacks may serve the file's own `main`, but not the solution.
    if compiled.crates.iter().any(|name| !crates::ON_LEETCODE.contains(&name.as_str())) {
        submission::make(&mut rustc, source, &OnlineJudge::LEETCODE)?;
    }
    Ok(Program { unpasteable, ..Program::new(&[folder.path(EXECUTABLE)]) })
}

const OUR_FILES: [&str; 2] = ["call.rs", "driver.rs"];

/// `compiled` is the failed build of `source` with the driver.
fn explain(rustc: &mut Rustc<'_>, compiled: &Compiled, source: &str) -> Result<CompileError> {
    // What the file leaves open runs on into the lines that the kit has added.
    let runs_on = |error: &Diagnostic| {
        error.code().is_empty() && error.places().any(|at| at.end > source.len())
    };
    if compiled.errors().any(runs_on) {
        let flags = ["--edition=2024", "--crate-type=lib", "--emit=metadata"];
        let alone = rustc.compile(source, &flags, &[])?;
        if !alone.succeeded {
            return Ok(CompileError::Code(alone.message_of(|error| error.code().is_empty())));
        }
    }
    let is_ours =
        |error: &Diagnostic| error.file.as_deref().is_some_and(|file| OUR_FILES.contains(&file));
    let message = compiled.message_of(|error| !is_ours(error));
    if message.is_empty()
        && let Some(error) = compiled.errors().next()
    {
        let types = "the method has other parameters, or another result, than LeetCode's";
        let cause = if error.code() == "E0308" { types } else { &error.message };
        return Ok(CompileError::WrongSignature(cause.into()));
    }
    let names_our_file = |line: &str| {
        let place =
            line.trim_start().strip_prefix("::: ").or(line.trim_start().strip_prefix("--> "));
        place.is_some_and(|place| OUR_FILES.iter().any(|file| place.starts_with(file)))
    };
    let message = without_blocks(&message, names_our_file)
        .replace(RENAMED_MAIN, "main")
        .replace(CALL, "")
        .replace("queen_kit_driver::supplied::", "")
        .replace("supplied::Solution", "Solution");
    Ok(CompileError::Code(message))
}
