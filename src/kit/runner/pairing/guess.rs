//! The cases under the PATHs, by their marker words.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use itertools::Itertools;

use super::listing::Listing;
use super::names::Marker::{self, Expected, Input, Output};
use super::names::{
    Marked, has_number_extension, is_among, is_hidden, is_ignored, is_input, is_number,
};
use super::{Case, Found, Group, NOT_A_FILE, USE_THE_FLAGS, rivals};
use crate::files::entries;
use crate::runner::compare::{fingerprint, is_binary};

const LACKS_ANSWER: &str = "no .out or .ans file for this input";
const LACKS_EXPECTED: &str = "no `expected` file, though another case has one beside its output";
const NO_INPUT: &str = "not an input file with an answer. A command goes after --";

pub fn find(paths: &[PathBuf]) -> Found {
    let mut found = Found::default();
    let listing = Listing::of(paths, &mut found);
    let files = || listing.files.iter().map(PathBuf::as_path);
    let mut groups = group(files().filter(|file| !(file.ends_with("a.out") && is_binary(file))));
    groups.retain(|group| group.inputs.iter().any(|input| listing.folder_above(input).is_some()));
    if groups.iter().any(|group| is_among(group.inputs[0].extension(), "in")) {
        groups.retain(|group| !is_from_a_run_by_hand(group, &listing));
    }
    let paired: HashSet<&Path> = groups.iter().flat_map(Group::files).collect();
    let has_both =
        |group: &Group<'_>| matches!(group.answers[..], [(_, Expected), .., (_, Output)]);
    if groups.iter().any(has_both) {
        groups.iter_mut().for_each(|group| group.answers.retain(|&(_, marker)| marker != Output));
    }
    groups
        .retain(|group| group.inputs.iter().any(|file| listing.path_that_asks_for(file).is_some()));
    let rivals = rivals::find(&groups, &listing, &paired);

    // Names leave out the folder that was asked for, unless there are several.
    let base = match paths {
        [folder] if folder.is_dir() => folder,
        [file] => file.parent().unwrap_or(file),
        _ => Path::new(""),
    };
    for group in &groups {
        let typed = |file: &Path| listing.as_typed(file, group.inputs[0]);
        let answers = group.answers.iter().map(|&(file, _)| file).collect_vec();
        let (files, fault) = match (&group.inputs[..], &answers[..]) {
            ([_, _, ..], _) => (group.inputs.clone(), "two inputs for one case"),
            (inputs, []) => (inputs.into(), LACKS_EXPECTED),
            (_, [_, _, ..]) if !answers.iter().map(|file| fingerprint(file)).all_equal() => {
                (answers, "two answers that differ")
            }
            (_, &[answer, ..]) if rivals.contains_key(answer) => {
                (vec![answer, &rivals[answer]], "either could be the answer, and they differ")
            }
            (inputs, [answer, ..]) => {
                let input = typed(inputs[0]);
                found.add(Case { name: case_name(&input, base), input, answer: typed(answer) });
                continue;
            }
        };
        let files = files.into_iter().map(typed).collect_vec();
        found.refuse(&files, &format!("{fault}. {USE_THE_FLAGS}"));
    }
    account_for_the_rest(&mut found, &listing, &groups, paired);
    found.sorted()
}

/// Beside `.in` files, `input.txt` with `output.txt` is a case only in a folder of its own.
fn is_from_a_run_by_hand(group: &Group<'_>, listing: &Listing<'_>) -> bool {
    let input = group.inputs[0];
    let is_shown = |file: &PathBuf| !file.file_name().is_some_and(|name| is_hidden(name.as_ref()));
    Marked::file(input).is_some_and(|file| file.is_nameless() && file.extension.is_none())
        && !listing.asked.contains(input)
        && entries(&input.with_file_name("")).filter(is_shown).count() > group.files().count()
}

