//! TypeScript. tsc checks it with LeetCode's options, and JavaScript's driver runs what comes out.

use anyhow::{Context, Result};

use super::compile_error::CompileError;
use super::javascript;
use super::language::{Build, Language, METHOD, Program};
use super::stderr::Stderr;
use crate::files::has_word;
use crate::toolchain::BuildFolder;

pub const TYPESCRIPT: Language = Language {
    extensions: &["ts", "cts", "mts"],
    comment: "//",
    starter: asset!("typescript/starter.ts"),
    method: METHOD,
    signature: "function minMovesToCaptureTheQueen\
                (a: number, b: number, c: number, d: number, e: number, f: number): number",
    has_class: false,
    tools: &[if cfg!(windows) { "tsc.cmd" } else { "tsc" }],
    version_flag: "--version",
    leetcode_versions: &[("TypeScript", "5.7")],
    install: "Node.js 18 or later, and TypeScript 5 or later (npm install --global typescript)",
    interpreter: None,
    files: &[
        ("tsconfig.json", asset!("typescript/tsconfig.json")),
        ("globals.d.ts", asset!("typescript/globals.d.ts")),
        ("source_lines.cjs", asset!("typescript/source_lines.cjs")),
        ("driver.cjs", asset!("javascript/driver.cjs")),
    ],
    build,
};

fn build(folder: &BuildFolder<'_>, tsc: &str, source: &str) -> Result<Build> {
    folder.write(&folder.copy, source)?;
    let step = folder.step(&[tsc, "--project", "."])?;
    // On LeetCode the file is a script, where `interface Array<T>` adds to the library's own.
    let as_script = || folder.step(&[tsc, "--project", ".", "--moduleDetection", "legacy"]);
    if !(step.succeeded || has_word(source, "interface") && as_script()?.succeeded) {
        return Ok(Build::Failed(CompileError::new(step.output)));
    }
    let script = folder.read("queen_user.js").context("tsc wrote no JavaScript")?;
    folder.write("queen_user.js", script + "\n" + asset!("typescript/exported.js"))?;
    Ok(Build::Done(Program { read_stderr, ..javascript::driver("node") }))
}

/// A stack trace names lines of the JavaScript, so they are mapped back.
fn read_stderr(stderr: &str, folder: &BuildFolder<'_>, _source: &str) -> Stderr {
    let mapped =
        folder.write("trace", stderr).and_then(|()| folder.step(&["node", "source_lines.cjs"]));
    Stderr::new(mapped.ok().filter(|step| step.succeeded).map_or(stderr.into(), |step| step.output))
}
