//! Kotlin. The copy gets two imports, and no line of it moves.

use anyhow::Result;
use itertools::Itertools;

use super::compile_error::{CompileError, without_addition};
use super::java::jvm;
use super::language::{Build, Language, METHOD, after_comments};
use crate::text::has_word;
use crate::toolchain::build_folder::{BuildFolder, Step};

pub const KOTLIN: Language = Language {
    name: "Kotlin",
    extensions: &["kt"],
    comment: "//",
    starter: include_str!("starter.kt"),
    method: METHOD,
    signature: "class Solution { fun minMovesToCaptureTheQueen\
                (a: Int, b: Int, c: Int, d: Int, e: Int, f: Int): Int }",
    has_class: true,
    tools: &[if cfg!(windows) { "kotlinc.bat" } else { "kotlinc" }],
    version_flag: "-version",
    leetcode_versions: &[],
    install: "Kotlin 1.9 or later (kotlinc), and a JDK (java)",
    interpreter: None,
    build,
};

const IMPORTS: &str = "import kotlin.math.*; import java.util.*; ";
/// kotlinc runs too briefly to gain from the optimising JIT.
const COMPILE: [&str; 9] = [
    "-J-XX:+UseSerialGC",
    "-J-XX:-UsePerfData",
    "-J-XX:TieredStopAtLevel=1",
    "-nowarn",
    "-include-runtime",
    "-no-reflect",
    "-d",
    "driver.jar",
    "driver.kt",
];

fn build(folder: &BuildFolder<'_>, kotlinc: &str, source: &str) -> Result<Build> {
    let (package, header_end) = header(source);
    let class = package.map_or("Solution".into(), |package| format!("{package}.Solution"));
    folder.write(
        "driver.kt",
        include_str!("driver.kt").replace("import Solution", &format!("import {class}")),
    )?;
    let compile = |added: &str| -> Result<Step> {
        let (head, tail) = source.split_at(header_end);
        folder.write(&folder.copy, format!("{head}{added}{tail}"))?;
        folder.step(&[&[kotlinc], &COMPILE[..], &[&folder.copy]].concat())
    };
    let added = if package.is_some() { format!("; {IMPORTS}") } else { IMPORTS.into() };
    let step = compile(&added)?;
    // The imports hide Kotlin's own ArrayDeque, and clash with those from java.lang.Math.
    let may_clash = has_word(source, "ArrayDeque") || source.contains("Math.*");
    if !(step.succeeded || may_clash && compile("")?.succeeded) {
        return Ok(Build::Failed(explain(&step.output, &added)));
    }
    let mut program = jvm::program("java", "driver.jar", "queen_kit.DriverKt");
    // The class of the file's top-level functions is named after the copy.
    program.read_stderr =
        |stderr, _, _| jvm::without_our_frames(&stderr.replace("Queen_userKt.", ""));
    program.unpasteable.extend(package.map(|_| "a `package` line"));
    Ok(Build::Done(program))
}

/// The name of the package, and the byte at which imports may follow.
fn header(source: &str) -> (Option<&str>, usize) {
    let mut code = after_comments(source);
    while code.starts_with("@file:") {
        code = after_comments(code.split_once('\n').map_or("", |(_, rest)| rest));
    }
    let Some(rest) = code.strip_prefix("package ").map(str::trim_start) else {
        return (None, source.len() - code.len());
    };
    let length = rest.find([';', '/', '\n']).unwrap_or(rest.len());
    (Some(rest[..length].trim_end()), source.len() - rest.len() + length)
}

/// An error is three lines: its place and words, the code, and a mark under the code.
fn explain(output: &str, added: &str) -> CompileError {
    let lines: Vec<&str> = output.lines().collect();
    let errors = lines.chunk_by(|_, next| !next.contains(": error: "));
    let (ours, users): (Vec<_>, Vec<_>) =
        errors.partition(|error| error[0].starts_with("driver.kt:"));
    if users.is_empty() && !ours.is_empty() {
        return CompileError::unfit(
            "LeetCode's call to Solution().minMovesToCaptureTheQueen does not compile",
        );
    }
    CompileError::new(users.iter().map(|error| as_written(error, added)).join("\n"))
}

/// An error on the line that has the imports is moved back by their length.
fn as_written(error: &[&str], added: &str) -> String {
    let text = without_addition(&error.join("\n"), added);
    let moved = || {
        let (place, rest) = text.split_once(": error: ")?;
        let (line, column) = place.rsplit_once(':')?;
        let column = column.parse::<usize>().ok()?.checked_sub(added.len())?;
        Some(format!("{line}:{column}: error: {rest}"))
    };
    moved().filter(|_| error.iter().any(|line| line.contains(added))).unwrap_or(text)
}
