//! Java, and the machine that Kotlin runs on too. The copy gets LeetCode's imports, and no line of
//! it moves.

use std::ffi::OsStr;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::messages::without_addition;
use super::{Language, METHOD, Program, after_comments};
use crate::files::words;
use crate::toolchain::{BuildFolder, CompileError};

pub const JAVA: Language = Language {
    extensions: &["java"],
    comment: "//",
    starter: asset!("java/starter.java"),
    method: METHOD,
    signature: "class Solution { \
                public int minMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f) }",
    install: "a JDK, version 11 or later (java and javac)",
    interpreter: Some("java"),
    files: &[
        ("QueenDriver.java", asset!("java/QueenDriver.java")),
        ("QueenCall.java", asset!("java/QueenCall.java")),
        ("QueenSearch.java", asset!("java/QueenSearch.java")),
        ("Pair.java", asset!("java/Pair.java")),
    ],
    build,
};

const IMPORTS: &str = "java.util.* java.util.function.* java.util.stream.* java.util.concurrent.* \
    java.util.concurrent.atomic.* java.util.concurrent.locks.* javafx.util.* \
    java.text.DecimalFormat java.io.FileWriter java.io.PrintWriter java.io.Reader \
    java.io.BufferedReader java.io.InputStreamReader java.io.StreamTokenizer java.io.IOException";

/// javac runs too briefly to gain from the optimising JIT.
const COMPILE: &str = "javac -J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 \
    -J-Duser.language=en -encoding UTF-8 -nowarn -proc:none -cp classes -d classes \
    QueenDriver.java Pair.java";

fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Program> {
    let compile = |text: &str, caller: &str| {
        folder.write(&folder.copy, text)?;
        let words = COMPILE.split(' ').chain([caller, &folder.copy]).map(String::from);
        folder.step(&words.chain(OUTPUT.split(' ').map(|flag| format!("-J{flag}"))).collect_vec())
    };
    let imports = imports_for(source);
    let mut text = with_imports(source, &imports);
    let mut step = compile(&text, "QueenCall.java")?;
    // A public class may have any name, though javac wants it to be the file's.
    let publics = step.output.lines().flat_map(|error| misnamed_public(error, &text)).collect_vec();
    if !publics.is_empty() {
        for start in publics {
            text.replace_range(start..start + "public".len(), "      ");
        }
        step = compile(&text, "QueenCall.java")?;
    }
    // The search by reflection is only for untidy files, as it is slow to compile and to start.
    let mut main = "QueenCall";
    if !step.succeeded && step.output.contains("QueenCall") {
        main = "queen_kit.QueenSearch";
        step = compile(&text, "QueenSearch.java")?;
    }
    ensure!(step.succeeded, CompileError::Code(without_addition(&step.output, &imports)));
    Ok(program("java".as_ref(), "../classes", main))
}

/// The imports go after the package line, if there is one.
fn with_imports(source: &str, imports: &str) -> String {
    let code = after_comments(source);
    let package = code.find(';').filter(|_| code.starts_with("package"));
    let (head, tail) =
        source.split_at(package.map_or(0, |end| source.len() - code.len() + end + 1));
    format!("{head}{imports}{tail}")
}

/// Without those whose name the file declares or imports itself.
fn imports_for(source: &str) -> String {
    let is_taken = |name: &str| {
        let mut pairs = words(source).filter(|word| !word.is_empty()).tuple_windows();
        let declares = |(keyword, next): (&str, &str)| {
            next == name && matches!(keyword, "class" | "interface" | "enum" | "record")
        };
        pairs.any(declares) || source.contains(&format!(".{name};"))
    };
    let is_wanted =
        |path: &&str| path.ends_with('*') || !path.rsplit('.').next().is_some_and(is_taken);
    IMPORTS.split(' ').filter(is_wanted).map(|path| format!("import {path}; ")).collect()
}

/// Where the word `public` starts, for an error such as `FILE:3: error: class A is public, …`.
fn misnamed_public(error: &str, text: &str) -> Option<usize> {
    let (place, class) = error.split_once(" is public, should be")?.0.split_once(": error: ")?;
    let number: usize = place.rsplit(':').next()?.parse().ok()?;
    let start: usize = text.split_inclusive('\n').take(number - 1).map(str::len).sum();
    let line = text[start..].lines().next()?;
    text[..start + line.find(class).unwrap_or(line.len())].rfind("public")
}

/// The machine's own warnings would bury the user's error, and Windows would print in its code
/// page. Java 19 renamed the last two.
const OUTPUT: &str = "-XX:-PrintWarnings -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 \
    -Dstderr.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8 -Dsun.stderr.encoding=UTF-8";
/// The nursery is small, so that garbage does not count against the memory limit. Older
/// machines refuse a percentage that is a whole number. The machine ignores `TMPDIR`.
const RUN: &str = "-XX:-UsePerfData -XX:+UseSerialGC -Xmn32m -Xss16m -XX:MaxRAMPercentage=90.0 \
    -XX:MaxJavaStackTraceDepth=20 -Djava.io.tmpdir=.";

pub fn program(java: &OsStr, class_path: &str, main: &str) -> Program {
    let options = OUTPUT.split(' ').chain(RUN.split(' ')).chain(["-cp", class_path, main]);
    let command = [java].into_iter().chain(options.map(OsStr::new)).collect_vec();
    Program { tidy_stderr: |stderr, _, _| without_our_frames(stderr), ..Program::new(&command) }
}

/// Those are in the package `queen_kit` or the class `QueenCall`, or load or call the user's class.
pub fn without_our_frames(stderr: &str) -> String {
    let is_ours = |line: &&str| {
        let frame = line.strip_prefix("\tat ").unwrap_or_default();
        let starts = ["queen_kit.", "QueenCall.", "java.base/java.lang.Class.forName"];
        starts.iter().any(|start| frame.starts_with(start))
            || frame.starts_with("java.base/") && frame.contains(".reflect.")
    };
    stderr.lines().filter(|line| !is_ours(line)).join("\n")
}
