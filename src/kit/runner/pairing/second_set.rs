//! `out` files may be what a program printed last time. Answers come in sets, and a note does not.
//! So they are in doubt only if one pattern gives each of their cases another text file, close by.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use itertools::Itertools;

use super::groups::Group;
use super::ignored::could_be_an_answer;
use super::listing::Listing;
use super::names::{Marked, is_nameless};
use super::template::{Template, case_names, only_number, plain, words};
use crate::runner::compare::fingerprint;

/// The cases of one layout, for which there are two sets of answers.
pub struct SecondSet<'a> {
    pub cases: Vec<TwoAnswers<'a>>,
    /// The first of them whose answers differ.
    pub example: TwoAnswers<'a>,
}

#[derive(Clone, Copy)]
pub struct TwoAnswers<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    pub other: &'a Path,
}

/// A case whose answer is an `out` file.
#[derive(Clone, Copy)]
struct OutCase<'a> {
    input: &'a Path,
    output: &'a Path,
}

/// `strays` are the files that are in no case.
pub fn find_all<'a>(
    groups: &[Group<'a>],
    strays: &[&'a Path],
    listing: &Listing<'_>,
) -> Vec<SecondSet<'a>> {
    if strays.is_empty() {
        return Vec::new();
    }

    let mut by_layout: HashMap<_, Vec<OutCase<'a>>> = HashMap::new();
    for group in groups {
        if let Some(output) = group.bare_output() {
            let case = OutCase { input: group.inputs[0], output };
            by_layout.entry(group.layout()).or_default().push(case);
        }
    }
    let strays = Strays::new(strays, groups);

    let layouts = by_layout.into_values().sorted_by_key(|cases| cases[0].input);
    layouts.filter_map(|cases| find(&cases, &strays, listing)).collect()
}

/// Each file that lies near the first case, and is named after it, suggests a pattern for all.
fn find<'a>(
    cases: &[OutCase<'a>],
    strays: &Strays<'a>,
    listing: &Listing<'_>,
) -> Option<SecondSet<'a>> {
    let first = cases[0];
    for names in ways_to_name(cases) {
        let candidates = strays.named_after(first, &names[0]);
        let names = names.iter().map(|name| plain(name)).collect_vec();

        for file in candidates {
            let is_out_of_reach = listing.is_searched(first.output) && !listing.is_searched(file);
            if is_out_of_reach {
                continue;
            }

            for template in Template::all_for(&plain_path(file), &names[0]) {
                let others = strays.one_for_each(&template, &names);
                if let Some(set) = others.and_then(|others| if_any_differs(cases, others)) {
                    return Some(set);
                }
            }
        }
    }
    None
}

/// The cases' names, and then their numbers, if each has one of its own.
fn ways_to_name(cases: &[OutCase<'_>]) -> Vec<Vec<String>> {
    let inputs = cases.iter().map(|case| case.input).collect_vec();
    let names = case_names(&inputs);

    let numbers: Option<Vec<String>> = names.iter().map(|name| only_number(&plain(name))).collect();
    match numbers {
        Some(numbers) if numbers != names && numbers.iter().all_unique() => vec![names, numbers],
        _ => vec![names],
    }
}

/// `others` has a file for each case. An empty one may be an answer, but shows no difference.
fn if_any_differs<'a>(cases: &[OutCase<'a>], others: Vec<&'a Path>) -> Option<SecondSet<'a>> {
    let cases = cases.iter().zip(others);
    let cases =
        cases.map(|(&OutCase { input, output }, other)| TwoAnswers { input, output, other });
    let cases = cases.collect_vec();

    let example = *cases.iter().find(|case| {
        let is_empty = case.other.metadata().is_ok_and(|file| file.len() == 0);
        !is_empty && fingerprint(case.other) != fingerprint(case.output)
    })?;
    Some(SecondSet { cases, example })
}

/// Where a file lies: so many levels below the nearest folder that has cases in or below it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Spot<'a> {
    top: &'a Path,
    depth: usize,
}

