//! JavaScript and TypeScript. One driver runs both, and compiles JavaScript as it loads it. tsc
//! checks TypeScript with LeetCode's options.

use anyhow::{Result, ensure};

use super::{Language, METHOD, Program};
use crate::files::has_word;
use crate::toolchain::{BuildFolder, CompileError};

pub const JAVASCRIPT: Language = Language {
    extensions: &["js", "cjs", "mjs"],
    comment: "//",
    starter: asset!("javascript/starter.js"),
    method: METHOD,
    signature: "var minMovesToCaptureTheQueen = function(a, b, c, d, e, f)",
    tools: &["node"],
    install: "Node.js 18 or later (node)",
    interpreter: Some("node"),
    files: &[("driver.cjs", asset!("javascript/driver.cjs"))],
    build: |folder, node, source| {
        folder.write(&folder.copy, source)?;
        Ok(Program::new(&[node, "../driver.cjs"]))
    },
};

pub const TYPESCRIPT: Language = Language {
    extensions: &["ts", "cts", "mts"],
    starter: asset!("typescript/starter.ts"),
    signature: "function minMovesToCaptureTheQueen\
                (a: number, b: number, c: number, d: number, e: number, f: number): number",
    tools: &[if cfg!(windows) { "tsc.cmd" } else { "tsc" }],
    install: "Node.js 18 or later, and TypeScript 5 or later (npm install --global typescript)",
    interpreter: None,
    files: &[
        ("tsconfig.json", asset!("typescript/tsconfig.json")),
        ("globals.d.ts", asset!("typescript/globals.d.ts")),
        ("source_lines.cjs", asset!("typescript/source_lines.cjs")),
        ("driver.cjs", asset!("javascript/driver.cjs")),
    ],
    build: build_typescript,
    ..JAVASCRIPT
};

fn build_typescript(folder: &BuildFolder<'_>, tsc: &str, source: &str) -> Result<Program> {
    folder.write(&folder.copy, source)?;
    let mut command = vec![tsc, "--project", "."];
    let mut step = folder.step(&command)?;
    // Compilers before 5.7 do not know LeetCode's target by its name.
    if step.output.contains("error TS6046") {
        folder.write("tsconfig.json", folder.read("tsconfig.json").replace("ES2024", "ESNext"))?;
        step = folder.step(&command)?;
    }
    // On LeetCode the file is a script, where `interface Array<T>` adds to the library's own.
    command.extend(["--moduleDetection", "legacy"]);
    let succeeded =
        step.succeeded || has_word(source, "interface") && folder.step(&command)?.succeeded;
    ensure!(succeeded, CompileError::Code(step.output));
    let script = folder.read("queen_user.js");
    ensure!(!script.is_empty(), "tsc wrote no JavaScript");
    folder.write("queen_user.js", script + "\n" + asset!("typescript/exported.js"))?;
    Ok(Program { tidy_stderr, ..Program::new(&["node", "../driver.cjs"]) })
}

/// A stack trace names lines of the JavaScript, so they are mapped back.
fn tidy_stderr(stderr: &str, folder: &BuildFolder<'_>, _source: &str) -> String {
    let mapped =
        folder.write("trace", stderr).and_then(|()| folder.step(&["node", "source_lines.cjs"]));
    mapped.ok().filter(|step| step.succeeded).map_or(stderr.into(), |step| step.output)
}
