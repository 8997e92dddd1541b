//! JavaScript. The driver compiles the file as it loads it.

use anyhow::Result;

use super::language::{Build, Language, METHOD, Program};
use crate::toolchain::BuildFolder;

pub const JAVASCRIPT: Language = Language {
    extensions: &["js", "cjs", "mjs"],
    comment: "//",
    starter: asset!("javascript/starter.js"),
    method: METHOD,
    signature: "var minMovesToCaptureTheQueen = function(a, b, c, d, e, f)",
    has_class: false,
    tools: &["node"],
    version_flag: "--version",
    leetcode_versions: &[("Node.js", "22")],
    install: "Node.js 18 or later (node)",
    interpreter: Some("node"),
    files: &[("driver.cjs", asset!("javascript/driver.cjs"))],
    build,
};

fn build(folder: &BuildFolder<'_>, node: &str, source: &str) -> Result<Build> {
    folder.write(&folder.copy, source)?;
    Ok(Build::Done(driver(node)))
}

/// What runs `queen_user.js`.
pub fn driver(node: &str) -> Program {
    Program::new(&[node, "../driver.cjs"])
}
