//! The files that lie among testcases and are none: source code, documents and leftovers.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::names::{has_extension, is_among, is_input, name_without_txt};
use crate::files::is_hidden;
use crate::languages;
use crate::runner::compare::is_binary;

/// The extensions of the languages that `check` does not know.
const OTHER_SOURCES: &[&str] = &[
    "asm", "bash", "bat", "clj", "cmd", "d", "dart", "erl", "ex", "exs", "f90", "fs", "hs",
    "ipynb", "jl", "jsx", "kts", "lisp", "lua", "m", "ml", "nim", "pas", "php", "pl", "ps1", "r",
    "rb", "rkt", "scala", "sh", "sql", "swift", "tsx", "vb", "zig",
];
const DOCUMENTS: &[&str] =
    &["doc", "docx", "htm", "html", "markdown", "md", "odt", "pdf", "rst", "rtf", "svg", "tex"];
/// These may also end in `.txt`.
const DOCUMENT_NAMES: &[&str] = &[
    "cmakecache",
    "cmakelists",
    "description",
    "dockerfile",
    "licence",
    "license",
    "makefile",
    "notes",
    "problem",
    "readme",
    "requirements",
    "statement",
];
/// What a run, a test script or an editor keeps beside a case. None of these is ever an answer.
const LEFTOVERS: &[&str] = &[
    "actual", "args", "backup", "backups", "bak", "desc", "diff", "diffs", "err", "error",
    "errors", "exit", "exitcode", "got", "log", "logs", "old", "orig", "patch", "points", "rc",
    "rej", "ret", "run", "score", "status", "stderr", "temp", "time", "tmp", "valgrind",
];

/// By its name, the file is source code, a document, a leftover or hidden.
pub fn has_ignored_name(path: &Path) -> bool {
    is_hidden(path) || has_source_name(path) || is_document(path) || is_leftover(path)
}

pub fn is_ignored(path: &Path) -> bool {
    has_ignored_name(path) || is_script(path)
}

/// Whether a file below `top` has text in it, and is neither an input nor something to ignore.
pub fn could_be_an_answer(file: &Path, top: &Path) -> bool {
    let mut below_top = file.ancestors().take_while(|path| *path != top);
    if below_top.any(|path| is_hidden(path) || is_leftover(path)) {
        return false;
    }

    let is_empty = file.metadata().is_ok_and(|file| file.len() == 0);
    !is_empty && !is_input(file) && !is_ignored(file) && !is_binary(file)
}

pub fn is_source(path: &Path) -> bool {
    has_source_name(path) || is_script(path)
}

fn has_source_name(path: &Path) -> bool {
    languages::of(path).is_some() || has_extension(path, OTHER_SOURCES)
}

fn is_document(path: &Path) -> bool {
    has_extension(path, DOCUMENTS) || is_among(name_without_txt(path), DOCUMENT_NAMES)
}

/// For a file or a folder: `1.err`, `1.err.txt`, `log.txt`, `logs`, `1.out~` or `#1.out#`.
pub fn is_leftover(path: &Path) -> bool {
    let name = name_without_txt(path);
    let is_editors_backup = matches!(name.as_encoded_bytes(), [.., b'~' | b'#']);
    let last_part = Path::new(name).extension().unwrap_or(name);

    is_editors_backup || is_among(last_part, LEFTOVERS)
}

/// Whether the file starts with `#!`.
pub fn is_script(path: &Path) -> bool {
    // Opening a named pipe could wait for ever.
    if !path.is_file() {
        return false;
    }

    let mut start = [0; 2];
    let is_read = File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    is_read && start == *b"#!"
}
