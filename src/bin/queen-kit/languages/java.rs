//! Java. One run of the JVM compiles both the user's file and the driver.

use anyhow::Result;

use super::{Build, Language, METHOD, Program, write_drivers};
use crate::build_folder::BuildFolder;
use crate::embedded::problem_file;

pub const JAVA: Language = Language {
    extensions: &["java"],
    comment: "//",
    starter: problem_file!("starters/starter.java"),
    method: METHOD,
    signature: "class Solution { \
                public int minMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f) }",
    tools: &["java"],
    version_flag: "--version",
    leetcode_versions: &[("Java", "21")],
    install: "a JDK, version 11 or later (java and javac)",
    runs_source: true,
    build,
};

const FLAGS: [&str; 3] = ["-XX:-UsePerfData", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8"];
/// The compiler runs too briefly to gain from the optimising JIT.
const COMPILE: [&str; 2] = ["-XX:TieredStopAtLevel=1", "QueenCompiler.java"];
/// The nursery is small, so that garbage does not count against the memory limit.
const RUN: [&str; 7] = [
    "-Xmn32m",
    "-Xss16m",
    "-XX:MaxRAMPercentage=90",
    "-XX:MaxJavaStackTraceDepth=20",
    "-cp",
    "classes",
    "queen_kit.QueenDriver",
];

fn build(folder: &BuildFolder<'_>, java: &str, source: &str) -> Result<Build> {
    write_drivers!(folder, "QueenCompiler.java", "QueenDriver.java", "Pair.java");
    folder.write(&folder.copy, source)?;
    let step = folder.step(&[&[java], &FLAGS[..], &COMPILE].concat())?;
    if !step.succeeded {
        return Ok(Build::Failed(step.output));
    }
    Ok(Build::Done(Program::new(&[&[java], &FLAGS[..], &RUN].concat())))
}
