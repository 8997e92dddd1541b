//! Python. The driver compiles the file as it loads it.

use std::ffi::OsStr;

use super::runtime::Runtime;
use super::{Language, METHOD, Program};
use crate::toolchain::{BuildFolder, BuildResult};

pub const PYTHON: Language = Language {
    extensions: &["py", "py3"],
    comment: "#",
    starter: asset!("python/starter.py"),
    method: METHOD,
    signature: "class Solution: def minMovesToCaptureTheQueen(self, a, b, c, d, e, f)",
    install: "Python 3.9 or later",
    interpreter: Some(NAMES[0]),
    files: &[
        ("driver.py", asset!("python/driver.py")),
        ("queen_kit_newer.py", asset!("python/queen_kit_newer.py")),
        ("queen_kit_python2.py", asset!("python/queen_kit_python2.py")),
        ("queen_kit_version.py", asset!("python/queen_kit_version.py")),
        ("names_in_2_7.txt", asset!("python/names_in_2_7.txt")),
    ],
    build,
};

const NAMES: &[&str] = if cfg!(windows) { &["python", "py", "python3"] } else { &["python3"] };
/// The current folder may hold hand-ins. Without `-I`, Python 3.13 imports `linecache` from there.
static RUNTIME: Runtime =
    Runtime::new(NAMES, &["-I", "-Xutf8", "-c", "import sys; print(sys.executable)"]);

fn build(folder: &BuildFolder<'_>, source: &str) -> BuildResult<Program> {
    folder.write(&folder.copy, source)?;

    let mut command = vec![RUNTIME.path(folder)];
    command.extend(["-B", "-Xutf8", "../../driver.py"].map(OsStr::new));
    Ok(Program::new(&command))
}