fn case_name(input: &Path, base: &Path) -> String {
    let mut name = input.strip_prefix(base).unwrap_or(input).to_path_buf();
    if !has_number_extension(&name) {
        name.set_extension("");
    }
    name.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// What the inputs of one layout have in common, and likewise its answers. A file with no name of
/// its own, such as `input.txt`, is only like those that lie as deep, in folders of one case each.
fn layout(path: &Path) -> Option<(Vec<Marker>, Option<&OsStr>, usize)> {
    let file = Marked::file(path)?;
    Some(match file.is_nameless() {
        true => (file.markers, None, path.components().count()),
        false => (file.markers, path.extension().filter(|_| !has_number_extension(path)), 0),
    })
}

/// A file is half of a case if it has a usual extension, or is named as the cases are.
fn account_for_the_rest(
    found: &mut Found,
    listing: &Listing<'_>,
    groups: &[Group<'_>],
    paired: HashSet<&Path>,
) {
    let inputs = || groups.iter().flat_map(|group| group.inputs.iter().copied());
    let answers = groups.iter().flat_map(|group| &group.answers).map(|&(file, _)| file);
    let input_layouts = LazyCell::new(|| inputs().filter_map(layout).collect::<HashSet<_>>());
    let answer_layouts = LazyCell::new(|| answers.filter_map(layout).collect::<HashSet<_>>());
    let input_texts = LazyCell::new(|| inputs().filter_map(fingerprint).collect::<HashSet<_>>());
    let half = |file: &Path, below: &Path| {
        let (own, is_usual) = (layout(file)?, is_among(file.extension(), "in out ans"));
        if is_hidden(below.parent()?) || is_binary(file) || !is_usual && is_ignored(file) {
            None
        } else if is_among(file.extension(), "in") || !is_usual && input_layouts.contains(&own) {
            // Library Checker keeps copies of inputs in `gen/`.
            let is_copy = fingerprint(file).is_some_and(|text| input_texts.contains(&text));
            (!is_copy).then_some(LACKS_ANSWER)
        } else {
            (is_usual || answer_layouts.contains(&own)).then_some("an answer with no .in file")
        }
    };
    let mut empty: BTreeSet<&Path> = listing.asked.iter().map(PathBuf::as_path).collect();
    inputs().flat_map(Path::ancestors).for_each(|path| _ = empty.remove(path));
    for file in listing.files.iter().filter(|file| !paired.contains(file.as_path())) {
        let top = listing.path_that_asks_for(file).filter(|top| top != file);
        let Some(below) = top.and_then(|top| file.strip_prefix(top).ok()) else { continue };
        let typed = listing.as_typed(file, file);
        if let Some(fault) = half(file, below) {
            found.refuse(&[typed], if file.is_file() { fault } else { NOT_A_FILE });
            file.ancestors().for_each(|path| _ = empty.remove(path));
        } else if !is_hidden(below) && !is_ignored(file) {
            found.left_out.push(typed);
        }
    }
    for path in empty {
        let fault = match (path.is_dir(), is_input(path)) {
            (true, _) => &format!("no testcases in it, such as 1.in with 1.out. {USE_THE_FLAGS}"),
            (false, true) => LACKS_ANSWER,
            (false, false) => NO_INPUT,
        };
        found.has_bad_path |= !path.is_dir() && !is_input(path);
        found.refuse(&[listing.as_typed(path, path)], fault);
    }
}

/// Files whose paths differ only in markers belong together. Each group has an input and an answer.
fn group<'a>(files: impl Iterator<Item = &'a Path>) -> Vec<Group<'a>> {
    // Only a hash of each key is kept, so that a large folder takes little memory.
    let hasher = RandomState::new();
    let hashed = files.filter_map(|file| Some((hasher.hash_one(Marked::file(file)?.key), file)));
    let hashed = hashed.sorted_by_key(|&(hash, _)| hash).collect_vec();
    let mut groups = Vec::new();
    for alike in hashed.chunk_by(|one, next| one.0 == next.0) {
        let mut rest = alike.iter().map(|&(_, file)| file).collect_vec();
        // `NAME.in` with `NAME.out` beside it is a case, whatever other case has a name like it.
        let inputs = sort_out(&rest).inputs;
        let is_dot_in = |path: &Path| inputs.len() > 1 && is_among(path.extension(), "in");
        for input in inputs.iter().filter(|path| is_dot_in(path)) {
            let is_its_own = |file: &&Path| file.with_extension("") == input.with_extension("");
            let own = sort_out(&rest.iter().copied().filter(is_its_own).collect_vec());
            rest.retain(|file| own.answers.is_empty() || !is_its_own(file));
            groups.push(own);
        }
        groups.push(sort_out(&rest));
    }
    groups.retain(|group| !group.inputs.is_empty() && !group.answers.is_empty());
    groups.sort_by_key(|group| group.inputs[0]);
    groups
}

/// A file's role is in its extension, or else in the markers that not all of the files have.
fn sort_out<'a>(files: &[&'a Path]) -> Group<'a> {
    let marked = files.iter().filter_map(|&file| Some((file, Marked::file(file)?))).collect_vec();
    let count = |file: &Marked, marker| file.markers.iter().filter(|&&own| own == marker).count();
    let mut group = Group { inputs: Vec::with_capacity(1), answers: Vec::with_capacity(1) };
    let mut bare = Vec::new();
    for (path, file) in &marked {
        let is_distinctive = |&marker: &Marker| {
            marked.iter().any(|(_, other)| count(other, marker) < count(file, marker))
        };
        let own = file.markers.iter().copied().filter(is_distinctive).collect_vec();
        let role = if own.contains(&Input) { own.iter().min() } else { own.iter().max() };
        let is_bare = count(file, Input) > 0 || path.file_name().is_some_and(is_number);
        match file.extension.or(role.copied()) {
            Some(Input) => group.inputs.push(path),
            Some(marker) => group.answers.push((path, marker)),
            None => bare.extend(is_bare.then_some(*path)),
        }
    }
    // `input1.txt` is the input of `input1.out`, and `01` of `01.a`.
    if group.inputs.is_empty() {
        group.inputs = bare;
    }
    group.answers.sort_by_key(|&(_, marker)| std::cmp::Reverse(marker));
    group
}
