//! What kind of file a name suggests, among those that lie beside testcases.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::languages;

/// The extensions of the languages that `check` does not know.
const OTHER_SOURCES: &str = "asm bash bat clj cmd d dart erl ex exs f90 fs hs ipynb jl jsx kts lisp \
    lua m ml nim pas php pl ps1 r rb rkt scala sh sql swift tsx vb zig";
const DOCUMENTS: &str = "doc docx htm html markdown md odt pdf rst rtf tex";
/// These are documents, or a build's source, with any extension.
const DOCUMENT_NAMES: &str = "cmakelists licence license makefile notes problem readme statement";

fn is_among(word: Option<&std::ffi::OsStr>, list: &str) -> bool {
    word.is_some_and(|word| list.split(' ').any(|known| word.eq_ignore_ascii_case(known)))
}

pub fn is_source(path: &Path) -> bool {
    languages::of(path).is_some() || is_among(path.extension(), OTHER_SOURCES)
}

pub fn is_document(path: &Path) -> bool {
    is_among(path.extension(), DOCUMENTS) || is_among(path.file_stem(), DOCUMENT_NAMES)
}

/// Whether the file, or a folder between it and `top`, starts with a dot.
pub fn is_hidden(path: &Path, top: &Path) -> bool {
    let below = path.strip_prefix(top).unwrap_or(path);
    below.iter().any(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether it is an ELF or Mach-O executable, as gcc's `a.out` is.
pub fn is_program(path: &Path) -> bool {
    let mut magic = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && matches!(&magic, b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe")
}
