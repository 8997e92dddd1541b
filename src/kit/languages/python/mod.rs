//! Python. The driver compiles the file as it loads it.

use anyhow::Result;

use super::language::{Build, Language, METHOD, Program};
use crate::toolchain::BuildFolder;

pub const PYTHON: Language = Language {
    extensions: &["py", "py3"],
    comment: "#",
    starter: asset!("python/starter.py"),
    method: METHOD,
    signature: "class Solution: def minMovesToCaptureTheQueen(self, a, b, c, d, e, f)",
    has_class: true,
    tools: TOOLS,
    version_flag: "--version",
    leetcode_versions: &[("Python", "3.14")],
    install: "Python 3.9 or later",
    interpreter: Some(TOOLS[0]),
    files: &[
        ("driver.py", asset!("python/driver.py")),
        ("queen_top_level.py", asset!("python/queen_top_level.py")),
    ],
    build,
};

const TOOLS: &[&str] = if cfg!(windows) { &["python", "py", "python3"] } else { &["python3"] };
const PYTHON_2: &str =
    "This is LeetCode's Python 2 starter, and the kit ran Python 3, where / differs.";

fn build(folder: &BuildFolder<'_>, python: &str, source: &str) -> Result<Build> {
    folder.write(&folder.copy, source)?;
    let program = Program::new(&[python, "-B", "-Xutf8", "../driver.py"]);
    // The driver imports the file beside it.
    let environment = vec![("PYTHONSAFEPATH".into(), "".into())];
    let is_python_2 = |line: &str| line.replace(' ', "").starts_with("classSolution(object)");
    let warning = source.lines().any(is_python_2).then_some(PYTHON_2);
    Ok(Build::Done(Program {
        environment,
        unbuffered: Some("PYTHONUNBUFFERED"),
        warning,
        ..program
    }))
}
