//! Python. The driver compiles the file as it loads it.

use anyhow::Result;

use super::{Language, METHOD, Program};
use crate::toolchain::BuildFolder;

pub const PYTHON: Language = Language {
    extensions: &["py", "py3"],
    comment: "#",
    starter: asset!("python/starter.py"),
    method: METHOD,
    signature: "class Solution: def minMovesToCaptureTheQueen(self, a, b, c, d, e, f)",
    tools: TOOLS,
    install: "Python 3.9 or later",
    interpreter: Some(TOOLS[0]),
    files: &[("driver.py", asset!("python/driver.py"))],
    build,
};

const TOOLS: &[&str] = if cfg!(windows) { &["python", "py", "python3"] } else { &["python3"] };
const PYTHON_2: &str =
    "this is LeetCode's Python 2 starter, and the kit ran Python 3, where / differs";

fn build(folder: &BuildFolder<'_>, python: &str, source: &str) -> Result<Program> {
    folder.write(&folder.copy, source)?;
    let mut program = Program::new(&[python, "-B", "-Xutf8", "../driver.py"]);
    // The driver takes its own folder off the search path.
    program.environment = &[("PYTHONSAFEPATH", "")];
    let is_python_2 = |line: &str| line.replace(' ', "").starts_with("classSolution(object)");
    program.caveat = source.lines().any(is_python_2).then(|| PYTHON_2.into());
    Ok(program)
}
