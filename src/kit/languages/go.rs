//! Go. LeetCode adds the package line and the imports; here the compiler says which are missing.

use std::ops::Range;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::messages::{line_in, without_blocks};
use super::{EXECUTABLE, Language, METHOD, Program, after_comments};
use crate::toolchain::{BuildFolder, CompileError, Step};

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

const PACKAGES: &str = "bufio bytes cmp container/heap container/list container/ring errors fmt \
    log maps math math/big math/bits math/rand os reflect regexp slices sort strconv strings sync \
    time unicode unicode/utf8";
const GODS: &str = "github.com/emirpasic/gods";
const GODS_PACKAGES: &str = "arraylist arrayqueue arraystack avltree binaryheap btree \
    circularbuffer doublylinkedlist hashmap hashset linkedhashmap linkedhashset linkedlistqueue \
    linkedliststack priorityqueue redblacktree singlylinkedlist treemap treeset";

fn build(folder: &BuildFolder<'_>, source: &str) -> Result<Program> {
    let package = package_name(source);
    let around = |name: Range<usize>| (&source[..name.start], &source[name.end..]);
    let (head, tail) = package.clone().map_or(("package ", source), around);
    let compile = |imports: &str, main: &[&str]| -> Result<Step> {
        // The comment gives the first line its own columns back.
        let end_of_line = if package.is_some() { "" } else { ";/*line :1:1*/" };
        folder.write(&folder.copy, format!("{head}main{imports}{end_of_line}{tail}"))?;
        let build = ["go", "build", "-gcflags=-e", "-o", EXECUTABLE];
        let mut job = folder.build_job(&[&build, main, &[&folder.copy, "run.go"]].concat());
        job.set("GOPROXY", "off");
        folder.run(&job)
    };

    let mut step = compile("", &["main.go"])?;
    let has_main = step.output.contains("main redeclared");
    let undefined =
        step.output.lines().flat_map(|line| line.split_once(": undefined: ")).map(|pair| pair.1);
    let packages = undefined.filter(|name| source.contains(&format!("{name}."))).collect_vec();
    ensure!(
        !step.output.contains(GODS)
            && !GODS_PACKAGES.split(' ').any(|name| packages.contains(&name)),
        "it uses gods, which LeetCode supplies and the kit cannot. Run `go get {GODS}` in a module \
         of your own, add a main, and check that program: queen-kit check --batch -- COMMAND"
    );
    let is_wanted =
        |path: &&str| path.rsplit('/').next().is_some_and(|name| packages.contains(&name));
    let imports =
        PACKAGES.split(' ').filter(is_wanted).map(|path| format!("; import {path:?}")).join("");
    if has_main || !imports.is_empty() {
        step = compile(&imports, if has_main { &[] } else { &["main.go"] })?;
    }
    ensure!(step.succeeded, explain(&step.output));
    let mut program = Program::new(&[folder.path(EXECUTABLE)]);
    program.tidy_stderr = |stderr, _, _| without_our_frames(stderr);
    program.unpasteable.extend(package.is_some().then_some("a `package` line"));
    program.unpasteable.extend(has_main.then_some("its own `main`"));
    Ok(program)
}

fn explain(output: &str) -> CompileError {
    let is_ours =
        |line: &str| line.starts_with("# ") || line.contains("run.go:") && line_in(line).is_none();
    match without_blocks(output, is_ours) {
        users if users.is_empty() && output.contains("run.go:") => CompileError::WrongSignature(
            "the function has other parameters, or another result, than LeetCode's".into(),
        ),
        users => CompileError::Code(users),
    }
}

/// A frame is two lines: its function, then its place.
fn without_our_frames(stderr: &str) -> String {
    let lines = stderr.lines().collect_vec();
    let frames = lines.chunk_by(|_, next| next.starts_with('\t'));
    let is_ours = |frame: &&[&str]| frame.get(1).is_some_and(|place| place.contains("/run.go:"));
    frames.filter(|frame| !is_ours(frame)).flatten().join("\n")
}

/// The bytes of the name in the package clause, before which only comments may stand.
fn package_name(source: &str) -> Option<Range<usize>> {
    let name = after_comments(source).strip_prefix("package")?.trim_start();
    let length = name.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(name.len());
    let start = source.len() - name.len();
    Some(start..start + length)
}
