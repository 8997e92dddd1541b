//! The cases under the PATHs, by their marker words.

use std::collections::HashSet;
use std::fs::File;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use itertools::Itertools;

use super::candidate::{Candidate, has_number_extension, is_in_file, is_only_markers};
use super::file_kind::{is_hidden, is_program};
use super::found::{Case, EXAMPLE_FLAGS, Found, NOT_A_FILE};
use super::halves::{Halves, LACKS_ANSWER};
use super::listing::{self, Listing};
use super::matching::{self, Match};
use super::words::Marker;
use crate::files::text::decode;
use crate::runner::lines;
use crate::terminal::escape::escape_path;

pub fn find(paths: &[PathBuf]) -> Found {
    let mut found = Found::default();
    let listing = listing::list(paths, &mut found);
    let is_gccs_output = |file: &Path| file.ends_with("a.out") && is_program(file);
    let mut matches = matching::find(listing.all().filter(|file| !is_gccs_output(file)));
    if listing.asked().any(|(file, _)| is_in_file(file)) {
        matches.retain(|files| !is_from_a_run_by_hand(files, &listing));
    }
    let past_outputs = matching::remove_past_outputs(&mut matches);
    matches.retain(|files| files.inputs.iter().any(|input| listing.is_asked(input)));

    // Names leave out the folder that was asked for, unless there are several.
    let base = match paths {
        [folder] if folder.is_dir() => folder,
        [file] => file.parent().unwrap_or(file),
        _ => Path::new(""),
    };
    for files in &matches {
        match case_of(files, &listing, base) {
            Ok(case) => found.add(case),
            Err(error) => found.errors.push(error),
        }
    }
    account_for_the_rest(&mut found, &listing, &matches, &past_outputs);
    found.sorted()
}

/// Beside `.in` files, `input.txt` with `output.txt` is a case only in a folder of its own.
fn is_from_a_run_by_hand(files: &Match<'_>, listing: &Listing<'_>) -> bool {
    let input = files.inputs[0];
    let folder = input.parent().unwrap_or(input);
    let is_foreign = |file: &Path| !is_hidden(file, folder) && !files.files().contains(&file);
    !is_in_file(input)
        && is_only_markers(input)
        && !listing.is_named(input)
        && listing.below(folder).any(is_foreign)
}

fn case_of(files: &Match<'_>, listing: &Listing<'_>, base: &Path) -> Result<Case, String> {
    let inputs = files.inputs.iter().map(|file| listing.as_typed(file)).collect_vec();
    let answers = files.answers.iter().map(|(file, _)| listing.as_typed(file)).collect_vec();
    let list = |files: &[PathBuf]| files.iter().map(|file| escape_path(file)).join(" and ");
    let [input] = &inputs[..] else {
        return Err(format!("{}: two inputs for one case", list(&inputs)));
    };
    let Some((answer, others)) = answers.split_first() else {
        let fault = "no `expected` file, though other cases have one. Its output is a past run's";
        return Err(format!("{}: {fault}", list(&inputs)));
    };
    if !others.iter().all(|other| agree(answer, other)) {
        return Err(format!("{}: two answers that differ", list(&answers)));
    }
    let mut name = input.strip_prefix(base).unwrap_or(input).to_path_buf();
    if !has_number_extension(&name) {
        name.set_extension("");
    }
    let name = name.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    Ok(Case { name, input: input.clone(), answer: answer.clone() })
}

fn agree(one: &Path, other: &Path) -> bool {
    let compare = || lines::first_difference(File::open(one)?, decode(File::open(other)?), false);
    // Opening a named pipe could wait for ever.
    one.is_file() && other.is_file() && matches!(compare(), Ok(None))
}

fn account_for_the_rest(
    found: &mut Found,
    listing: &Listing<'_>,
    matches: &[Match<'_>],
    past_outputs: &HashSet<&Path>,
) {
    let inputs: HashSet<&Path> = matches.iter().flat_map(|it| &it.inputs).copied().collect();
    let mut accounted: HashSet<&Path> = matches.iter().flat_map(Match::files).collect();
    let mut halves = None;
    for (file, root) in listing.asked().filter(|(file, _)| !inputs.contains(file)) {
        let fault = if !root.is_folder {
            let last_marker = Candidate::of(root.typed).and_then(|mut it| it.words.markers.pop());
            if last_marker != Some(Marker::Input) || accounted.contains(file) {
                found.has_bad_path = true;
                found
                    .refuse(root.typed, "not an input file, such as 1.in. A command goes after --");
                continue;
            }
            Some(LACKS_ANSWER)
        } else if accounted.contains(file) {
            continue;
        } else if past_outputs.contains(file) {
            None
        } else {
            halves.get_or_insert_with(|| Halves::beside(matches, listing)).fault(file, root)
        };
        let typed = listing.as_typed(file);
        match fault {
            Some(fault) => {
                found.refuse(&typed, if file.is_file() { fault } else { NOT_A_FILE });
                accounted.insert(file);
            }
            None => found.leave_out(typed, root.typed),
        }
    }
    for root in listing.roots.iter().filter(|root| root.is_folder) {
        if !listing.below(&root.absolute).any(|file| accounted.contains(file)) {
            let advice = format!("For another layout, give flags such as {EXAMPLE_FLAGS}");
            found.refuse(
                root.typed,
                &format!("no testcases in it, such as 1.in with 1.out. {advice}"),
            );
        }
    }
}
