//! Go. LeetCode adds the package line and the imports; here the compiler says which are missing.

use std::ops::Range;

use anyhow::{Result, anyhow};
use itertools::Itertools;

use super::code::after_comments;
use super::messages::{line_in, without_blocks};
use super::{EXECUTABLE, Language, METHOD, Program};
use crate::files::is_in_word;
use crate::toolchain::{BuildError, BuildFolder, BuildResult, CompileError, Step};

pub const GO: Language = Language {
    extensions: &["go"],
    comment: "//",
    starter: asset!("go/starter.go"),
    method: METHOD,
    signature: "func minMovesToCaptureTheQueen(a int, b int, c int, d int, e int, f int) int",
    install: "Go 1.21 or later (go)",
    interpreter: None,
    // Files are initialised in the order of their names, and the driver must come last.
    files: &[("main.go", asset!("go/main.go")), ("run.go", asset!("go/driver.go"))],
    build,
};

#[rustfmt::skip]
const PACKAGES: &[&str] = &[
    "bufio", "bytes", "cmp", "container/heap", "container/list", "container/ring", "errors", "fmt",
    "log", "maps", "math", "math/big", "math/bits", "math/rand", "os", "reflect", "regexp",
    "slices", "sort", "strconv", "strings", "sync", "time", "unicode", "unicode/utf8",
];
const GODS: &str = "github.com/emirpasic/gods";
#[rustfmt::skip]
const GODS_PACKAGES: &[&str] = &[
    "arraylist", "arrayqueue", "arraystack", "avltree", "binaryheap", "btree", "circularbuffer",
    "doublylinkedlist", "hashmap", "hashset", "linkedhashmap", "linkedhashset", "linkedlistqueue",
    "linkedliststack", "priorityqueue", "redblacktree", "singlylinkedlist", "treemap", "treeset",
];

fn build(folder: &BuildFolder<'_>, source: &str) -> BuildResult<Program> {
    let mut step = compile(folder, &with_header(source, ""), &["main.go"])?;
    let has_main = step.output.contains("main redeclared");
    let missing = missing_packages(&step.output, source);

    if step.output.contains(GODS) || GODS_PACKAGES.iter().any(|name| missing.contains(name)) {
        return Err(BuildError::Other(anyhow!(
            "it uses gods, which LeetCode supplies and the kit cannot. Run `go get {GODS}` in a module \
             of your own, add a main, and check that program: queen-kit check --batch -- COMMAND"
        )));
    }

    let imports = imports_of(&missing);
    if has_main || !imports.is_empty() {
        let our_main: &[&str] = if has_main { &[] } else { &["main.go"] };
        step = compile(folder, &with_header(source, &imports), our_main)?;
    }
    if !step.succeeded {
        return Err(explain(&step.output).into());
    }

    let mut program = Program::new(&[folder.path(EXECUTABLE)]);
    program.tidy_stderr = |stderr, _, _| without_our_frames(stderr);
    if package_name(source).is_some() {
        program.unpasteable.push("a `package` line");
    }
    if has_main {
        program.unpasteable.push("its own `main`");
    }
    Ok(program)
}

fn compile(folder: &BuildFolder<'_>, text: &str, our_main: &[&str]) -> Result<Step> {
    folder.write(&folder.copy, text)?;

    let build = ["go", "build", "-gcflags=-e", "-o", EXECUTABLE];
    let mut job = folder.build_job(&[&build, our_main, &[&folder.copy, "run.go"]].concat());
    job.set("GOPROXY", "off");
    folder.run(&job)
}

/// The source in the package `main`, with `imports` on that line, so that no line moves.
fn with_header(source: &str, imports: &str) -> String {
    match package_name(source) {
        Some(name) => format!("{}main{imports}{}", &source[..name.start], &source[name.end..]),
        // The comment gives the first line its own columns back.
        None => format!("package main{imports};/*line :1:1*/{source}"),
    }
}

/// The names that the compiler finds undefined, and that the source uses as packages.
fn missing_packages<'a>(output: &'a str, source: &str) -> Vec<&'a str> {
    let errors = output.lines().filter_map(|line| line.split_once(": undefined: "));
    let undefined = errors.map(|(_place, name)| name);
    undefined.filter(|name| source.contains(&format!("{name}."))).collect()
}

fn imports_of(names: &[&str]) -> String {
    let mut imports = String::new();
    for path in PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        if names.contains(&name) {
            imports += &format!("; import {path:?}");
        }
    }
    imports
}

fn explain(output: &str) -> CompileError {
    let users = without_blocks(output, is_about_driver);
    if users.is_empty() && output.contains("run.go:") {
        let cause = "the function has other parameters, or another result, than LeetCode's";
        return CompileError::WrongSignature(cause.into());
    }
    CompileError::Code(users)
}

fn is_about_driver(line: &str) -> bool {
    line.starts_with("# ") || (line.contains("run.go:") && line_in(line).is_none())
}

/// A frame is two lines: its function, then its place.
fn without_our_frames(stderr: &str) -> String {
    let lines = stderr.lines().collect_vec();

    let mut kept = Vec::new();
    for frame in lines.chunk_by(|_, next| next.starts_with('\t')) {
        let is_ours = frame.get(1).is_some_and(|place| place.contains("/run.go:"));
        if !is_ours {
            kept.extend_from_slice(frame);
        }
    }
    kept.join("\n")
}

/// The bytes of the name in the package clause, before which only comments may stand.
fn package_name(source: &str) -> Option<Range<usize>> {
    let from_name = after_comments(source, &GO).strip_prefix("package")?.trim_start();
    let after_name = from_name.trim_start_matches(is_in_word);
    Some(source.len() - from_name.len()..source.len() - after_name.len())
}
