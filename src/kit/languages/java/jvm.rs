//! Running a driver on the Java virtual machine.

use std::ffi::OsStr;

use itertools::Itertools;

use crate::languages::language::Program;
use crate::languages::stderr::Stderr;

/// The machine's own warnings would bury the user's error, and Windows would print in its code
/// page. Java 19 renamed the last two.
pub const OUTPUT: [&str; 6] = [
    "-XX:-PrintWarnings",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Dsun.stdout.encoding=UTF-8",
    "-Dsun.stderr.encoding=UTF-8",
];
/// The nursery is small, so that garbage does not count against the memory limit. Older
/// machines refuse a percentage that is a whole number.
const RUN: [&str; 6] = [
    "-XX:-UsePerfData",
    "-XX:+UseSerialGC",
    "-Xmn32m",
    "-Xss16m",
    "-XX:MaxRAMPercentage=90.0",
    "-XX:MaxJavaStackTraceDepth=20",
];

pub fn program(java: &OsStr, class_path: &str, main: &str) -> Program {
    let options = [&OUTPUT[..], &RUN, &["-cp", class_path, main]].concat();
    let command = [java].into_iter().chain(options.into_iter().map(OsStr::new)).collect_vec();
    Program { read_stderr: |stderr, _, _| without_our_frames(stderr), ..Program::new(&command) }
}

/// Those are in the package `queen_kit` or the class `QueenCall`, or load or call the user's class.
pub fn without_our_frames(stderr: &str) -> Stderr {
    let is_ours = |line: &&str| {
        let frame = line.strip_prefix("\tat ").unwrap_or_default();
        let starts = ["queen_kit.", "QueenCall.", "java.base/java.lang.Class.forName"];
        starts.iter().any(|start| frame.starts_with(start))
            || frame.starts_with("java.base/") && frame.contains(".reflect.")
    };
    Stderr::new(stderr.lines().filter(|line| !is_ours(line)).join("\n"))
}
