//! The files that lie among testcases and are none: source code, documents and leftovers.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::names::{is_input, name_without_txt};
use crate::files::{has_extension, is_among, is_hidden};
use crate::languages;
use crate::runner::compare::is_binary;

/// The extensions of scripts, and of notebooks.
const SCRIPTS: &[&str] = &["bash", "bat", "cmd", "ipynb", "kts", "ps1", "sh", "sql"];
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

/// How a program starts on Linux, on macOS (for one processor, or for several) and on Windows.
const PROGRAM_MAGIC: &[&[u8]] = &[b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ"];

/// By its name, the file is source code, a document, a leftover or hidden.
pub fn has_ignored_name(path: &Path) -> bool {
    let is_document =
        has_extension(path, DOCUMENTS) || is_among(name_without_txt(path), DOCUMENT_NAMES);
    is_hidden(path) || has_source_name(path) || is_document || is_leftover(path)
}

pub fn is_ignored(path: &Path) -> bool {
    has_ignored_name(path) || is_script(path)
}

/// Whether the file is text, and is neither an input nor something to ignore.
pub fn could_be_an_answer(file: &Path) -> bool {
    file.is_file() && !is_input(file) && !is_ignored(file) && !is_binary(file)
}

/// Whether the file lies in a folder such as `logs` or `.old`, and `other` does not.
pub fn is_put_away(file: &Path, other: &Path) -> bool {
    let mut own_folders = file.ancestors().take_while(|path| !other.starts_with(path));
    own_folders.any(|path| is_hidden(path) || is_leftover(path))
}

pub fn has_source_name(path: &Path) -> bool {
    languages::is_source(path) || has_extension(path, SCRIPTS)
}

/// For a file or a folder: `1.err`, `1.err.txt`, `log.txt`, `logs`, `1.out~` or `#1.out#`.
pub fn is_leftover(path: &Path) -> bool {
    let name = name_without_txt(path);
    let is_editors_backup = matches!(name.as_encoded_bytes(), [.., b'~' | b'#']);
    let last_part = Path::new(name).extension().unwrap_or(name);

    is_editors_backup || is_among(last_part, LEFTOVERS)
}

pub fn is_script(path: &Path) -> bool {
    start_of(path).starts_with(b"#!")
}

pub fn is_compiled(path: &Path) -> bool {
    let start = start_of(path);
    // A text may start with `MZ` too, but it has no NUL.
    PROGRAM_MAGIC.iter().any(|magic| start.starts_with(magic)) && start.contains(&0)
}

/// The first few bytes. There are none if the file cannot be read.
fn start_of(path: &Path) -> Vec<u8> {
    const BYTES: u64 = 32;

    let mut start = Vec::new();
    // Opening a named pipe could wait for ever.
    if path.is_file()
        && let Ok(file) = File::open(path)
    {
        let _ = file.take(BYTES).read_to_end(&mut start);
    }
    start
}
