//! A file that could be an input or an answer, and whether two such files could be a case.

use std::ffi::OsStr;
use std::path::Path;

use super::words::{Marker, Words, marker};

pub struct Candidate<'a> {
    pub path: &'a Path,
    pub words: Words,
    /// A marker that is the extension settles what the file is.
    pub extension: Option<Marker>,
    /// Whether it is a bare number in a folder such as `out`, and so may be input or answer.
    may_be_either: bool,
}

/// How unlike an input's and an answer's paths are. Each field outranks those below it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    lacks_usual_extensions: bool,
    differs_in_punctuation_or_case: bool,
    differs_in_stem: bool,
    markers: usize,
    differs_in_folder: bool,
}

impl<'a> Candidate<'a> {
    /// None unless the extension is a marker, `.txt`, a number as in `queen.in.1`, or absent.
    pub fn of(path: &'a Path) -> Option<Self> {
        let (name, stem, folder) = (path.file_name()?, path.file_stem()?, path.parent()?);
        // macOS leaves `._NAME` beside a file, and Emacs `.#NAME`.
        match name.as_encoded_bytes() {
            [b'.', b'_' | b'#', ..] => return None,
            [b'.', ..] if !has_usual_extension(path) => return None,
            _ => {}
        }
        // Polygon has `01` and `01.a`.
        let is_number = stem.as_encoded_bytes().iter().all(u8::is_ascii_digit);
        let ending = path.extension().unwrap_or_default().as_encoded_bytes().to_ascii_lowercase();
        let (name, extension) = match &ending[..] {
            b"" | b"txt" => (stem, None),
            b"a" if is_number => (stem, Some(Marker::Answer)),
            _ if has_number_extension(path) => (name, None),
            word => (stem, Some(marker(word)?)),
        };
        let mut words = Words::of(folder.iter().chain([name]));
        words.markers.extend(extension);
        let mut may_be_either = false;
        if is_number && ending.is_empty() {
            let folder = Words::of(folder.file_name());
            may_be_either = folder.ends_in_markers_alone() && !folder.markers.is_empty();
            words.markers.extend((!may_be_either).then_some(Marker::Input));
        }
        (!words.markers.is_empty()).then_some(Self { path, words, extension, may_be_either })
    }

    /// If this file can be the answer to `input`, which has the same key: how far it is from that,
    /// and its strongest marker.
    pub fn as_answer_to(&self, input: &Self) -> Option<(Distance, Marker)> {
        let (only_here, only_there) = (self.markers_beyond(input), input.markers_beyond(self));
        let is_input = input.extension.is_none_or(|marker| marker == Marker::Input)
            && (input.words.markers.contains(&Marker::Input) || input.may_be_either)
            && only_there.iter().all(|&marker| marker == Marker::Input);
        let is_answer = self.extension != Some(Marker::Input)
            && !only_here.contains(&Marker::Input)
            && (self.extension.is_some() || !only_there.is_empty());
        let distance = Distance {
            lacks_usual_extensions: ![self, input].iter().all(|it| has_usual_extension(it.path)),
            differs_in_punctuation_or_case: self.words.rest != input.words.rest,
            differs_in_stem: self.path.file_stem() != input.path.file_stem(),
            markers: only_here.len() + only_there.len(),
            differs_in_folder: self.path.parent() != input.path.parent(),
        };
        let strongest = only_here.into_iter().max().filter(|_| is_input && is_answer)?;
        Some((distance, strongest))
    }

    /// Whether, next to this answer, it is marked as an input by more than a folder above both.
    pub fn is_clearly_input_of(&self, answer: &Self) -> bool {
        !self.markers_beyond(answer).is_empty()
            || Words::of(self.path.file_name()).markers.contains(&Marker::Input)
            || self.path.with_extension("a") == answer.path && self.may_be_either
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
    pub fn layout(&self) -> (Vec<Marker>, Option<&'a OsStr>) {
        let extension = self.path.extension().filter(|_| !has_number_extension(self.path));
        (self.words.markers.clone(), extension)
    }
}

/// Whether its own name has nothing but markers, as `input.txt` has.
pub fn is_only_markers(path: &Path) -> bool {
    Candidate::of(path).is_some_and(|it| it.words.ends_in_markers_alone())
}

/// `.in`, `.out` or `.ans`.
pub fn has_usual_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["in", "out", "ans"].iter().any(|usual| extension.eq_ignore_ascii_case(usual))
}

pub fn is_in_file(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("in"))
        && Candidate::of(path).is_some()
}

/// COCI numbers its cases `.1`, or `.1a` within a group. But `input.7z` is an archive.
pub fn has_number_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    matches!(extension.as_encoded_bytes(), [b'0'..=b'9', ..])
        && !extension.eq_ignore_ascii_case("7z")
}
