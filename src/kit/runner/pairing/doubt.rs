//! An `out` file may be what a program printed last time, if a stray text file is named like it:
//! their paths have the same words, or one of the two has one word more.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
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

/// By the hash of a path's words.
type ByWords<T> = HashMap<u64, Vec<T>>;

#[derive(Default)]
pub struct Doubts<'a> {
    /// Those of the cases that are in doubt, and the files that put them there.
    pub inputs: HashSet<&'a Path>,
    pub strays: HashSet<&'a Path>,
    /// Some pairs whose files differ.
    pub examples: Vec<Pair<'a>>,
}

/// A case, and a stray file that is named like its `out` file.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    pub stray: &'a Path,
    text_of_stray: Option<u64>,
}

/// A case, and the hash of some words that make a stray file named like its `out` file.
struct Like<'g, 'a> {
    case: &'g Group<'a>,
    words: u64,
    /// The hash of the case's layout, and of the one word that is more or fewer.
    set: u64,
}

pub fn find<'a>(cases: &[Group<'a>], strays: &[&'a Path], listing: &Listing<'_>) -> Doubts<'a> {
    if strays.is_empty() {
        return Doubts::default();
    }

    let strays = strays.iter().copied().into_group_map_by(|file| hash(plain_words(file)));
    let mut likes = find_likes(cases, &strays);
    likes.sort_by_key(|like| (like.set, like.case.inputs[0]));

    let mut doubts = Doubts::default();
    let mut texts = HashMap::new();
    for set in likes.chunk_by(|one, next| one.set == next.set) {
        let mut pairs = Vec::new();
        for &Like { case, words, .. } in set {
            let (output, _) = case.answers[0];
            let files = texts.entry(words).or_insert_with(|| different_texts(&strays[&words]));

            for &(stray, text_of_stray) in files.iter() {
                let is_outside = listing.is_searched(output) && !listing.is_searched(stray);
                if !is_outside && !is_put_away(stray, output) {
                    pairs.push(Pair { input: case.inputs[0], output, stray, text_of_stray });
                }
            }
        }

        let has_two_cases = !pairs.iter().map(|pair| pair.input).all_equal();
        let has_marker = |pair: &Pair<'_>| answer_markers(pair.stray) > answer_markers(pair.output);
        if (has_two_cases || pairs.iter().any(has_marker))
            && pairs.iter().any(|pair| listing.is_asked_for(pair.input))
            && let Some(&example) = pairs.iter().find(|pair| differs(pair))
        {
            doubts.inputs.extend(pairs.iter().map(|pair| pair.input));
            doubts.strays.extend(pairs.iter().map(|pair| pair.stray));
            doubts.examples.push(example);
        }
    }
    doubts
}

/// First where the `out` file has the one word more, and then where the stray file has it.
fn find_likes<'g, 'a>(cases: &'g [Group<'a>], strays: &ByWords<&Path>) -> Vec<Like<'g, 'a>> {
    let mut likes = Vec::new();
    let mut cases_by_words: ByWords<&Group<'_>> = HashMap::new();
    for case in cases {
        let Some(output) = case.bare_output() else { continue };
        let own_words = plain_words(output);
        cases_by_words.entry(hash(&own_words)).or_default().push(case);

        for (extra_word, words) in with_a_word_fewer(&own_words) {
            if strays.contains_key(&words) {
                likes.push(Like { case, words, set: hash((case.layout(), extra_word)) });
            }
        }
    }

    for (&words, files) in strays {
        for (extra_word, rest) in with_a_word_fewer(&plain_words(files[0])) {
            for &case in cases_by_words.get(&rest).into_iter().flatten() {
                likes.push(Like { case, words, set: hash((case.layout(), &extra_word)) });
            }
        }
    }
    likes
}

/// Each word that is no number, with the hash of the others. First comes no word at all.
fn with_a_word_fewer(words: &[String]) -> Vec<(Option<String>, u64)> {
    let mut choices = vec![(None, hash(words))];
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
