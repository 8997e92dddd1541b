//! Java, and the machine that Kotlin runs on too. The copy gets LeetCode's imports, and no line of
//! it moves.

use std::ffi::OsStr;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::code::after_comments;
use super::messages::without_addition;
use super::{Language, METHOD, Program};
use crate::files::words;
use crate::toolchain::{BuildError, BuildFolder, BuildResult, Step};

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

#[rustfmt::skip]
const IMPORTS: &[&str] = &[
    "java.util.*", "java.util.function.*", "java.util.stream.*", "java.util.concurrent.*",
    "java.util.concurrent.atomic.*", "java.util.concurrent.locks.*", "javafx.util.*",
    "java.text.DecimalFormat", "java.io.FileWriter", "java.io.PrintWriter", "java.io.Reader",
    "java.io.BufferedReader", "java.io.InputStreamReader", "java.io.StreamTokenizer",
    "java.io.IOException",
];

/// javac runs too briefly to gain from the optimising JIT.
#[rustfmt::skip]
const COMPILE: &[&str] = &[
    "javac", "-J-XX:-UsePerfData", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1",
    "-J-Duser.language=en", "-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp", "classes", "-d",
    "classes", "QueenDriver.java", "Pair.java",
];

/// The version of LeetCode's JDK.
const LEETCODES_JDK: u32 = 21;
/// The methods that it has and an older one may lack, and the types that have them.
#[rustfmt::skip]
const NEWER_METHODS: &[(&[&str], &[&str])] = &[
    (
        &["getFirst", "getLast", "addFirst", "addLast", "removeFirst", "removeLast", "reversed"],
        &["List", "ArrayList", "LinkedList", "Stack", "Vector", "Deque", "ArrayDeque", "TreeSet",
          "LinkedHashSet"],
    ),
    (&["clamp"], &["Math"]),
    (&["repeat"], &["StringBuilder"]),
    (&["toList"], &["Stream"]),
];

fn build(folder: &BuildFolder<'_>, source: &str) -> BuildResult<Program> {
    let imports = imports_for(source);
    let mut text = with_imports(source, &imports);
    let mut step = compile(folder, &text, "QueenCall.java")?;

    // A public class may have any name, though javac wants it to be the file's.
    let publics = step.output.lines().flat_map(|error| misnamed_public(error, &text)).collect_vec();
    if !publics.is_empty() {
        for start in publics {
            text.replace_range(start..start + "public".len(), "      ");
        }
        step = compile(folder, &text, "QueenCall.java")?;
    }

    // The search by reflection is only for untidy files, as it is slow to compile and to start.
    let mut main = "QueenCall";
    if !step.succeeded && step.output.contains("QueenCall") {
        main = "queen_kit.QueenSearch";
        step = compile(folder, &text, "QueenSearch.java")?;
    }

    if !step.succeeded {
        ensure_jdk_is_not_the_cause(folder, &step.output)?;
        return Err(BuildError::in_code(without_addition(&step.output, &imports)));
    }
    Ok(program("java".as_ref(), "../../classes", main))
}

/// Fails if each error is about something that LeetCode's JDK has and this one lacks.
fn ensure_jdk_is_not_the_cause(folder: &BuildFolder<'_>, output: &str) -> Result<()> {
    let features: Option<Vec<_>> = output.split(": error: ").skip(1).map(newer_feature).collect();
    let Some([feature, ..]) = features.as_deref() else { return Ok(()) };

    let said = folder.step(&["javac", "-version"])?.output;
    match words(&said).find_map(|word| word.parse().ok()) {
        Some(version @ ..LEETCODES_JDK) => bail!(
            "it uses {feature}, which JDK {version} lacks. Install JDK {LEETCODES_JDK} or later"
        ),
        _ => Ok(()),
    }
}

fn newer_feature(error: &str) -> Option<&str> {
    if error.starts_with("patterns in switch statements are a preview feature") {
        return Some("a pattern in a switch");
    }

    // Such as `symbol: method getLast()`, and then `location: interface List<T>`.
    let field = |name: &str| error.lines().find_map(|line| line.trim().strip_prefix(name));
    let (method, _) = field("symbol:")?.trim().strip_prefix("method ")?.split_once('(')?;
    let owner = words(field("location:")?.split('<').next()?).last()?;

    let (_, owners) = NEWER_METHODS.iter().find(|(methods, _)| methods.contains(&method))?;
    if owners.contains(&owner) { Some(method) } else { None }
}

