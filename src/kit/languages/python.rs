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
    files: &[
        ("driver.py", asset!("python/driver.py")),
        ("queen_kit_python2.py", asset!("python/queen_kit_python2.py")),
    ],
    build,
};

const TOOLS: &[&str] = if cfg!(windows) { &["python", "py", "python3"] } else { &["python3"] };

fn build(folder: &BuildFolder<'_>, python: &str, source: &str) -> Result<Program> {
    folder.write(&folder.copy, source)?;
    // The driver imports the file beside it.
    let environment = &[("PYTHONSAFEPATH", "")];
    Ok(Program { environment, ..Program::new(&[python, "-B", "-Xutf8", "../driver.py"]) })
}
