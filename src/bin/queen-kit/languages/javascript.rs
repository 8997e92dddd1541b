//! JavaScript. The driver compiles the file as it loads it.

use anyhow::Result;

use super::{Build, Language, METHOD, Program, write_drivers};
use crate::build_folder::BuildFolder;
use crate::embedded::problem_file;

pub const JAVASCRIPT: Language = Language {
    extensions: &["js", "cjs", "mjs"],
    comment: "//",
    starter: problem_file!("starters/starter.js"),
    method: METHOD,
    signature: "var minMovesToCaptureTheQueen = function(a, b, c, d, e, f)",
    tools: &["node"],
    version_flag: "--version",
    leetcode_versions: &[("Node.js", "22")],
    install: "Node.js 18 or later (node)",
    runs_source: true,
    build,
};

fn build(folder: &BuildFolder<'_>, node: &str, source: &str) -> Result<Build> {
    write_drivers!(folder, "driver.cjs");
    folder.write(&folder.copy, source)?;
    Ok(Build::Done(Program::new(&[node, "driver.cjs"])))
}