/// `caller` is the file that calls the user's method.
fn compile(folder: &BuildFolder<'_>, text: &str, caller: &str) -> Result<Step> {
    folder.write(&folder.copy, text)?;

    let mut job = folder.build_job(&[COMPILE, &[caller, &folder.copy]].concat());
    job.command.extend(OUTPUT.iter().map(|flag| format!("-J{flag}").into()));
    folder.run(&job)
}

/// The imports go after the package line, if there is one.
fn with_imports(source: &str, imports: &str) -> String {
    let code = after_comments(source, &JAVA);
    let mut end_of_package = 0;
    if code.starts_with("package")
        && let Some((_, rest)) = code.split_once(';')
    {
        end_of_package = source.len() - rest.len();
    }

    let (head, tail) = source.split_at(end_of_package);
    format!("{head}{imports}{tail}")
}

/// Without those whose name the file declares or imports itself.
fn imports_for(source: &str) -> String {
    let mut imports = String::new();
    for path in IMPORTS {
        let name = path.rsplit('.').next().unwrap_or(path);
        if name == "*" || !is_taken(name, source) {
            imports += &format!("import {path}; ");
        }
    }
    imports
}

fn is_taken(name: &str, source: &str) -> bool {
    let mut pairs = words(source).filter(|word| !word.is_empty()).tuple_windows();
    let is_declared = pairs.any(|(keyword, next)| {
        next == name && matches!(keyword, "class" | "interface" | "enum" | "record")
    });

    is_declared || source.contains(&format!(".{name};"))
}

/// Where the word `public` starts, for an error such as `FILE:3: error: class A is public, …`.
fn misnamed_public(error: &str, text: &str) -> Option<usize> {
    let (subject, _) = error.split_once(" is public, should be")?;
    let (place, class) = subject.split_once(": error: ")?;
    let number: usize = place.rsplit(':').next()?.parse().ok()?;

    let start_of_line: usize = text.split_inclusive('\n').take(number - 1).map(str::len).sum();
    let line = text[start_of_line..].lines().next()?;
    let start_of_class = start_of_line + line.find(class).unwrap_or(line.len());
    text[..start_of_class].rfind("public")
}

/// The machine's own warnings would bury the user's error, and Windows would print in its code
/// page. Java 19 renamed the last two.
const OUTPUT: &[&str] = &[
    "-XX:-PrintWarnings",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Dsun.stdout.encoding=UTF-8",
    "-Dsun.stderr.encoding=UTF-8",
];
/// The nursery is small, so that garbage does not count against the memory limit. Older
/// machines refuse a percentage that is a whole number. The machine ignores `TMPDIR`.
const RUN: &[&str] = &[
    "-XX:-UsePerfData",
    "-XX:+UseSerialGC",
    "-Xmn32m",
    "-Xss16m",
    "-XX:MaxRAMPercentage=90.0",
    "-XX:MaxJavaStackTraceDepth=20",
    "-Djava.io.tmpdir=.",
];

pub fn program(java: &OsStr, class_path: &str, main: &str) -> Program {
    let mut command = vec![java];
    command.extend([OUTPUT, RUN, &["-cp", class_path, main]].concat().into_iter().map(OsStr::new));
    Program { tidy_stderr: |stderr, _, _| without_our_frames(stderr), ..Program::new(&command) }
}

pub fn without_our_frames(stderr: &str) -> String {
    stderr.lines().filter(|line| !is_our_frame(line)).join("\n")
}

/// Those are in the package `queen_kit` or the class `QueenCall`, or load or call the user's class.
fn is_our_frame(line: &str) -> bool {
    let Some(frame) = line.strip_prefix("\tat ") else { return false };

    let is_reflection = frame.starts_with("java.base/") && frame.contains(".reflect.");
    let starts = ["queen_kit.", "QueenCall.", "java.base/java.lang.Class.forName"];
    is_reflection || starts.iter().any(|start| frame.starts_with(start))
}
