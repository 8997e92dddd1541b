//! The marker words in a path, and what is left without them.

use std::ffi::OsStr;

/// The last three mark an answer. `Output` is the weakest, since a program's last run has it too.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Marker {
    Input,
    Output,
    Answer,
    Expected,
}

const MARKERS: [(Marker, &[&str]); 4] = [
    (Marker::Input, &["in", "ins", "input", "inputs"]),
    (Marker::Output, &["out", "outs", "output", "outputs"]),
    (Marker::Answer, &["ans", "answer", "answers"]),
    (Marker::Expected, &["expected"]),
];

pub fn marker(word: &[u8]) -> Option<Marker> {
    let is_it = |known: &&str| word.eq_ignore_ascii_case(known.as_bytes());
    MARKERS.iter().find(|(_, words)| words.iter().any(is_it)).map(|&(marker, _)| marker)
}

/// The names of a path, each after a `/`, with their markers taken out.
#[derive(Default)]
pub struct Words {
    pub markers: Vec<Marker>,
    /// All the rest, byte for byte.
    pub rest: Vec<u8>,
    /// The rest in lower case, and without the punctuation around the markers.
    pub key: Vec<u8>,
}

impl Words {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a OsStr>) -> Self {
        let mut words = Self::default();
        names.into_iter().for_each(|name| words.add_name(name.as_encoded_bytes()));
        words
    }

    /// Whether the last name has nothing but markers, as `input` has.
    pub fn ends_in_markers_alone(&self) -> bool {
        self.key.ends_with(b"/")
    }

    fn add_name(&mut self, name: &[u8]) {
        let is_one_word = |one: &u8, next: &u8| {
            let starts_camel_hump = one.is_ascii_lowercase() && next.is_ascii_uppercase();
            one.is_ascii_alphabetic() == next.is_ascii_alphabetic() && !starts_camel_hump
        };
        self.rest.push(b'/');
        self.key.push(b'/');
        let (mut start, mut end) = (0, 0);
        for word in name.chunk_by(is_one_word) {
            if let Some(marker) = marker(word) {
                self.add_text(&name[start..end]);
                self.markers.push(marker);
                start = end + word.len();
            }
            end += word.len();
        }
        self.add_text(&name[start..]);
    }

    /// For the part of a name before, between or after its markers.
    fn add_text(&mut self, mut text: &[u8]) {
        self.rest.extend_from_slice(text);
        while let [b' ' | b'.' | b'_' | b'-', rest @ ..] | [rest @ .., b' ' | b'.' | b'_' | b'-'] =
            text
        {
            text = rest;
        }
        if !text.is_empty() && !self.key.ends_with(b"/") {
            self.key.push(b' ');
        }
        self.key.extend(text.iter().map(u8::to_ascii_lowercase));
    }
}
