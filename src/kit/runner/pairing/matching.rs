//! Gives each input its answer. Where several could be it, the nearest wins.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use itertools::Itertools;

use super::candidate::{Candidate, Distance};
use super::words::Marker;

/// The files of one case. If it has several inputs, or answers that differ, it is ambiguous.
pub struct Match<'a> {
    pub inputs: Vec<&'a Path>,
    pub answers: Vec<(&'a Path, Marker)>,
}

/// Two files that could be a case.
#[derive(Clone, Copy)]
struct Pair<'a> {
    input: &'a Path,
    answer: &'a Path,
    distance: Distance,
    marker: Marker,
    is_clear: bool,
}

impl<'a> Match<'a> {
    pub fn files(&self) -> impl Iterator<Item = &'a Path> {
        self.inputs.iter().copied().chain(self.answers.iter().map(|&(file, _)| file))
    }

    /// The nearest folder that has all of its files below it.
    pub fn folder(&self) -> &'a Path {
        let has_all = |folder: &&Path| self.files().all(|file| file.starts_with(folder));
        self.inputs[0].ancestors().skip(1).find(has_all).unwrap_or(self.inputs[0])
    }

    fn has(&self, marker: Marker) -> bool {
        self.answers.iter().any(|&(_, it)| it == marker)
    }
}

pub fn find<'a>(files: impl Iterator<Item = &'a Path>) -> Vec<Match<'a>> {
    // Only a hash of each key is kept, so that a large folder takes little memory.
    let hasher = RandomState::new();
    let hashed = files.filter_map(|it| Some((hasher.hash_one(Candidate::of(it)?.words.key), it)));
    let hashed = hashed.sorted_by_key(|&(hash, _)| hash).collect_vec();
    let mut matches = Vec::new();
    for alike in hashed.chunk_by(|one, next| one.0 == next.0) {
        let alike = alike.iter().filter_map(|(_, file)| Candidate::of(file)).collect_vec();
        matches.extend(nearest_pairs(&alike).iter().map(|pairs| into_match(pairs)));
    }
    matches.sort_by_key(|it| it.inputs[0]);
    matches
}

/// The pairs of each case, among files whose paths differ only in markers.
fn nearest_pairs<'a>(files: &[Candidate<'a>]) -> Vec<Vec<Pair<'a>>> {
    let pair = |(input, answer): (&Candidate<'a>, &Candidate<'a>)| {
        let (distance, marker) = answer.as_answer_to(input)?;
        let is_clear = input.is_clearly_input_of(answer);
        let pair = Pair { input: input.path, answer: answer.path, distance, marker, is_clear };
        (input.words.key == answer.words.key).then_some(pair)
    };
    let pairs = files.iter().cartesian_product(files).filter_map(pair).collect_vec();
    // Otherwise `1.txt` could take the place of `1.input`, just because they lie in a folder `in`.
    let has_clear_input = |answer| pairs.iter().any(|it| it.is_clear && it.answer == answer);
    let pairs = pairs.iter().copied().filter(|it| it.is_clear || !has_clear_input(it.answer));
    let pairs = pairs.sorted_by_key(|pair| pair.distance).collect_vec();

    let mut taken = Vec::new();
    let mut cases: Vec<Vec<Pair<'_>>> = Vec::new();
    for nearest in &pairs {
        let is_free = |it: &Pair<'_>| !taken.contains(&it.input) && !taken.contains(&it.answer);
        let is_tied = |it: &Pair<'_>| {
            it.distance == nearest.distance
                && (it.input == nearest.input || it.answer == nearest.answer)
        };
        if is_free(nearest) {
            let case = pairs.iter().copied().filter(is_free).filter(is_tied).collect_vec();
            taken.extend(case.iter().flat_map(|pair| [pair.input, pair.answer]));
            cases.push(case);
        }
    }
    // An answer that is farther off still has a say. A mere output only shows that a program ran.
    for pair in pairs.iter().sorted_by_key(|pair| pair.marker == Marker::Output) {
        if let Some(case) = cases.iter_mut().find(|case| case[0].input == pair.input)
            && (pair.marker != Marker::Output
                || case.iter().any(|it| it.marker == Marker::Expected))
            && !taken.contains(&pair.answer)
        {
            taken.push(pair.answer);
            case.push(*pair);
        }
    }
    cases
}

fn into_match<'a>(pairs: &[Pair<'a>]) -> Match<'a> {
    let mut found = Match { inputs: Vec::with_capacity(1), answers: Vec::with_capacity(1) };
    for &Pair { input, answer, marker, .. } in pairs {
        if !found.inputs.contains(&input) {
            found.inputs.push(input);
        }
        if found.answers.iter().all(|&(file, _)| file != answer) {
            found.answers.push((answer, marker));
        }
    }
    found
}

/// How many cases each `Match::folder` has.
pub fn cases_by_folder<'a>(matches: &[Match<'a>]) -> HashMap<&'a Path, usize> {
    matches.iter().counts_by(Match::folder)
}

/// Takes each `output` from the answers of a set in which some case has an `expected` file too,
/// and returns those outputs. That may leave a case with no answer.
pub fn remove_past_outputs<'a>(matches: &mut [Match<'a>]) -> HashSet<&'a Path> {
    let counts = cases_by_folder(matches);
    // A set is the folders of one case each that are siblings, or else the cases whose inputs
    // share a folder, such as `tests/in`.
    let set_of = |case: &Match<'a>| {
        let folder = case.folder();
        if counts[folder] == 1 {
            return (folder.parent(), "siblings");
        }
        let mut above_input = case.inputs[0].ancestors().skip(1);
        (above_input.find(|it| it.parent() == Some(folder)).or(Some(folder)), "shared")
    };
    let with_both = matches.iter().filter(|it| it.has(Marker::Expected) && it.has(Marker::Output));
    let sets: HashSet<_> = with_both.map(set_of).collect();
    let mut outputs = HashSet::new();
    for case in matches.iter_mut().filter(|case| !sets.is_empty() && sets.contains(&set_of(case))) {
        let removed = case.answers.extract_if(.., |&mut (_, marker)| marker == Marker::Output);
        outputs.extend(removed.map(|(file, _)| file));
    }
    outputs
}
