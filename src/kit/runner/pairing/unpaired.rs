//! What is in no case. Half a case is an error, and so is a PATH that gives nothing. Any other file
//! is counted in a note, unless it is one to ignore.

use std::cell::{LazyCell, OnceCell};
use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::groups::Group;
use super::ignored::{
    has_ignored_name, has_source_name, is_compiled, is_ignored, is_leftover, is_script,
};
use super::listing::Listing;
use super::names::{Marked, Marker, fixed_extension, is_input};
use super::{Found, NOT_A_FILE};
use crate::files::{has_extension, is_hidden};
use crate::runner::compare::{fingerprint, is_binary};

const LACKS_ANSWER: &str = "no .out or .ans file for this input";
const LACKS_INPUT: &str = "an answer with no .in file";

/// `groups` are those that were asked for. The `claimed` files have a part in any group.
pub fn account_for(
    found: &mut Found,
    listing: &Listing<'_>,
    groups: &[Group<'_>],
    claimed: &HashSet<&Path>,
) {
    let mut used_paths = listing.paths_with(groups.iter().flat_map(Group::files));

    let known = LazyCell::new(|| KnownCases::new(groups));
    for file in listing.files.iter().filter(|file| !claimed.contains(file.as_path())) {
        let Some(below) = listing.below_its_path(file) else { continue };
        let is_in_hidden_folder = below.ancestors().skip(1).any(is_hidden);
        if is_in_hidden_folder || known.is_in_leftover_folder(file) && !is_input(file) {
            continue;
        }

        let typed = listing.as_typed(file, file);
        if let Some(fault) = known.half_a_case(file) {
            if file.is_file() {
                found.refuse_with_flags(&[typed], fault);
            } else {
                found.refuse(&[typed], NOT_A_FILE);
            }
            used_paths.extend(listing.paths_with([file.as_path()]));
        } else if !is_ignored(file) {
            found.left_out.push(typed);
        }
    }

    account_for_unused_paths(found, listing, &used_paths);
}

fn account_for_unused_paths(found: &mut Found, listing: &Listing<'_>, used: &HashSet<&Path>) {
    let folders_with_cases: HashSet<&Path> = used.iter().filter_map(|path| path.parent()).collect();
    let unused = listing.asked.iter().map(PathBuf::as_path).filter(|path| !used.contains(path));

    for path in unused.sorted() {
        let typed = listing.as_typed(path, path);
        // The shell's `cases/*` also gives whatever lies among the cases.
        let is_among_cases = path.parent().is_some_and(|it| folders_with_cases.contains(it));

        if path.is_dir() {
            if is_among_cases && is_leftover(path) {
                found.left_out.push(typed);
            } else {
                found.refuse_with_flags(&[typed], "no testcases in it, such as 1.in with 1.out");
            }
        } else if is_input(path) {
            found.refuse_with_flags(&[typed], LACKS_ANSWER);
        } else if is_among_cases && is_in_no_case(path) {
            let is_source = has_source_name(path) || is_script(path);
            found.may_name_a_program |= is_source || !is_ignored(path);
            found.left_out.push(typed);
        } else {
            found.may_name_a_program = true;
            let fault = "not an input file with an answer. A command goes after --";
            found.refuse_with_flags(&[typed], fault);
        }
    }
}

fn is_in_no_case(file: &Path) -> bool {
    is_ignored(file) || Marked::file(file).is_none() || is_compiled(file)
}

/// The cases that were found. Most folders have no other files, and then this is never made.
struct KnownCases<'a> {
    inputs: Vec<&'a Path>,
    input_forms: HashSet<Form<'a>>,
    answer_forms: HashSet<Form<'a>>,
    folders: HashSet<&'a Path>,
    /// This takes reading every input, so it waits until an input lacks its answer.
    input_texts: OnceCell<HashSet<u64>>,
}

impl<'a> KnownCases<'a> {
    fn new(groups: &[Group<'a>]) -> Self {
        let inputs = groups.iter().flat_map(|group| &group.inputs).copied().collect_vec();
        let answers = groups.iter().flat_map(|group| &group.answers);
        Self {
            input_forms: inputs.iter().copied().filter_map(Form::of).collect(),
            answer_forms: answers.filter_map(|&(file, _)| Form::of(file)).collect(),
            folders: inputs.iter().filter_map(|input| input.parent()).collect(),
            input_texts: OnceCell::new(),
            inputs,
        }
    }

    /// Whether it lies in a folder such as `tmp` or `logs`, which has no cases.
    fn is_in_leftover_folder(&self, file: &Path) -> bool {
        file.parent().is_some_and(|folder| is_leftover(folder) && !self.folders.contains(folder))
    }

    /// What the file lacks, if it has a usual extension, or is named as the cases' files are.
    fn half_a_case(&self, file: &'a Path) -> Option<&'static str> {
        let form = Form::of(file)?;
        let has_usual_extension = has_extension(file, &["in", "out", "ans"]);
        if is_binary(file) || !has_usual_extension && is_no_testcase(file) {
            return None;
        }

        let is_an_input = has_extension(file, &["in"])
            || !has_usual_extension && self.input_forms.contains(&form);
        if is_an_input {
            // Library Checker keeps copies of inputs in `gen/`.
            return if self.has_copy_of(file) { None } else { Some(LACKS_ANSWER) };
        }

        let is_an_answer = has_usual_extension || self.answer_forms.contains(&form);
        if is_an_answer { Some(LACKS_INPUT) } else { None }
    }

    fn has_copy_of(&self, file: &Path) -> bool {
        let texts = || self.inputs.iter().copied().filter_map(fingerprint).collect();
        let all = self.input_texts.get_or_init(texts);
        fingerprint(file).is_some_and(|text| all.contains(&text))
    }
}

/// A numbered file that is named as the cases are must not vanish just because it starts with `#!`.
fn is_no_testcase(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default();
    let is_numbered = name.as_encoded_bytes().iter().any(u8::is_ascii_digit);

    has_ignored_name(file) || !is_numbered && is_script(file)
}

/// How a file is named, apart from its case's name.
#[derive(PartialEq, Eq, Hash)]
struct Form<'a> {
    markers: Vec<Marker>,
    extension: Option<&'a OsStr>,
    /// A file such as `input.txt` is only like those that lie as deep, in folders of one case each.
    depth: Option<usize>,
}

impl<'a> Form<'a> {
    fn of(path: &'a Path) -> Option<Self> {
        let file = Marked::file(path)?;
        if file.is_nameless() {
            let depth = Some(path.components().count());
            return Some(Self { markers: file.markers, extension: None, depth });
        }

        Some(Self { markers: file.markers, extension: fixed_extension(path), depth: None })
    }
}
