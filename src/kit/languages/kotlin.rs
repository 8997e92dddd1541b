//! Kotlin. The copy gets imports only if it needs them, and no line of it moves.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::messages::without_addition;
use super::{Language, METHOD, Program, after_comments, java};
use crate::files::has_word;
use crate::toolchain::{BuildFolder, COPY_STEM, CompileError};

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
const COMPILE: &str = "-J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -nowarn \
    -include-runtime -no-reflect -d driver.jar driver.kt";

fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Program> {
    let kotlinc = folder.find_tool(COMPILERS);
    let (package, header_end) = header(source);
    let class = package.map_or("Solution".into(), |package| format!("{package}.Solution"));
    let call = asset!("kotlin/call.kt").replace("import Solution", &format!("import {class}"));
    folder.write("call.kt", call)?;
    // Classes that are built against one JDK's library may not run on another's.
    let java = find_java();
    let settings =
        folder.step(&[java.clone(), "-XshowSettings:properties".into(), "-version".into()])?.output;
    let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    let mut words = Vec::from_iter([kotlinc].into_iter().chain(COMPILE.split(' ')));
    words.extend(home.into_iter().flat_map(|home| ["-jdk-home", home]));
    let compile = |caller: &str| folder.step(&[&words[..], &[caller, &folder.copy]].concat());

    let mut failures = Vec::new();
    for imports in imports_to_try(source) {
        let is_on_package_line = package.is_some() && !imports.is_empty();
        let added = if is_on_package_line { format!("; {imports}") } else { imports };
        let (head, tail) = source.split_at(header_end);
        folder.write(&folder.copy, format!("{head}{added}{tail}"))?;
        let (mut step, mut main) = (compile("call.kt")?, "queen_kit.CallKt");
        // The search by reflection is for a file that is fine, but has no class Solution to call.
        if !step.succeeded && users_errors(&step.output, &added).is_empty() {
            (step, main) = (compile("search.kt")?, "queen_kit.search.SearchKt");
        }
        if step.succeeded {
            let mut program = java::program(&java, "../driver.jar", main);
            // The class of the file's top-level functions is named after the copy.
            program.tidy_stderr =
                |stderr, _, _| java::without_our_frames(&stderr.replace("Queen_userKt.", ""));
            program.unpasteable.extend(package.map(|_| "a `package` line"));
            return Ok(program);
        }
        let errors = users_errors(&step.output, &added);
        ensure!(!errors.is_empty(), CompileError::Code(step.output));
        failures.push(errors);
    }
    let fewest = failures.into_iter().min_by_key(Vec::len).unwrap_or_default();
    bail!(CompileError::Code(fewest.join("\n")))
}

/// First none. Then what solutions on LeetCode leave out, with Kotlin's own `ArrayDeque`, and last
/// with Java's, which has `offer` and `poll` but refuses null.
fn imports_to_try(source: &str) -> Vec<String> {
    // The functions of java.lang.Math would clash with Kotlin's.
    let math = if source.contains("Math.*") { "" } else { "import kotlin.math.*; " };
    let usual = format!("{math}import java.util.*; ");
    let has_chosen = ["java.util.*", ".ArrayDeque"].iter().any(|name| source.contains(name));
    let with_kotlins_deque = (has_word(source, "ArrayDeque") && !has_chosen)
        .then(|| format!("{usual}import kotlin.collections.ArrayDeque; "));
    [String::new()].into_iter().chain(with_kotlins_deque).chain([usual]).collect()
}

/// The one that kotlinc's script runs, unless a wrapper around it chooses another.
fn find_java() -> OsString {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    let name = format!("java{}", env::consts::EXE_SUFFIX);
    let in_home = variable("JAVA_HOME").map(|home| Path::new(&home).join("bin").join(name));
    let named = variable("JAVACMD").filter(|_| cfg!(unix));
    named.or(in_home.filter(|java| java.is_file()).map(OsString::from)).unwrap_or("java".into())
}

/// An error is three lines: its place and words, the code, and a mark under the code.
fn users_errors(output: &str, added: &str) -> Vec<String> {
    let lines: Vec<&str> = output.lines().collect();
    let errors = lines.chunk_by(|_, next| !next.contains(": error: "));
    let users = errors.filter(|error| error[0].starts_with(COPY_STEM));
    users.map(|error| without_addition(&error.join("\n"), added)).collect()
}

/// The name of the package, and the byte at which imports may follow.
fn header(source: &str) -> (Option<&str>, usize) {
    let mut code = after_comments(source);
    // Such an annotation goes on until a line starts with a word or another annotation.
    while code.starts_with("@file:") {
        let mut next_lines = code.match_indices('\n').map(|(at, _)| &code[at + 1..]);
        let starts_anew = |rest: &&str| rest.starts_with(|c: char| c.is_alphabetic() || c == '@');
        code = next_lines.find(starts_anew).unwrap_or_default();
    }
    let Some(rest) = code.strip_prefix("package ").map(str::trim_start) else {
        return (None, source.len() - code.len());
    };
    let length = rest.find([';', '/', '\n']).unwrap_or(rest.len());
    (Some(rest[..length].trim_end()), source.len() - rest.len() + length)
}
