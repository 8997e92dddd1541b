//! Rust. The user's file is the crate, with the driver added at its end.

mod messages;

use anyhow::{Result, bail};

use super::compile_error::CompileError;
use super::language::{Build, EXECUTABLE, Language, Program};
use crate::rust_source::submission::{self, DoesNotCompile, OnlineJudge};
use crate::rust_source::{self, METHOD, SIGNATURE};
use crate::toolchain::rustc::Rustc;
use crate::toolchain::{BuildFolder, crates};

pub const RUST: Language = Language {
    extensions: &["rs"],
    comment: "//",
    starter: asset!("rust/starter.rs"),
    method: METHOD,
    signature: SIGNATURE,
    has_class: true,
    tools: &["rustc"],
    version_flag: "--version",
    leetcode_versions: &[("rustc", "1.88")],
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

fn build(folder: &BuildFolder<'_>, _rustc: &str, source: &str) -> Result<Build> {
    let file = rust_source::for_driver(source)?;
    let mut rustc = Rustc::new(folder);
    let compiled = rustc.compile(&file.text, &FLAGS, &crates::ALL)?;
    if let Some(cause) = compiled.missing_linker() {
        bail!("rustc cannot make a program: {cause}. Install {LINKER}");
    }
    if !compiled.succeeded {
        return Ok(Build::Failed(messages::explain(&mut rustc, &compiled, source)?));
    }
    // A crate that LeetCode lacks may serve the file's own `main`, but not the solution.
    if compiled.crates.iter().any(|name| !crates::ON_LEETCODE.contains(&name.as_str()))
        && let Err(error) = submission::make(&mut rustc, source, &OnlineJudge::LEETCODE)
    {
        let DoesNotCompile { cause, message } = error.downcast()?;
        return Ok(Build::Failed(CompileError::found(&cause, &message)));
    }
    let program = Program::new(&[folder.path(EXECUTABLE)]);
    Ok(Build::Done(Program { unpasteable: file.unpasteable, ..program }))
}
