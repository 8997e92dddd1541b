//! What a file's name says: its marker words, and what is left without them.

use std::ffi::OsStr;
use std::path::Path;

use crate::files::{has_extension, is_hidden};

/// The last three mark an answer, and a later one is stronger. `Output` is the weakest, since
/// people also save what their program printed under that name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Marker {
    Input,
    Output,
    Answer,
    Expected,
}

fn marker(word: &[u8]) -> Option<Marker> {
    let word = word.to_ascii_lowercase();
    singular_marker(&word).or_else(|| singular_marker(word.strip_suffix(b"s")?))
}

fn singular_marker(word: &[u8]) -> Option<Marker> {
    match word {
        b"in" | b"input" => Some(Marker::Input),
        b"out" | b"output" => Some(Marker::Output),
        b"ans" | b"answer" | b"sol" | b"cmp" => Some(Marker::Answer),
        b"expected" | b"expect" | b"exp" | b"ref" | b"correct" | b"golden" => {
            Some(Marker::Expected)
        }
        _ => None,
    }
}

/// Each word of a name, each number, and each other character. `sampleInput1` has three.
fn words(name: &OsStr) -> impl Iterator<Item = &[u8]> {
    name.as_encoded_bytes().chunk_by(|&one, &next| {
        let starts_camel_hump = one.is_ascii_lowercase() && next.is_ascii_uppercase();
        let are_letters = is_letter(one) && is_letter(next) && !starts_camel_hump;
        are_letters || one.is_ascii_digit() && next.is_ascii_digit()
    })
}

fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

/// The words and numbers of a path, without its markers, `.txt`, letter case and leading zeros.
/// So the number 0 is empty.
pub fn plain_words(path: &Path) -> Vec<String> {
    let folders = path.parent().into_iter().flatten();
    let all = folders.chain([name_without_txt(path)]).flat_map(words);

    let kept = all.filter(|word| is_letter(word[0]) || word[0].is_ascii_digit());
    let kept = kept.filter(|word| marker(word).is_none());
    kept.map(|word| String::from_utf8_lossy(word).trim_start_matches('0').to_lowercase()).collect()
}

/// How many markers of the path are stronger than `out`.
pub fn answer_markers(path: &Path) -> usize {
    Marked::names(path).markers.iter().filter(|&&marker| marker > Marker::Output).count()
}

/// The names of a path, with their markers taken out.
#[derive(Default)]
pub struct Marked {
    pub markers: Vec<Marker>,
    /// The rest of each name after a `/`, in lower case, without the punctuation around markers.
    /// A folder such as `in` leaves nothing. The files of a case have the same key.
    pub key: Vec<u8>,
    /// The marker that is the file's extension, if one is.
    pub extension: Option<Marker>,
}

impl Marked {
    pub fn names<'a>(names: impl IntoIterator<Item = &'a OsStr>) -> Self {
        let mut marked = Self::default();
        for name in names {
            let markers_above = marked.markers.len();
            marked.add_name(name);
            if marked.is_nameless() && marked.markers.len() > markers_above {
                marked.key.pop();
            }
        }
        marked
    }

    /// None if the file cannot be in a case, as one with an unknown extension cannot.
    pub fn file(path: &Path) -> Option<Self> {
        let name = path.file_name()?;
        let stem = path.file_stem()?;
        // macOS leaves `._NAME` beside a file, and Emacs `.#NAME` and `NAME~`.
        if matches!(name.as_encoded_bytes(), [b'.', b'_' | b'#', ..] | [.., b'~']) {
            return None;
        }

        let ending = path.extension().unwrap_or_default().as_encoded_bytes().to_ascii_lowercase();
        let (own_name, extension) = match &ending[..] {
            b"" | b"txt" => (stem, None),
            b"a" if is_number(stem) => (stem, Some(Marker::Answer)),
            _ if has_number_extension(path) => (name, None),
            word => (stem, Some(marker(word)?)),
        };

        let mut marked = Self::names(path.parent()?);
        marked.add_name(own_name);
        marked.markers.extend(extension);
        marked.extension = extension;
        // A hidden file is no part of a case that is shown.
        if is_hidden(path) {
            marked.key.insert(0, b'.');
        }

        if marked.markers.is_empty() && !is_number(name) {
            return None;
        }
        Some(marked)
    }

    /// Whether the last name has nothing but markers, as `input.txt` has.
    pub fn is_nameless(&self) -> bool {
        self.key.ends_with(b"/")
    }

    pub fn count(&self, marker: Marker) -> usize {
        self.markers.iter().filter(|&&own| own == marker).count()
    }

    fn add_name(&mut self, name: &OsStr) {
        self.key.push(b'/');

        let mut since_marker = Vec::new();
        // Chinese has no spaces, so a marker may also touch a letter that is not ASCII.
        let by_script = |one: &u8, next: &u8| one.is_ascii() == next.is_ascii();
        for word in words(name).flat_map(|word| word.chunk_by(by_script)) {
            if let Some(marker) = marker(word) {
                self.markers.push(marker);
                self.add_text(&since_marker);
                since_marker.clear();
            } else {
                since_marker.extend(word.iter().map(u8::to_ascii_lowercase));
            }
        }
        self.add_text(&since_marker);
    }

    fn add_text(&mut self, mut text: &[u8]) {
        while let [b' ' | b'.' | b'_' | b'-', rest @ ..] = text {
            text = rest;
        }
        while let [rest @ .., b' ' | b'.' | b'_' | b'-'] = text {
            text = rest;
        }

        if !text.is_empty() && !self.is_nameless() {
            self.key.push(b' ');
        }
        self.key.extend(text);
    }
}

pub fn name_without_txt(path: &Path) -> &OsStr {
    let name = if has_extension(path, &["txt"]) { path.file_stem() } else { path.file_name() };
    name.unwrap_or_default()
}

/// Whether the file's own name is that of an input, such as `1.in` or `input1.txt`.
pub fn is_input(path: &Path) -> bool {
    let last_marker = Marked::names(path.file_name()).markers.pop();
    last_marker == Some(Marker::Input) && Marked::file(path).is_some()
}

/// Polygon's input is a bare number, `01`, and its answer is `01.a`.
pub fn is_number(name: &OsStr) -> bool {
    name.as_encoded_bytes().iter().all(u8::is_ascii_digit)
}

/// COCI numbers its cases `.1`, or `.1a` within a group. But `.7z` is an archive.
pub fn has_number_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().as_encoded_bytes();
    let starts_with_digit = extension.first().is_some_and(u8::is_ascii_digit);

    starts_with_digit && !extension.eq_ignore_ascii_case(b"7z")
}

/// The extension, unless it is the case's number.
pub fn fixed_extension(path: &Path) -> Option<&OsStr> {
    if has_number_extension(path) { None } else { path.extension() }
}
