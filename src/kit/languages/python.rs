//! Python. The driver compiles the file as it loads it.

use super::{Language, METHOD, Program};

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
    build: |folder, python, source| {
        folder.write(&folder.copy, source)?;
        Ok(Program::new(&[python, "-B", "-Xutf8", "../driver.py"]))
    },
};

const TOOLS: &[&str] = if cfg!(windows) { &["python", "py", "python3"] } else { &["python3"] };
