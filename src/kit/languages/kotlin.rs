//! Kotlin. The copy gets imports only if it needs them, and no line of it moves.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::Result;

use super::code::after_comments;
use super::messages::without_addition;
use super::{Language, METHOD, Program, java};
use crate::files::has_word;
use crate::toolchain::{BuildError, BuildFolder, BuildResult, COPY_STEM};

pub const KOTLIN: Language = Language {
    extensions: &["kt"],
    comment: "//",
    starter: asset!("kotlin/starter.kt"),
    method: METHOD,
    signature: "class Solution { fun minMovesToCaptureTheQueen\
                (a: Int, b: Int, c: Int, d: Int, e: Int, f: Int): Int }",
    install: "Kotlin 1.9 or later (kotlinc), and a JDK (java)",
    interpreter: None,
    files: &[("driver.kt", asset!("kotlin/driver.kt")), ("search.kt", asset!("kotlin/search.kt"))],
    build,
};

const COMPILERS: &[&str] =
    if cfg!(windows) { &["kotlinc.bat", "kotlinc.cmd"] } else { &["kotlinc"] };
/// kotlinc runs too briefly to gain from the optimising JIT.
const COMPILE: &[&str] = &[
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

fn build(folder: &BuildFolder<'_>, source: &str) -> BuildResult<Program> {
    let header = Header::of(source);
    write_call(folder, header.package)?;

    let java = find_java();
    let kotlinc = kotlinc_for(folder, &java)?;
    let compile = |caller: &str| {
        let files = [caller.into(), folder.copy.clone()];
        folder.step(&[&kotlinc[..], &files].concat())
    };

    let mut failures = Vec::new();
    for imports in imports_to_try(source) {
        let is_on_package_line = header.package.is_some() && !imports.is_empty();
        let added = if is_on_package_line { format!("; {imports}") } else { imports };
        let (head, tail) = source.split_at(header.end);
        folder.write(&folder.copy, format!("{head}{added}{tail}"))?;

        let mut main = "queen_kit.CallKt";
        let mut step = compile("call.kt")?;
        // The search by reflection is for a file that is fine, but has no class Solution to call.
        if !step.succeeded && users_errors(&step.output, &added).is_empty() {
            main = "queen_kit.search.SearchKt";
            step = compile("search.kt")?;
        }
        if step.succeeded {
            return Ok(program(&java, main, &header));
        }

        let errors = users_errors(&step.output, &added);
        if errors.is_empty() {
            return Err(BuildError::in_code(step.output));
        }
        failures.push(errors);
    }

    let fewest = failures.into_iter().min_by_key(Vec::len).unwrap_or_default();
    Err(BuildError::in_code(fewest.join("\n")))
}

fn write_call(folder: &BuildFolder<'_>, package: Option<&str>) -> Result<()> {
    let mut call = asset!("kotlin/call.kt").to_owned();
    if let Some(package) = package {
        call = call.replace("import Solution", &format!("import {package}.Solution"));
    }
    folder.write("call.kt", call)
}

/// The compiler's command, for the JDK that will run the classes. Those that are built against one
/// JDK's library may not run on another's.
fn kotlinc_for(folder: &BuildFolder<'_>, java: &OsStr) -> Result<Vec<String>> {
    let mut command = vec![folder.find_tool(COMPILERS)];
    command.extend(COMPILE);

    let settings =
        folder.step(&[java, "-XshowSettings:properties".as_ref(), "-version".as_ref()])?;
    let home = settings.output.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    if let Some(home) = home {
        command.extend(["-jdk-home", home]);
    }
    Ok(command.into_iter().map(String::from).collect())
}

fn program(java: &OsStr, main: &str, header: &Header<'_>) -> Program {
    let mut program = java::program(java, "../../driver.jar", main);
    // The class of the file's top-level functions is named after the copy.
    program.tidy_stderr =
        |stderr, _, _| java::without_our_frames(&stderr.replace("Queen_userKt.", ""));

    if header.package.is_some() {
        program.unpasteable.push("a `package` line");
    }
    program
}

/// First none. Then what solutions on LeetCode leave out, with Kotlin's own `ArrayDeque`, and last
/// with Java's, which has `offer` and `poll` but refuses null.
fn imports_to_try(source: &str) -> Vec<String> {
    // The functions of java.lang.Math would clash with Kotlin's.
    let math = if source.contains("Math.*") { "" } else { "import kotlin.math.*; " };
    let usual = format!("{math}import java.util.*; ");

    let mut choices = vec![String::new()];
    let has_chosen_deque = source.contains("java.util.*") || source.contains(".ArrayDeque");
    if has_word(source, "ArrayDeque") && !has_chosen_deque {
        choices.push(format!("{usual}import kotlin.collections.ArrayDeque; "));
    }
    choices.push(usual);
    choices
}

/// The one that kotlinc's script runs, unless a wrapper around it chooses another.
fn find_java() -> OsString {
    if cfg!(unix)
        && let Some(java) = variable("JAVACMD")
    {
        return java;
    }

    if let Some(home) = variable("JAVA_HOME") {
        let java = Path::new(&home).join("bin").join(format!("java{}", env::consts::EXE_SUFFIX));
        if java.is_file() {
            return java.into();
        }
    }
    "java".into()
}

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

/// An error is three lines: its place and words, the code, and a mark under the code.
fn users_errors(output: &str, added: &str) -> Vec<String> {
    let lines: Vec<&str> = output.lines().collect();
    let errors = lines.chunk_by(|_, next| !next.contains(": error: "));
    let users = errors.filter(|error| error[0].starts_with(COPY_STEM));
    users.map(|error| without_addition(&error.join("\n"), added)).collect()
}

/// What stands above a file's imports.
struct Header<'a> {
    package: Option<&'a str>,
    /// The byte at which imports may follow.
    end: usize,
}

impl<'a> Header<'a> {
    fn of(source: &'a str) -> Self {
        let mut code = after_comments(source, &KOTLIN);
        while code.starts_with("@file:") {
            code = after_annotation(code);
        }

        let Some(from_name) = code.strip_prefix("package ").map(str::trim_start) else {
            return Self { package: None, end: source.len() - code.len() };
        };
        let length = from_name.find([';', '/', '\n']).unwrap_or(from_name.len());
        let package = Some(from_name[..length].trim_end());
        Self { package, end: source.len() - from_name.len() + length }
    }
}

/// A file's annotation goes on until a line starts with a word or another annotation.
fn after_annotation(code: &str) -> &str {
    let mut later_lines = code.match_indices('\n').map(|(at, _)| &code[at + 1..]);
    let rest = later_lines.find(|rest| rest.starts_with(|c: char| c.is_alphabetic() || c == '@'));
    rest.unwrap_or_default()
}