/// The stray files, arranged so that no case has to look through all of them.
#[derive(Default)]
struct Strays<'a> {
    by_spot: HashMap<Spot<'a>, Vec<&'a Path>>,
    /// By each of the `index_words` of the file's name too.
    by_word: HashMap<(Spot<'a>, String), Vec<&'a Path>>,
    by_plain_path: HashMap<String, (&'a Path, Spot<'a>)>,
}

impl<'a> Strays<'a> {
    fn new(files: &[&'a Path], groups: &[Group<'a>]) -> Self {
        let case_files =
            groups.iter().flat_map(|it| it.bare_output().into_iter().chain([it.inputs[0]]));
        let case_folders: HashSet<&Path> =
            case_files.flat_map(|it| it.ancestors().skip(1)).collect();

        let mut strays = Self::default();
        for &file in files {
            let nearest = file.ancestors().find_position(|folder| case_folders.contains(folder));
            let Some((depth, top)) = nearest else { continue };
            let spot = Spot { top, depth };

            strays.by_spot.entry(spot).or_default().push(file);
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            for word in index_words(&name).into_iter().flatten().unique() {
                strays.by_word.entry((spot, word)).or_default().push(file);
            }
            strays.by_plain_path.insert(plain_path(file), (file, spot));
        }
        strays
    }

    /// Those that lie near the case, and could belong to it.
    fn named_after(&self, case: OutCase<'a>, name: &str) -> Vec<&'a Path> {
        let first_words = index_words(name).map(|all| all.into_iter().next().unwrap_or_default());
        let name = plain(name);

        let mut found = Vec::new();
        for spot in spots_near(case) {
            for word in first_words.iter().dedup() {
                let with_word = self.by_word.get(&(spot, word.clone())).into_iter().flatten();
                found.extend(with_word.filter(|file| plain_name(file).contains(&name)));
            }

            // `1/output.txt` has its name from its folder, so its like needs no name either.
            if is_nameless(case.input) {
                let all = self.by_spot.get(&spot).into_iter().flatten();
                found.extend(all.filter(|file| is_like(file, case.output)));
            }
        }
        found
    }

    /// The file that the template gives for each name, if every one could be an answer.
    fn one_for_each(&self, template: &Template, names: &[String]) -> Option<Vec<&'a Path>> {
        let found = names.iter().map(|name| self.by_plain_path.get(&template.fill(name)));
        let found: Vec<_> = found.collect::<Option<_>>()?;

        let is_one_for_all = names.len() > 1 && found.iter().map(|(file, _)| file).all_equal();
        if is_one_for_all || !found.iter().all(|(file, spot)| could_be_an_answer(file, spot.top)) {
            return None;
        }
        Some(found.into_iter().map(|&(file, _)| file).collect())
    }
}

/// Beside either file, in a folder beside the output, or in a sibling of the output's folder.
fn spots_near(OutCase { input, output }: OutCase<'_>) -> Vec<Spot<'_>> {
    let output_folder = output.parent().unwrap_or(output);
    let mut spots = vec![
        Spot { top: output_folder, depth: 1 },
        Spot { top: output_folder, depth: 2 },
        Spot { top: input.parent().unwrap_or(input), depth: 1 },
    ];

    // For `in/big/1.txt` with `out/big/1.txt`, `wanted/big` is a sibling too.
    for (depth, top) in output.ancestors().enumerate().skip(2) {
        spots.push(Spot { top, depth });
        if input.starts_with(top) {
            break;
        }
    }
    spots.into_iter().unique().collect()
}

/// As `wanted.txt` and `key/answer.txt` are like `output.txt`, and `Cargo.toml` is not.
fn is_like(file: &Path, output: &Path) -> bool {
    let has_marker = !Marked::names(file.file_name()).markers.is_empty();
    let is_beside_it = file.parent() == output.parent();
    has_marker || is_beside_it && file.extension() == output.extension()
}

/// The name's words in plain form, split at camel humps and not, since `maxBig` may be `maxbig` too.
fn index_words(name: &str) -> [Vec<String>; 2] {
    [words(name).map(plain).collect(), words(&plain(name)).map(String::from).collect()]
}

fn plain_name(file: &Path) -> String {
    plain(&file.file_name().unwrap_or_default().to_string_lossy())
}

fn plain_path(file: &Path) -> String {
    plain(&file.to_string_lossy())
}
