//! JavaScript and TypeScript. One driver runs both, and compiles JavaScript as it loads it. tsc
//! checks TypeScript with LeetCode's options.

use std::ffi::OsStr;

use anyhow::{Result, anyhow};
use itertools::Itertools;

use super::runtime::Runtime;
use super::{Language, METHOD, Program};
use crate::files::has_word;
use crate::toolchain::{BuildError, BuildFolder, BuildResult, Step};

pub const JAVASCRIPT: Language = Language {
    extensions: &["js", "cjs", "mjs"],
    comment: "//",
    starter: asset!("javascript/starter.js"),
    method: METHOD,
    signature: "var minMovesToCaptureTheQueen = function(a, b, c, d, e, f)",
    install: "Node.js 18 or later (node)",
    interpreter: Some("node"),
    files: &[("driver.cjs", asset!("javascript/driver.cjs"))],
    build: build_javascript,
};

pub const TYPESCRIPT: Language = Language {
    extensions: &["ts", "cts", "mts"],
    starter: asset!("typescript/starter.ts"),
    signature: "function minMovesToCaptureTheQueen\
                (a: number, b: number, c: number, d: number, e: number, f: number): number",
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

static NODE: Runtime = Runtime::new(&["node"], &["--print", "process.execPath"]);
const TSC: &str = if cfg!(windows) { "tsc.cmd" } else { "tsc" };

fn build_javascript(folder: &BuildFolder<'_>, source: &str) -> BuildResult<Program> {
    folder.write(&folder.copy, source)?;
    Ok(program(folder))
}

fn program(folder: &BuildFolder<'_>) -> Program {
    Program::new(&[NODE.path(folder), "../../driver.cjs".as_ref()])
}

fn build_typescript(folder: &BuildFolder<'_>, source: &str) -> BuildResult<Program> {
    folder.write(&folder.copy, source)?;
    let mut step = tsc(folder, &[])?;

    // Compilers before 5.7 do not know LeetCode's target by its name.
    if step.output.contains("error TS6046") {
        folder.write("tsconfig.json", folder.read("tsconfig.json").replace("ES2024", "ESNext"))?;
        step = tsc(folder, &[])?;
    }

    // On LeetCode the file is a script, where `interface Array<T>` adds to the library's own.
    if !step.succeeded && has_word(source, "interface") {
        step.succeeded = tsc(folder, &["--moduleDetection", "legacy"])?.succeeded;
    }
    if !step.succeeded {
        return Err(BuildError::in_code(step.output));
    }

    let script = folder.read("queen_user.js");
    if script.is_empty() {
        return Err(BuildError::Other(anyhow!("tsc wrote no JavaScript")));
    }
    folder.write("queen_user.js", script + "\n" + asset!("typescript/exported.js"))?;
    Ok(Program { tidy_stderr, ..program(folder) })
}

/// tsc is a script that starts Node, so it runs where the user's Node is found.
fn tsc(folder: &BuildFolder<'_>, flags: &[&str]) -> Result<Step> {
    let project = folder.path("tsconfig.json");
    let mut job =
        folder.job_in_users_folder(&[TSC.as_ref(), "--project".as_ref(), project.as_os_str()]);
    job.command.extend(flags.iter().map(Into::into));
    let step = folder.run(&job)?;

    // It names each file by the way there from the current folder, with `/` on every system.
    let folder_name = project.parent().and_then(|it| it.file_name()).unwrap_or_default();
    let end_of_way = format!("{}/", folder_name.display());
    let mut lines = step.output.lines().map(|line| match line.split_once(&end_of_way) {
        Some((way, rest)) if !way.contains("error TS") => rest,
        _ => line,
    });
    Ok(Step { succeeded: step.succeeded, output: lines.join("\n") + "\n" })
}

/// A stack trace names lines of the JavaScript, so they are mapped back.
fn tidy_stderr(stderr: &str, folder: &BuildFolder<'_>, _source: &str) -> String {
    let command = [NODE.path(folder), OsStr::new("source_lines.cjs")];
    if folder.write("trace", stderr).is_ok()
        && let Ok(step) = folder.step(&command)
        && step.succeeded
    {
        return step.output;
    }
    stderr.into()
}
