//! Puts together the files whose paths differ only in marker words, and gives each its role.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use itertools::Itertools;

use super::ignored::{is_compiled, is_script};
use super::names::{Marked, Marker, fixed_extension, is_nameless, is_number};
use crate::files::has_extension;

/// The files of one case. It is ambiguous if it has several inputs, or answers that differ.
pub struct Group<'a> {
    pub inputs: Vec<&'a Path>,
    /// The one with the strongest marker is first.
    pub answers: Vec<(&'a Path, Marker)>,
    /// The `out` files that are known to be what a program printed.
    stale: Vec<&'a Path>,
}

/// What the cases of one problem have in common.
#[derive(PartialEq, Eq, Hash)]
pub struct Layout<'a> {
    /// The folder that has their inputs, or that has a folder such as `1/` for each.
    folder: &'a Path,
    has_folder_for_each: bool,
    /// That of their inputs, in lower case.
    extension: Option<OsString>,
}

impl<'a> Group<'a> {
    pub fn files(&self) -> impl Iterator<Item = &'a Path> {
        let answers = self.answers.iter().map(|&(file, _)| file);
        self.inputs.iter().chain(&self.stale).copied().chain(answers)
    }

    /// Its answer, if that has no stronger marker than `out`.
    pub fn bare_output(&self) -> Option<&'a Path> {
        match self.answers[..] {
            [(output, Marker::Output), ..] => Some(output),
            _ => None,
        }
    }

    pub fn layout(&self) -> Layout<'a> {
        let input = self.inputs[0];
        let has_folder_for_each = is_nameless(input);
        let levels_up = if has_folder_for_each { 2 } else { 1 };

        Layout {
            folder: input.ancestors().nth(levels_up).unwrap_or(input),
            has_folder_for_each,
            extension: fixed_extension(input).map(OsStr::to_ascii_lowercase),
        }
    }

    fn answer_marked(&self, wanted: Marker) -> Option<&'a Path> {
        self.answers.iter().find(|&&(_, marker)| marker == wanted).map(|&(file, _)| file)
    }

    /// The layout, from the folder that has its `out` file too. So `in/big` and `in/small` are alike.
    fn layout_with_output(&self) -> Option<Layout<'a>> {
        let output = self.answer_marked(Marker::Output)?;
        let layout = self.layout();
        let folder = layout.folder.ancestors().find(|folder| output.starts_with(folder))?;
        Some(Layout { folder, ..layout })
    }
}

/// Each group has an input, and an answer or a stale output. They are in the order of their inputs.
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
    set_stale_outputs_aside(&mut groups);
    groups
}

/// A case with both an `expected` and an `out` file shows that its layout's outputs are a program's.
fn set_stale_outputs_aside(groups: &mut [Group<'_>]) {
    let with_expected = groups.iter().filter(|it| it.answer_marked(Marker::Expected).is_some());
    let stale_layouts: HashSet<_> = with_expected.filter_map(Group::layout_with_output).collect();
    if stale_layouts.is_empty() {
        return;
    }

    for group in groups {
        if group.layout_with_output().is_some_and(|layout| stale_layouts.contains(&layout)) {
            let outputs = group.answers.extract_if(.., |&mut (_, marker)| marker == Marker::Output);
            group.stale = outputs.map(|(file, _)| file).collect();
        }
    }
}

/// A program whose path has a marker: `sol`, gcc's `a.out`, or the script `output_validator/run`.
/// A file with a testcase's extension is a testcase, even if it starts with `#!`.
fn is_program(file: &Path) -> bool {
    is_compiled(file) || file.extension().is_none() && is_script(file)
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

    let mut group =
        Group { inputs: Vec::with_capacity(1), answers: Vec::with_capacity(1), stale: Vec::new() };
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
