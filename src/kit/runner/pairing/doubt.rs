//! An `out` file may be what a program printed last time, if a stray text file is named like it:
//! their paths have the same words, or one of the two has one word more.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::Path;

use itertools::Itertools;

use super::groups::Group;
use super::ignored::{could_be_an_answer, is_put_away};
use super::listing::Listing;
use super::names::{answer_markers, is_number, plain_words};
use crate::files::hash;
use crate::runner::compare::fingerprint;

/// Of so many different texts, one is neither empty nor that of the `out` file.
const ENOUGH_TEXTS: usize = 3;

/// A case, and a stray file that is named like its `out` file.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    pub stray: &'a Path,
    text_of_stray: Option<u64>,
}

/// The pairs that put cases in doubt. The files of the first pair differ.
pub fn find<'a>(cases: &[Group<'a>], strays: &[&'a Path], listing: &Listing<'_>) -> Vec<Pair<'a>> {
    let strays = strays.iter().copied().into_group_map_by(|file| hash(plain_words(file)));
    let mut texts = HashMap::new();

    let mut doubts = Vec::new();
    for set in sets_of_likes(cases, &strays) {
        let mut pairs = Vec::new();
        for (case, words) in set {
            let input = case.inputs[0];
            let (output, _) = case.answers[0];
            let files = texts.entry(words).or_insert_with(|| different_texts(&strays[&words]));

            for &(stray, text_of_stray) in files.iter() {
                let is_outside = listing.is_searched(output) && !listing.is_searched(stray);
                if !is_outside && !is_put_away(stray, output) {
                    pairs.push(Pair { input, output, stray, text_of_stray });
                }
            }
        }

        let has_two_cases = !pairs.iter().map(|pair| pair.input).all_equal();
        let has_marker = |pair: &Pair<'_>| answer_markers(pair.stray) > answer_markers(pair.output);
        if (has_two_cases || pairs.iter().any(has_marker))
            && pairs.iter().any(|pair| listing.is_asked_for(pair.input))
            && let Some(first_to_differ) = pairs.iter().position(differs)
        {
            pairs.swap(0, first_to_differ);
            doubts.extend(pairs);
        }
    }
    doubts
}

/// Each case, with the hash of the words of the strays that are named like its `out` file. The cases
/// of a set have one layout, and the same word more or fewer.
fn sets_of_likes<'g, 'a>(
    cases: &'g [Group<'a>],
    strays: &HashMap<u64, Vec<&Path>>,
) -> Vec<Vec<(&'g Group<'a>, u64)>> {
    if strays.is_empty() {
        return Vec::new();
    }

    let mut likes = Vec::new();
    let mut cases_by_words: HashMap<u64, Vec<&Group<'_>>> = HashMap::new();
    for case in cases {
        let Some(output) = case.bare_output() else { continue };
        cases_by_words.entry(hash(plain_words(output))).or_default().push(case);

        for (extra_word, words) in with_a_word_fewer(output) {
            if strays.contains_key(&words) {
                likes.push((hash((case.layout(), extra_word)), (case, words)));
            }
        }
    }

    for (&words, files) in strays {
        for (extra_word, rest) in with_a_word_fewer(files[0]) {
            for &case in cases_by_words.get(&rest).into_iter().flatten() {
                likes.push((hash((case.layout(), &extra_word)), (case, words)));
            }
        }
    }

    likes.sort_by_key(|&(_, (case, words))| (case.inputs[0], words));
    let sets = likes.into_iter().into_group_map().into_values();
    sets.sorted_by_key(|set| (set[0].0.inputs[0], set[0].1)).collect()
}

/// Each word of the path that is no number, with the hash of the others. First comes no word at all.
fn with_a_word_fewer(path: &Path) -> Vec<(Option<String>, u64)> {
    let words = plain_words(path);

    let mut choices = vec![(None, hash(&words))];
    for (index, word) in words.iter().enumerate() {
        if !is_number(word.as_ref()) {
            let mut others = words.iter().collect_vec();
            others.remove(index);
            choices.push((Some(word.clone()), hash(others)));
        }
    }
    choices
}

/// Any number of strays may have the same words, so a few stand for all, each with its fingerprint.
fn different_texts<'a>(files: &[&'a Path]) -> Vec<(&'a Path, Option<u64>)> {
    let marked_first = files.iter().sorted_by_cached_key(|file| Reverse(answer_markers(file)));
    let possible_answers = marked_first.filter(|file| could_be_an_answer(file));

    let texts = possible_answers.map(|&file| (file, fingerprint(file)));
    texts.unique_by(|&(_, text)| text).take(ENOUGH_TEXTS).collect()
}

/// An empty file may be an answer, but it shows no difference.
fn differs(pair: &Pair<'_>) -> bool {
    let is_empty = pair.stray.metadata().is_ok_and(|file| file.len() == 0);
    !is_empty && pair.text_of_stray != fingerprint(pair.output)
}
