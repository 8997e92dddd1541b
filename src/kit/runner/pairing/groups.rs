//! Puts together the files whose paths differ only in marker words, and gives each its role.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::path::Path;

use itertools::Itertools;

use super::ignored::{is_compiled, is_script};
use super::names::{Marked, Marker, fixed_extension, is_number};
use crate::files::{has_extension, hash};

const MARKERS: [Marker; 4] = [Marker::Input, Marker::Output, Marker::Answer, Marker::Expected];

/// The files of one case. It is ambiguous if it has several inputs, or answers that differ.
#[derive(Default)]
pub struct Group<'a> {
    pub inputs: Vec<&'a Path>,
    /// Whether a marker tells an input from the other files.
    has_marked_input: bool,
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
        let has_folder_for_each = Marked::file(input).is_some_and(|file| file.is_nameless());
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
    let mut hashed = Vec::new();
    for file in files {
        if let Some(marked) = Marked::file(file)
            && !is_program(file)
        {
            hashed.push((hash(marked.key), file));
        }
    }
    hashed.sort_by_key(|&(hash, _)| hash);

    let mut groups = Vec::new();
    for alike in hashed.chunk_by(|(one, _), (next, _)| one == next) {
        groups.extend(split(&alike.iter().map(|&(_, file)| file).collect_vec()));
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

/// Files with one key are one case, unless they have several inputs. Then each place that has its
/// own input and answer is a case, the smallest first.
fn split<'a>(files: &[&'a Path]) -> Vec<Group<'a>> {
    let whole = with_roles(files);
    if whole.inputs.len() == 1 || files.len() == 1 {
        return vec![whole];
    }

    // A file's places are its name with any extension, such as `t/1.*`, and each folder above it.
    let mut places: BTreeMap<_, Vec<&Path>> = BTreeMap::new();
    for &file in files {
        for place in file.with_extension("*").ancestors() {
            places.entry((Reverse(place.iter().count()), place.to_owned())).or_default().push(file);
        }
    }

    let mut groups = Vec::new();
    let mut taken = HashSet::new();
    for ((_, place), mut own) in places {
        own.retain(|file| !taken.contains(file));
        let group = with_roles(&own);

        // In the folder `in`, `1.txt` must not pass for the input of `exp1.txt`.
        let is_clear = group.has_marked_input || has_extension(&place, &["*"]);
        if is_clear && !group.inputs.is_empty() && !group.answers.is_empty() {
            groups.push(group);
            taken.extend(own);
        }
    }

    let rest = files.iter().copied().filter(|file| !taken.contains(file));
    groups.push(with_roles(&rest.collect_vec()));
    groups
}

fn with_roles<'a>(files: &[&'a Path]) -> Group<'a> {
    let marked = files.iter().filter_map(|&path| Some((path, Marked::file(path)?))).collect_vec();
    let shared = MARKERS.map(|it| marked.iter().map(|(_, file)| file.count(it)).min().unwrap_or(0));

    let mut group =
        Group { inputs: Vec::with_capacity(1), answers: Vec::with_capacity(1), ..Group::default() };
    let mut possible_inputs = Vec::new();
    for (path, file) in &marked {
        match role(file, shared) {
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
    group.has_marked_input = !group.inputs.is_empty();
    if !group.has_marked_input {
        group.inputs = possible_inputs;
    }
    group.answers.sort_by_key(|&(_, marker)| Reverse(marker));
    group
}

/// A file's role is in its extension, or else in the markers that not all of its group have.
/// `shared` says how often they all have each of the `MARKERS`.
fn role(file: &Marked, shared: [usize; 4]) -> Option<Marker> {
    let mut own = file.markers.clone();
    own.retain(|&marker| file.count(marker) > shared[marker as usize]);

    match file.extension {
        // `ref/1.out` is no mere output.
        Some(Marker::Output) if own.contains(&Marker::Expected) => Some(Marker::Expected),
        Some(marker) => Some(marker),
        None if own.contains(&Marker::Input) => Some(Marker::Input),
        None => own.into_iter().max(),
    }
}
