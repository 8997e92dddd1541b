//! What a path says about the testcase that it may belong to.
//!
//! One rule serves every judge's layout: an input and an answer are a case if their paths differ
//! only in marker words, such as `in` and `out`, wherever those stand.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// The last three mark an answer. `Output` is the weakest, since a program's last run has it too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Marker {
    Input,
    Output,
    Answer,
    Expected,
}

fn marker(word: &[u8]) -> Option<Marker> {
    match &word.to_ascii_lowercase()[..] {
        b"in" | b"ins" | b"input" | b"inputs" => Some(Marker::Input),
        b"out" | b"outs" | b"output" | b"outputs" => Some(Marker::Output),
        b"ans" | b"answer" | b"answers" => Some(Marker::Answer),
        b"expected" => Some(Marker::Expected),
        _ => None,
    }
}

/// One name in a path, or a whole path, with its markers taken out.
#[derive(Default)]
pub struct Words {
    pub markers: Vec<Marker>,
    /// All the rest, byte for byte.
    rest: Vec<u8>,
    /// The rest in lower case, and without the punctuation around the markers.
    pub key: Vec<u8>,
}

impl Words {
    pub fn of(name: &OsStr) -> Self {
        let is_one_word = |one: &u8, next: &u8| {
            let starts_camel_hump = one.is_ascii_lowercase() && next.is_ascii_uppercase();
            one.is_ascii_alphabetic() == next.is_ascii_alphabetic() && !starts_camel_hump
        };
        let mut markers = Vec::new();
        let mut pieces = vec![Vec::new()];
        for word in name.as_encoded_bytes().chunk_by(is_one_word) {
            match marker(word) {
                Some(marker) => {
                    markers.push(marker);
                    pieces.push(Vec::new());
                }
                None => pieces[markers.len()].extend(word),
            }
        }
        let kept = pieces.iter().map(|piece| trim(piece)).filter(|piece| !piece.is_empty());
        let key = kept.collect::<Vec<_>>().join(&b' ').to_ascii_lowercase();
        Self { markers, rest: pieces.concat(), key }
    }

    fn push(&mut self, name: Self) {
        self.markers.extend(name.markers);
        self.rest.extend([&b"/"[..], &name.rest].concat());
        self.key.extend([&b"/"[..], &name.key].concat());
    }
}

fn trim(mut piece: &[u8]) -> &[u8] {
    while let [b' ' | b'.' | b'_' | b'-', rest @ ..] | [rest @ .., b' ' | b'.' | b'_' | b'-'] =
        piece
    {
        piece = rest;
    }
    piece
}

/// A file that could be an input or an answer.
pub struct Name {
    pub path: PathBuf,
    pub words: Words,
    /// A marker that is the extension settles what the file is.
    pub extension: Option<Marker>,
    /// Whether its own name has nothing but markers, as `input.txt` has.
    pub is_nameless: bool,
}

/// How unlike an input's and an answer's paths are. Each field outranks those below it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    lacks_usual_extensions: bool,
    differs_in_punctuation_or_case: bool,
    differs_in_stem: bool,
    markers: usize,
}

impl Name {
    /// None unless the extension is a marker, `.txt`, a number as in `queen.in.1`, or absent.
    pub fn of(path: &Path) -> Option<Self> {
        let (name, stem) = (path.file_name()?, path.file_stem()?);
        // macOS leaves `._NAME` beside a file, and Emacs `.#NAME`.
        match name.as_encoded_bytes() {
            [b'.', b'_' | b'#', ..] => return None,
            [b'.', ..] if !has_usual_extension(path) => return None,
            _ => {}
        }
        let folders = path.parent()?.iter().map(Words::of).collect::<Vec<_>>();
        let is_in_marked_folder =
            folders.last().is_some_and(|it| it.key.is_empty() && !it.markers.is_empty());
        // Polygon has `01` and `01.a`.
        let is_number = stem.as_encoded_bytes().iter().all(u8::is_ascii_digit);
        let ending = path.extension().unwrap_or_default().as_encoded_bytes().to_ascii_lowercase();
        let (mut own, extension) = match &ending[..] {
            b"" | b"txt" => (Words::of(stem), None),
            b"a" if is_number => (Words::of(stem), Some(Marker::Answer)),
            _ if has_number_extension(path) => (Words::of(name), None),
            word => (Words::of(stem), Some(marker(word)?)),
        };
        own.markers.extend(extension);
        if is_number && ending.is_empty() && !is_in_marked_folder {
            own.markers.push(Marker::Input);
        }
        let is_nameless = own.key.is_empty();
        let mut words = Words::default();
        folders.into_iter().chain([own]).for_each(|name| words.push(name));
        (!words.markers.is_empty()).then(|| Self {
            path: path.into(),
            words,
            extension,
            is_nameless,
        })
    }

    /// If this file can be the answer to `input`, which has the same key: how far it is from that,
    /// and its strongest marker.
    pub fn as_answer_to(&self, input: &Self) -> Option<(Distance, Marker)> {
        let (only_here, only_there) = (self.markers_beyond(input), input.markers_beyond(self));
        let is_input = input.extension.is_none_or(|marker| marker == Marker::Input)
            && input.words.markers.contains(&Marker::Input)
            && only_there.iter().all(|&marker| marker == Marker::Input);
        let is_answer = self.extension != Some(Marker::Input)
            && !only_here.contains(&Marker::Input)
            && (self.extension.is_some() || !only_there.is_empty());
        let distance = Distance {
            lacks_usual_extensions: ![self, input].iter().all(|it| has_usual_extension(&it.path)),
            differs_in_punctuation_or_case: self.words.rest != input.words.rest,
            differs_in_stem: self.path.file_stem() != input.path.file_stem(),
            markers: only_here.len() + only_there.len(),
        };
        let strongest = only_here.into_iter().max().filter(|_| is_input && is_answer)?;
        Some((distance, strongest))
    }

    fn markers_beyond(&self, other: &Self) -> Vec<Marker> {
        let mut left = self.words.markers.clone();
        for marker in &other.words.markers {
            if let Some(index) = left.iter().position(|it| it == marker) {
                left.remove(index);
            }
        }
        left
    }

    /// What the inputs of one layout have in common, and likewise its answers.
    pub fn pattern(&self) -> (&[Marker], Option<&OsStr>) {
        (&self.words.markers, self.path.extension().filter(|_| !has_number_extension(&self.path)))
    }
}

/// `.in`, `.out` or `.ans`.
pub fn has_usual_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["in", "out", "ans"].iter().any(|usual| extension.eq_ignore_ascii_case(usual))
}

/// COCI numbers its cases `.1`, or `.1a` within a group. But `input.7z` is an archive.
pub fn has_number_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    matches!(extension.as_encoded_bytes(), [b'0'..=b'9', ..])
        && !extension.eq_ignore_ascii_case("7z")
}
