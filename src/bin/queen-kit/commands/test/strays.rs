//! What becomes of a file that is in no case: it is refused by name, counted in a note, or, if
//! nobody could take it for a testcase, passed over.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs::File;
use std::path::Path;

use itertools::Itertools;

use super::lines;
use super::names::{Marker, Name, has_usual_extension};
use super::pairs::Group;
use crate::checksum::checksum;
use crate::file_kind::{is_document, is_hidden, is_program, is_source};

#[derive(PartialEq)]
pub enum Stray {
    /// It was given as a PATH.
    NoInputFile,
    LacksAnswer,
    LacksInput,
    Unused,
    Harmless,
}

/// The cases that were found, to hold the other files against.
pub struct Strays<'a> {
    inputs: Vec<&'a Path>,
    input_patterns: HashSet<(&'a [Marker], Option<&'a OsStr>)>,
    answer_patterns: HashSet<(&'a [Marker], Option<&'a OsStr>)>,
    inputs_by_checksum: OnceCell<HashMap<String, Vec<&'a Path>>>,
}

impl<'a> Strays<'a> {
    pub fn beside(groups: &[Group<'a>]) -> Self {
        let inputs = || groups.iter().flat_map(|group| &group.inputs);
        let answers = groups.iter().flat_map(|group| &group.answers);
        Self {
            inputs: inputs().map(|name| name.path.as_path()).collect(),
            input_patterns: inputs().map(|name| name.pattern()).collect(),
            answer_patterns: answers.map(|name| name.pattern()).collect(),
            inputs_by_checksum: OnceCell::new(),
        }
    }

    /// For a file that was given as a PATH.
    pub fn sort_named(file: &Path) -> Stray {
        let last_marker = Name::of(file).and_then(|name| name.words.markers.last().copied());
        if last_marker == Some(Marker::Input) { Stray::LacksAnswer } else { Stray::NoInputFile }
    }

    /// For a file that was found below the folder `top`.
    pub fn sort(&self, file: &Path, top: &Path) -> Stray {
        let is_hidden = is_hidden(file, top);
        let name = Name::of(file).filter(|_| !is_hidden || has_usual_extension(file));
        match name.and_then(|name| self.half_of_a_case(&name)) {
            Some(Stray::LacksAnswer) if self.copies_an_input(file) => Stray::Unused,
            Some(half) if !is_program(file) => half,
            _ if is_hidden || is_source(file) || is_document(file) => Stray::Harmless,
            _ => Stray::Unused,
        }
    }

    /// It is one if it has a usual extension, or is named as the cases that were found are.
    fn half_of_a_case(&self, name: &Name) -> Option<Stray> {
        if has_usual_extension(&name.path) {
            let is_input = name.extension == Some(Marker::Input);
            Some(if is_input { Stray::LacksAnswer } else { Stray::LacksInput })
        } else if name.is_nameless || is_document(&name.path) {
            None
        } else if self.input_patterns.contains(&name.pattern()) {
            Some(Stray::LacksAnswer)
        } else {
            self.answer_patterns.contains(&name.pattern()).then_some(Stray::LacksInput)
        }
    }

    /// Library Checker keeps such copies in `gen/`.
    fn copies_an_input(&self, file: &Path) -> bool {
        let by_checksum = self.inputs_by_checksum.get_or_init(|| {
            let sums = self.inputs.iter().filter_map(|&input| Some((checksum(input).ok()?, input)));
            sums.into_group_map()
        });
        let is_same = |input: &&Path| {
            let compare = || lines::first_difference(File::open(input)?, File::open(file)?, true);
            matches!(compare(), Ok(None))
        };
        let alike = checksum(file).ok().and_then(|sum| by_checksum.get(&sum));
        alike.is_some_and(|inputs| inputs.iter().any(is_same))
    }
}
