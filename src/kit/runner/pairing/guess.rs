//! The cases under the PATHs, by their marker words.

use std::collections::HashSet;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use itertools::Itertools;

use super::groups::{self, Group};
use super::ignored::{has_ignored_name, is_leftover};
use super::listing::{self, Listing};
use super::names::{Marked, Marker, has_extension, has_number_extension, is_input};
use super::rivals::{self, Rivals};
use super::{Found, unpaired};
use crate::files::{entries, is_hidden};
use crate::runner::compare::fingerprint;

/// Everything is decided for the whole of each folder that was searched, and only then narrowed to
/// the PATHs. So an input that is given alone gets the same answer as its folder gives it.
pub fn find(paths: &[PathBuf]) -> Found {
    let mut found = Found::default();
    let listing = Listing::of(paths, &mut found);

    let mut groups = groups_in_searched_folders(&listing);

    // These two come before the stale outputs are dropped, so that a stale output is neither a
    // stray file nor a PATH that was not used.
    let paired: HashSet<&Path> = groups.iter().flat_map(Group::files).collect();
    let is_asked_for = |group: &Group<'_>| group.inputs.iter().any(|it| listing.is_asked_for(it));
    let asked_files = groups.iter().filter(|group| is_asked_for(group)).flat_map(Group::files);
    let used_paths = listing.paths_with(asked_files);

    drop_stale_outputs(&mut groups);

    // Only an `out` file that is still an answer can have a rival.
    let beside_twins = files_beside_twins(&groups, &listing);
    let files = listing.files.iter().chain(&beside_twins).map(PathBuf::as_path);
    let strays = files.filter(|file| !paired.contains(file) && !has_ignored_name(file));
    let rivals = rivals::find(&groups, &strays.collect_vec(), &listing);

    // This comes last, since a group that was not asked for may show that outputs are stale.
    groups.retain(is_asked_for);
    let base = base_of_names(paths);
    for group in &groups {
        add_case(&mut found, group, &listing, &rivals, base);
    }

    unpaired::account_for(&mut found, &listing, &groups, &paired, used_paths);
    found.sorted()
}

fn groups_in_searched_folders<'a>(listing: &'a Listing<'_>) -> Vec<Group<'a>> {
    let mut groups = groups::find(listing.files.iter().map(PathBuf::as_path));
    // A twin folder only supplies answers.
    groups.retain(|group| group.inputs.iter().any(|input| listing.is_searched(input)));

    let has_dot_in_files = groups.iter().any(|group| has_extension(group.inputs[0], &["in"]));
    if has_dot_in_files {
        groups.retain(|group| !is_from_a_run_by_hand(group, listing));
    }
    groups
}

/// Beside `.in` files, `input.txt` with `output.txt` is a case only in a folder of its own.
fn is_from_a_run_by_hand(group: &Group<'_>, listing: &Listing<'_>) -> bool {
    let input = group.inputs[0];
    if has_extension(input, &["in"]) || listing.asked.contains(input) {
        return false;
    }
    if !Marked::file(input).is_some_and(|file| file.is_nameless() && file.extension.is_none()) {
        return false;
    }

    let beside = entries(&input.with_file_name(""));
    beside.filter(|file| !is_hidden(file) && !is_leftover(file)).count() > group.files().count()
}

/// One output that lies beside an `expected` file shows that outputs here are what a program printed.
fn drop_stale_outputs(groups: &mut [Group<'_>]) {
    let are_stale = groups.iter().any(|group| {
        group.has_answer_marked(Marker::Expected) && group.has_answer_marked(Marker::Output)
    });

    if are_stale {
        for group in groups {
            group.answers.retain(|&(_, marker)| marker != Marker::Output);
        }
    }
}

/// An `out` file that lies outside the PATHs, in a twin, may have a rival in a sibling of that twin.
fn files_beside_twins(groups: &[Group<'_>], listing: &Listing<'_>) -> Vec<PathBuf> {
    let is_outside = |output: &Path| !listing.is_searched(output);
    let with_twins = groups.iter().filter(|group| group.bare_output().is_some_and(is_outside));
    let input_folders = with_twins.filter_map(|group| group.inputs[0].parent()).unique();

    let mut files = Vec::new();
    for sibling in input_folders.flat_map(listing::siblings).unique() {
        // A folder that has inputs is another problem's.
        if !entries(&sibling).any(|file| is_input(&file)) {
            files.extend(entries(&sibling).sorted());
        }
    }
    files
}

/// Adds the group's case, or else says why it is ambiguous.
fn add_case(
    found: &mut Found,
    group: &Group<'_>,
    listing: &Listing<'_>,
    rivals: &Rivals<'_>,
    base: &Path,
) {
    let input = group.inputs[0];
    if let Some((files, fault)) = ambiguity(group, rivals) {
        let files = files.iter().map(|file| listing.as_typed(file, input)).collect_vec();
        return found.refuse_with_flags(&files, fault);
    }

    let (answer, _) = group.answers[0];
    let typed_input = listing.as_typed(input, input);
    let typed_answer = listing.as_typed(answer, input);
    found.add(case_name(&typed_input, base), typed_input, typed_answer);
}

/// The files that make the group ambiguous, if any do, and how.
fn ambiguity<'a>(group: &Group<'a>, rivals: &Rivals<'a>) -> Option<(Vec<&'a Path>, &'static str)> {
    if group.inputs.len() > 1 {
        return Some((group.inputs.clone(), "two inputs for one case"));
    }

    let answers = group.answers.iter().map(|&(file, _)| file).collect_vec();
    if answers.is_empty() {
        let fault = "no `expected` file, though another case has one beside its output";
        return Some((group.inputs.clone(), fault));
    }
    if answers.len() > 1 && !answers.iter().map(|file| fingerprint(file)).all_equal() {
        return Some((answers, "two answers that differ"));
    }

    let rival = rivals.get(answers[0])?;
    Some((vec![answers[0], rival], "either could be the answer, and they differ"))
}

/// The names of cases leave out the folder that was asked for, unless there are several PATHs.
fn base_of_names(paths: &[PathBuf]) -> &Path {
    match paths {
        [folder] if folder.is_dir() => folder,
        [file] => file.parent().unwrap_or(file),
        _ => Path::new(""),
    }
}

fn case_name(input: &Path, base: &Path) -> String {
    let mut name = input.strip_prefix(base).unwrap_or(input).to_path_buf();
    if !has_number_extension(&name) {
        name.set_extension("");
    }
    name.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
