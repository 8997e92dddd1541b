//! Which tools this machine has, and skipping a test for want of one.

use std::collections::BTreeMap;
use std::env::{self, consts::EXE_SUFFIX};
use std::io::Write;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::{Arc, Mutex, OnceLock};

use super::{Folder, PYTHON, is_under_wine};

pub fn find_on_path(tool: &str) -> Option<PathBuf> {
    let folders = env::split_paths(&env::var_os("PATH")?).collect::<Vec<_>>();
    folders.iter().map(|folder| folder.join(format!("{tool}{EXE_SUFFIX}"))).find(|it| it.is_file())
}

/// Whether `tool` is there and works. If not, the test is named as skipped.
pub fn has(tool: &str) -> bool {
    static ANSWERS: Mutex<BTreeMap<String, Arc<OnceLock<bool>>>> = Mutex::new(BTreeMap::new());

    let answer = ANSWERS.lock().unwrap().entry(tool.into()).or_default().clone();
    or_skip(*answer.get_or_init(|| works(tool)), tool)
}

/// A file on `PATH` proves nothing: a version manager leaves shims that start and then fail, and
/// macOS has a javac that only says that there is no JDK.
fn works(tool: &str) -> bool {
    let Some(path) = find_on_path(tool) else { return false };
    let arguments: &[&str] = match tool {
        "go" => &["version"],
        "kotlinc" => &["-version"],
        "sh" => &["-c", ":"],
        "verifyproblem" => &["--help"],
        _ => &["--version"],
    };

    // A shim chooses by the current folder, so it is asked from a folder like the tests' own.
    let folder = Folder::new();
    let mut command = folder.process(path);
    // Under Wine, javac starts a desktop that can outlive it, and would keep a pipe open for ever.
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command.args(arguments).status().is_ok_and(|status| status.success())
}

/// Passes on `is_there`. If it is false, the test is named as skipped, or fails under `CI=true`.
pub fn or_skip(is_there: bool, what: &str) -> bool {
    if !is_there {
        let test = std::thread::current().name().unwrap().to_owned();
        let note = if is_under_wine() && ![PYTHON, "node", "javac", "go"].contains(&what) {
            format!("Left out under Wine, which has no {what}: {test}\n")
        } else {
            assert!(env::var("CI").as_deref() != Ok("true"), "{what} is missing");
            format!("SKIPPED {test}: no {what}\n")
        };
        // Straight to stderr, past the harness's capture.
        std::io::stderr().write_all(note.as_bytes()).unwrap();
    }
    is_there
}
