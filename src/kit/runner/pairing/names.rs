//! What a file's name says: its marker words, its case's name, and whether it is no testcase at all.

use std::ffi::OsStr;
use std::path::Path;

use crate::languages;

/// The extensions of documents, and of the languages that `check` does not know.
const SOURCES_AND_DOCUMENTS: &str = "asm bash bat clj cmd d dart erl ex exs f90 fs hs ipynb jl jsx \
    kts lisp lua m ml nim pas php pl ps1 r rb rkt scala sh sql swift tsx vb zig \
    doc docx htm html markdown md odt pdf rst rtf svg tex";
const DOCUMENT_NAMES: &str = "cmakelists.txt licence license license.txt makefile notes notes.txt \
    problem.txt readme readme.txt statement.txt";

pub fn is_among(word: Option<&OsStr>, list: &str) -> bool {
    word.is_some_and(|word| list.split(' ').any(|known| word.eq_ignore_ascii_case(known)))
}

/// Source code, documents and hidden files.
pub fn is_ignored(path: &Path) -> bool {
    path.file_name().is_some_and(|name| is_hidden(name.as_ref()))
        || languages::of(path).is_some()
        || is_among(path.extension(), SOURCES_AND_DOCUMENTS)
        || is_among(path.file_name(), DOCUMENT_NAMES)
}

/// For a file or a folder.
pub fn is_backup(path: &Path) -> bool {
    matches!(path.as_os_str().as_encoded_bytes(), [.., b'~' | b'#'])
        || is_among(path.extension().or(path.file_name()), "backup backups bak old orig")
}

/// Whether any name in the path starts with a dot.
pub fn is_hidden(path: &Path) -> bool {
    path.iter().any(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// The last three mark an answer. `Output` is the weakest, since a program's last run has it too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Marker {
    Input,
    Output,
    Answer,
    Expected,
}

pub fn marker(word: &[u8]) -> Option<Marker> {
    match &word.to_ascii_lowercase()[..] {
        b"in" | b"ins" | b"input" | b"inputs" => Some(Marker::Input),
        b"out" | b"outs" | b"output" | b"outputs" => Some(Marker::Output),
        b"ans" | b"answer" | b"answers" => Some(Marker::Answer),
        b"expected" => Some(Marker::Expected),
        _ => None,
    }
}

/// Each word of a name, and each stretch between two words. `sampleInput1` has three.
pub fn words(name: &OsStr) -> impl Iterator<Item = &[u8]> {
    name.as_encoded_bytes().chunk_by(|one, next| {
        let starts_camel_hump = one.is_ascii_lowercase() && next.is_ascii_uppercase();
        one.is_ascii_alphabetic() == next.is_ascii_alphabetic() && !starts_camel_hump
    })
}

/// The names of a path, with their markers taken out.
#[derive(Default)]
pub struct Marked {
    pub markers: Vec<Marker>,
    /// The rest of each name after a `/`, in lower case, without the punctuation around markers.
    /// The files of a case have the same key.
    pub key: Vec<u8>,
    /// A marker that is the extension settles what the file is.
    pub extension: Option<Marker>,
}

impl Marked {
    pub fn names<'a>(names: impl IntoIterator<Item = &'a OsStr>) -> Self {
        let mut marked = Self::default();
        for name in names {
            marked.key.push(b'/');
            let mut text = Vec::new();
            for word in words(name) {
                if let Some(marker) = marker(word) {
                    marked.markers.push(marker);
                    marked.add_text(&text.split_off(0));
                } else {
                    text.extend(word.to_ascii_lowercase());
                }
            }
            marked.add_text(&text);
        }
        marked
    }

    /// None if the file cannot be in a case, as one with an unknown extension cannot.
    pub fn file(path: &Path) -> Option<Self> {
        let (name, stem, folder) = (path.file_name()?, path.file_stem()?, path.parent()?);
        // macOS leaves `._NAME` beside a file, and Emacs `.#NAME`.
        if matches!(name.as_encoded_bytes(), [b'.', b'_' | b'#', ..]) {
            return None;
        }
        let ending = path.extension().unwrap_or_default().as_encoded_bytes().to_ascii_lowercase();
        let (name, extension) = match &ending[..] {
            b"" | b"txt" => (stem, None),
            b"a" if is_number(stem) => (stem, Some(Marker::Answer)),
            _ if has_number_extension(path) => (name, None),
            word => (stem, Some(marker(word)?)),
        };
        let mut marked = Self { extension, ..Self::names(folder.iter().chain([name])) };
        marked.markers.extend(extension);
        (!marked.markers.is_empty() || is_number(path.file_name()?)).then_some(marked)
    }

    /// Whether the last name has nothing but markers, as `input.txt` has.
    pub fn is_nameless(&self) -> bool {
        self.key.ends_with(b"/")
    }

    fn add_text(&mut self, mut text: &[u8]) {
        while let [b' ' | b'.' | b'_' | b'-', rest @ ..] | [rest @ .., b' ' | b'.' | b'_' | b'-'] =
            text
        {
            text = rest;
        }
        if !text.is_empty() && !self.is_nameless() {
            self.key.push(b' ');
        }
        self.key.extend(text);
    }
}

/// Whether the last marker in the file's own name is that of an input.
pub fn is_input(path: &Path) -> bool {
    Marked::names(path.file_name()).markers.last() == Some(&Marker::Input)
}

/// Polygon's input is a bare number, `01`, and its answer is `01.a`.
pub fn is_number(name: &OsStr) -> bool {
    name.as_encoded_bytes().iter().all(u8::is_ascii_digit)
}

/// COCI numbers its cases `.1`, or `.1a` within a group. But `input.7z` is an archive.
pub fn has_number_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    matches!(extension.as_encoded_bytes(), [b'0'..=b'9', ..]) && !is_among(Some(extension), "7z")
}
