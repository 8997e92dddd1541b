//! Gives each input its answer. Where `names` allows several, the nearest wins.

use std::collections::HashSet;

use itertools::Itertools;

use super::names::{Distance, Marker, Name};

/// The files of one case. If it has several inputs, or answers that differ, it is ambiguous.
pub struct Group<'a> {
    pub inputs: Vec<&'a Name>,
    pub answers: Vec<&'a Name>,
    /// Outputs that an `expected` file has beaten.
    pub beaten: Vec<&'a Name>,
}

/// Two files, by index, that could be a case.
#[derive(Clone, Copy)]
struct Pair {
    input: usize,
    answer: usize,
    distance: Distance,
    marker: Marker,
}

pub fn group(names: &[Name]) -> Vec<Group<'_>> {
    let sorted = names.iter().sorted_by_key(|name| (&name.words.key, &name.path)).collect_vec();
    sorted.chunk_by(|one, other| one.words.key == other.words.key).flat_map(group_alike).collect()
}

/// For files whose paths differ only in markers.
fn group_alike<'a>(names: &[&'a Name]) -> Vec<Group<'a>> {
    let pair = |(input, answer): (usize, usize)| {
        let (distance, marker) = names[answer].as_answer_to(names[input])?;
        Some(Pair { input, answer, distance, marker })
    };
    let pairs = (0..names.len()).cartesian_product(0..names.len()).filter_map(pair);
    let pairs = pairs.sorted_by_key(|pair| pair.distance).collect_vec();

    let mut taken = HashSet::new();
    let mut cases: Vec<Vec<Pair>> = Vec::new();
    for nearest in &pairs {
        let is_free = |pair: &Pair| !taken.contains(&pair.input) && !taken.contains(&pair.answer);
        let is_tied = |pair: &Pair| {
            pair.distance == nearest.distance
                && (pair.input == nearest.input || pair.answer == nearest.answer)
        };
        if is_free(nearest) {
            let case = pairs.iter().copied().filter(is_free).filter(is_tied).collect_vec();
            taken.extend(case.iter().flat_map(|pair| [pair.input, pair.answer]));
            cases.push(case);
        }
    }
    // An answer that is farther off still has a say, unless it is a mere output.
    for pair in pairs.iter().filter(|pair| pair.marker != Marker::Output) {
        if let Some(case) = cases.iter_mut().find(|case| case[0].input == pair.input)
            && taken.insert(pair.answer)
        {
            case.push(*pair);
        }
    }
    cases.iter().map(|case| into_group(case, names)).collect()
}

fn into_group<'a>(case: &[Pair], names: &[&'a Name]) -> Group<'a> {
    let has_expected = case.iter().any(|pair| pair.marker == Marker::Expected);
    let (beaten, answers): (Vec<&Pair>, Vec<&Pair>) =
        case.iter().partition(|pair| has_expected && pair.marker == Marker::Output);
    let files = |pairs: Vec<&Pair>| {
        pairs.iter().map(|pair| pair.answer).unique().map(|index| names[index]).collect()
    };
    Group {
        inputs: case.iter().map(|pair| pair.input).unique().map(|index| names[index]).collect(),
        answers: files(answers),
        beaten: files(beaten),
    }
}
