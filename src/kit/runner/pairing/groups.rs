//! Puts together the files whose paths differ only in marker words, and gives each its role.

use std::cmp::Reverse;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use itertools::Itertools;

use super::ignored::is_script;
use super::names::{Marked, Marker, has_extension, is_number};
use crate::runner::compare::is_binary;

/// The files of one case. It is ambiguous if it has several inputs, or answers that differ.
pub struct Group<'a> {
    pub inputs: Vec<&'a Path>,
    /// The one with the strongest marker is first.
    pub answers: Vec<(&'a Path, Marker)>,
}

impl<'a> Group<'a> {
    pub fn files(&self) -> impl Iterator<Item = &'a Path> {
        let answers = self.answers.iter().map(|&(file, _)| file);
        self.inputs.iter().copied().chain(answers)
    }

    /// Its answer, if that has no stronger marker than `out`.
    pub fn bare_output(&self) -> Option<&'a Path> {
        match self.answers[..] {
            [(output, Marker::Output), ..] => Some(output),
            _ => None,
        }
    }

    pub fn has_answer_marked(&self, wanted: Marker) -> bool {
        self.answers.iter().any(|&(_, marker)| marker == wanted)
    }
}

/// Each group has an input and an answer. They are in the order of their inputs.
pub fn find<'a>(files: impl Iterator<Item = &'a Path>) -> Vec<Group<'a>> {
    // Only a hash of each key is kept, so that a large folder takes little memory.
    let hasher = RandomState::new();
    let mut hashed = Vec::new();
    for file in files {
        if let Some(marked) = Marked::file(file)
            && !is_program(file)
        {
            hashed.push((hasher.hash_one(marked.key), file));
        }
    }
    hashed.sort_by_key(|&(hash, _)| hash);

    let mut groups = Vec::new();
    for alike in hashed.chunk_by(|(one, _), (next, _)| one == next) {
        groups.extend(split(alike.iter().map(|&(_, file)| file).collect()));
    }

    groups.retain(|group| !group.inputs.is_empty() && !group.answers.is_empty());
    groups.sort_by_key(|group| group.inputs[0]);
    groups
}

/// A program whose path has a marker: gcc's `a.out`, or the script `output_validator/run`.
/// A file with a testcase's extension is a testcase, even if it starts with `#!`.
fn is_program(file: &Path) -> bool {
    if file.ends_with("a.out") {
        return is_binary(file);
    }
    file.extension().is_none() && is_script(file)
}

/// Files with one key are one case, unless they have several inputs. Then the files that lie side
/// by side and differ only in their extensions, as `1.in` and `1.out` do, are a case of their own.
fn split(mut files: Vec<&Path>) -> Vec<Group<'_>> {
    let whole = with_roles(&files);
    if whole.inputs.len() == 1 {
        return vec![whole];
    }

    let mut groups = Vec::new();
    for &file in &files.clone() {
        let is_polygons = file.file_name().is_some_and(is_number);
        if !has_extension(file, &["in"]) && !is_polygons {
            continue;
        }

        let stem = file.with_extension("");
        let (own, others): (Vec<_>, _) = files.iter().partition(|it| it.with_extension("") == stem);
        let group = with_roles(&own);
        if !group.inputs.is_empty() && !group.answers.is_empty() {
            groups.push(group);
            files = others;
        }
    }

    groups.push(with_roles(&files));
    groups
}

fn with_roles<'a>(files: &[&'a Path]) -> Group<'a> {
    let marked = files.iter().filter_map(|&path| Some((path, Marked::file(path)?))).collect_vec();

    let mut group = Group { inputs: Vec::with_capacity(1), answers: Vec::with_capacity(1) };
    let mut possible_inputs = Vec::new();
    for (path, file) in &marked {
        match role(file, &marked) {
            Some(Marker::Input) => group.inputs.push(path),
            Some(marker) => group.answers.push((path, marker)),
            None => {
                if file.count(Marker::Input) > 0 || path.file_name().is_some_and(is_number) {
                    possible_inputs.push(*path);
                }
            }
        }
    }

    // `input1.txt` is the input of `input1.out`, and `01` of `01.a`.
    if group.inputs.is_empty() {
        group.inputs = possible_inputs;
    }
    group.answers.sort_by_key(|&(_, marker)| Reverse(marker));
    group
}

/// A file's role is in its extension, or else in the markers that not all of its group have.
fn role(file: &Marked, group: &[(&Path, Marked)]) -> Option<Marker> {
    let mut own = file.markers.clone();
    own.retain(|&marker| group.iter().any(|(_, other)| other.count(marker) < file.count(marker)));

    match file.extension {
        // `ref/1.out` is no mere output.
        Some(Marker::Output) if own.contains(&Marker::Expected) => Some(Marker::Expected),
        Some(marker) => Some(marker),
        None if own.contains(&Marker::Input) => Some(Marker::Input),
        None => own.into_iter().max(),
    }
}
