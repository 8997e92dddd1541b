//! Whether a file that is in no case is half of one.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::fs::File;
use std::path::Path;

use itertools::Itertools;

use super::candidate::{Candidate, has_usual_extension};
use super::file_kind::{is_document, is_hidden, is_program};
use super::listing::{Listing, Root};
use super::matching::{Match, cases_by_folder};
use super::words::{Marker, Words};
use crate::files::checksum::checksum;
use crate::runner::lines;

pub const LACKS_ANSWER: &str = "no .out or .ans file for this input";
const LACKS_INPUT: &str = "an answer with no .in file";

type Layouts<'a> = HashSet<(Vec<Marker>, Option<&'a OsStr>)>;

/// The cases that were found, to hold the other files against.
pub struct Halves<'a> {
    listing: &'a Listing<'a>,
    inputs: Vec<&'a Path>,
    input_layouts: Layouts<'a>,
    answer_layouts: Layouts<'a>,
    cases_by_folder: HashMap<&'a Path, usize>,
    /// The folders that have a subfolder with just one case in it.
    above_single_cases: HashSet<&'a Path>,
    inputs_by_checksum: OnceCell<HashMap<String, Vec<&'a Path>>>,
}

impl<'a> Halves<'a> {
    pub fn beside(matches: &[Match<'a>], listing: &'a Listing<'a>) -> Self {
        let layout = |file: &'a Path| Some(Candidate::of(file)?.layout());
        let inputs = matches.iter().flat_map(|it| &it.inputs).copied().collect_vec();
        let answers = matches.iter().flat_map(|it| &it.answers).map(|&(file, _)| file);
        let cases_by_folder = cases_by_folder(matches);
        let single = cases_by_folder.iter().filter(|&(_, &cases)| cases == 1);
        Self {
            listing,
            input_layouts: inputs.iter().copied().filter_map(layout).collect(),
            answer_layouts: answers.filter_map(layout).collect(),
            above_single_cases: single.filter_map(|(folder, _)| folder.parent()).collect(),
            cases_by_folder,
            inputs,
            inputs_by_checksum: OnceCell::new(),
        }
    }

    /// A file is half of a case if it has a usual extension, or is named as the cases are.
    pub fn fault(&self, path: &Path, root: &Root<'_>) -> Option<&'static str> {
        let (file, folder) = (Candidate::of(path)?, path.parent()?);
        if is_hidden(folder, &root.absolute) || is_program(path) {
            return None;
        }
        let is_usual = has_usual_extension(path);
        let is_like_an_input = match is_usual {
            true => file.extension == Some(Marker::Input),
            false => self.input_layouts.contains(&file.layout()),
        };
        let is_among_single_cases = !self.cases_by_folder.contains_key(folder)
            && self.above_single_cases.contains(folder.parent()?)
            && (is_like_an_input || self.is_lone_input(path, folder));
        if !is_usual && is_document(path) {
            None
        } else if is_among_single_cases {
            Some(LACKS_ANSWER)
        } else if !is_usual && file.words.ends_in_markers_alone() {
            None // `input.txt` and `output.txt` are often left from a run by hand.
        } else if is_like_an_input {
            (!self.copies_an_input(path)).then_some(LACKS_ANSWER)
        } else {
            (is_usual || self.answer_layouts.contains(&file.layout())).then_some(LACKS_INPUT)
        }
    }

    fn is_lone_input(&self, file: &Path, folder: &Path) -> bool {
        Words::of(file.file_name()).markers == [Marker::Input]
            && self.listing.below(folder).all(|it| it == file || is_hidden(it, folder))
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
