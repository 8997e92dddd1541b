//! The cases under the PATHs, by their marker words.

use std::collections::HashSet;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use itertools::Itertools;

use super::doubt::{self, Doubts, Pair};
use super::groups::{self, Group};
use super::ignored::{has_ignored_name, is_leftover};
use super::listing::{self, Listing};
use super::names::{Marked, has_number_extension, is_input};
use super::{Found, unpaired};
use crate::files::{entries, has_extension, is_hidden};
use crate::runner::compare::fingerprint;
use crate::terminal::thousands;

/// Everything is decided for the whole of each folder that was searched, and only then narrowed to
/// the PATHs. So an input that is given alone gets the same answer as its folder gives it.
pub fn find(paths: &[PathBuf]) -> Found {
    let mut found = Found::default();
    let listing = Listing::of(paths, &mut found);

    // Pair the files by their names.
    let mut groups = groups_in_searched_folders(&listing);
    let mut claimed: HashSet<&Path> = groups.iter().flat_map(Group::files).collect();

    // Refuse the cases whose `out` files the other files put in doubt.
    let beside_twins = files_beside_twins(&groups, &listing);
    let files = listing.files.iter().chain(&beside_twins).map(PathBuf::as_path);
    let strays = files.filter(|file| !claimed.contains(file) && !has_ignored_name(file));
    let doubts = doubt::find(&groups, &strays.collect_vec(), &listing);
    refuse_doubts(&mut found, &doubts, &listing);
    claimed.extend(&doubts.strays);

    // Take the other cases that were asked for.
    groups.retain(|group| group.inputs.iter().any(|input| listing.is_asked_for(input)));
    let base = base_of_names(paths);
    for group in groups.iter().filter(|group| !doubts.inputs.contains(group.inputs[0])) {
        add_case(&mut found, group, &listing, base);
    }

    unpaired::account_for(&mut found, &listing, &groups, &claimed);
    found.finish()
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

/// `out` files that lie outside the PATHs, in a twin, may be put in doubt by a sibling of that twin.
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

/// One message for all.
fn refuse_doubts(found: &mut Found, doubts: &Doubts<'_>, listing: &Listing<'_>) {
    let Doubts { inputs, examples, .. } = doubts;
    let first = examples.iter().min_by_key(|pair| (pair.input, pair.stray));
    let Some(&Pair { input, output, stray, .. }) = first else { return };

    let cases = if inputs.len() == 1 { "case is" } else { "cases are" };
    let count = thousands(inputs.len());
    let fault = format!("either could be the answer, and they differ. {count} {cases} in doubt");
    found.refuse_with_flags(&[output, stray].map(|file| listing.as_typed(file, input)), &fault);
    found.refused_with_another = inputs.iter().filter(|it| listing.is_asked_for(it)).count() - 1;
}

/// Adds the group's case, or else says why it is ambiguous.
fn add_case(found: &mut Found, group: &Group<'_>, listing: &Listing<'_>, base: &Path) {
    let input = group.inputs[0];
    if let Some((files, fault)) = ambiguity(group) {
        let files = files.iter().map(|file| listing.as_typed(file, input)).collect_vec();
        return found.refuse_with_flags(&files, fault);
    }

    let (answer, _) = group.answers[0];
    let typed_input = listing.as_typed(input, input);
    let typed_answer = listing.as_typed(answer, input);
    found.add(case_name(&typed_input, base), typed_input, typed_answer);
}

/// The files that make the group ambiguous, if any do, and how.
fn ambiguity<'a>(group: &Group<'a>) -> Option<(Vec<&'a Path>, &'static str)> {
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
    None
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
