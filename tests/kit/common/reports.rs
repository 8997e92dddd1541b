//! Reading the kit's reports, and what several files assert of them.

use serde_json::Value;

use super::*;

/// On a position where the bishop blocks the rook.
#[track_caller]
pub fn assert_right(extension: &str, source: &str) {
    check(extension, source, &["--at", "1 1 1 4 1 8"]).exits(0);
}

#[track_caller]
pub fn assert_quotes_none_of_the_kit(text: &str) {
    let ours = "maiN call.c call.rs driver. Driver queen_ QUEEN_ QueenCall QueenKit run.go main.init \
                javafx include!";
    let text = text.replace("capture_the_queen", "").replace("capture_queen", "");
    for word in ours.split_whitespace() {
        assert!(!text.contains(word), "{word} in:\n{text}");
    }
}

pub fn column(report: &Value, field: &str) -> Value {
    report["cases"].as_array().unwrap().iter().map(|case| case[field].clone()).collect()
}

/// The names of the cases, all of which must pass.
#[track_caller]
pub fn names(folder: &Folder, paths: &[&str]) -> Value {
    column(&folder.judge(&[paths, &["--json"]].concat(), "echo").exits(0).json(), "name")
}

/// A folder `d` with these files. Each holds `1`, or what follows its `=`.
pub fn folder_with(files: &str) -> Folder {
    let folder = Folder::new();
    for file in files.split(' ') {
        let (name, text) = file.split_once('=').unwrap_or((file, "1"));
        folder.write(&format!("d/{name}"), text);
    }
    folder
}
