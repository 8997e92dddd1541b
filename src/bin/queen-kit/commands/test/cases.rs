//! Finds the testcases under the PATHs, in natural order, and accounts for every other file.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use itertools::Itertools;

use super::lines;
use super::listing::{self, Listing};
use super::names::{Marker, Name, has_number_extension, has_usual_extension};
use super::pairs::{self, Group};
use super::strays::{Stray, Strays};
use crate::escape::escape_path;
use crate::file_kind::{is_hidden, is_program};
use crate::text::decode;

pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
}

#[derive(Default)]
pub struct Found {
    pub cases: Vec<Case>,
    /// A message for each thing that cannot be judged.
    pub errors: Vec<String>,
    /// The files that are in no case, and are worth a mention.
    pub unused: Vec<PathBuf>,
    /// Whether one of the paths is neither a folder nor an input.
    pub has_bad_path: bool,
}

pub fn find(paths: &[PathBuf]) -> Found {
    let listing = listing::list(paths);
    let files = listing.asked.keys().merge(&listing.nearby).dedup();
    let is_gccs_output = |file: &Path| file.ends_with("a.out") && is_program(file);
    let names = files.filter(|it| !is_gccs_output(it)).filter_map(|it| Name::of(it)).collect_vec();
    let has_in_files = names.iter().any(|name| is_in_file(name) && is_asked(name, &listing));
    let mut groups = pairs::group(&names);
    groups.retain(|group| group.inputs.iter().any(|input| is_asked(input, &listing)));
    groups.retain(|group| !(has_in_files && is_scratch(group, &listing)));

    let mut found = Found {
        errors: listing.errors.clone(),
        has_bad_path: listing.has_missing_path,
        ..Found::default()
    };
    // Names leave out the folder that was asked for, unless there are several.
    let base = match paths {
        [folder] if folder.is_dir() => folder,
        [file] => file.parent().unwrap_or(file),
        _ => Path::new(""),
    };
    for group in &groups {
        match case_of(group, base) {
            Ok(case) => found.cases.push(case),
            Err(error) => found.errors.push(error),
        }
    }
    found.cases.sort_by(|one, other| natord::compare(&one.name, &other.name));
    found.account_for_the_rest(&listing, &groups);
    found
}

fn is_asked(name: &Name, listing: &Listing<'_>) -> bool {
    listing.asked.contains_key(&name.path)
}

fn is_in_file(name: &Name) -> bool {
    name.extension == Some(Marker::Input) && has_usual_extension(&name.path)
}

/// Where there are `.in` files, `input.txt` with `output.txt` is a case only in a folder of its
/// own. Anywhere else they are left from a run by hand.
fn is_scratch(group: &Group<'_>, listing: &Listing<'_>) -> bool {
    let input = group.inputs[0];
    let folder = input.path.parent().unwrap_or(&input.path);
    let own = || group.inputs.iter().chain(&group.answers).chain(&group.beaten);
    let is_foreign = |file: &PathBuf| !is_hidden(file, folder) && own().all(|it| it.path != *file);
    input.is_nameless
        && !is_in_file(input)
        && !listing.is_named(&input.path)
        && listing.below(folder).any(is_foreign)
}

/// The part that a file plays in a case.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Input,
    Answer,
    Beaten,
}

fn parts<'a>(groups: &[Group<'a>]) -> HashMap<&'a Path, Part> {
    let mut parts = HashMap::new();
    for Group { inputs, answers, beaten } in groups {
        for (names, part) in
            [(beaten, Part::Beaten), (answers, Part::Answer), (inputs, Part::Input)]
        {
            parts.extend(names.iter().map(|name| (name.path.as_path(), part)));
        }
    }
    parts
}

impl Found {
    fn account_for_the_rest(&mut self, listing: &Listing<'_>, groups: &[Group<'_>]) {
        let (parts, strays) = (parts(groups), Strays::beside(groups));
        let mut refused = HashSet::new();
        for (file, top) in &listing.asked {
            let stray = match parts.get(file.as_path()) {
                Some(Part::Input) => continue,
                None if listing.is_named(file) => Strays::sort_named(file),
                Some(_) if listing.is_named(file) => Stray::NoInputFile,
                Some(Part::Answer) => continue,
                Some(Part::Beaten) => Stray::Unused,
                None => strays.sort(file, top),
            };
            self.has_bad_path |= stray == Stray::NoInputFile;
            let fault = match stray {
                Stray::Harmless => continue,
                Stray::Unused => {
                    self.unused.push(file.clone());
                    continue;
                }
                Stray::NoInputFile => "not an input file, such as 1.in. A command goes after --",
                _ if !file.is_file() => NOT_A_FILE,
                Stray::LacksAnswer => "no .out or .ans file for this input",
                Stray::LacksInput => "an answer with no .in file",
            };
            self.errors.push(format!("{}: {fault}", escape_path(file)));
            refused.insert(file);
        }
        for folder in &listing.folders {
            if !listing.below(folder).any(|it| parts.contains_key(&**it) || refused.contains(it)) {
                let folder = escape_path(folder);
                self.errors.push(format!("{folder}: no testcases in it, such as 1.in with 1.out"));
            }
        }
    }
}

const NOT_A_FILE: &str = "not a readable, regular file";

fn case_of(group: &Group<'_>, base: &Path) -> Result<Case, String> {
    let Group { inputs, answers, .. } = group;
    // Opening a named pipe could wait for ever.
    if let Some(odd) = inputs.iter().chain(answers).find(|name| !name.path.is_file()) {
        return Err(format!("{}: {NOT_A_FILE}", escape_path(&odd.path)));
    }
    let list = |names: &[&Name]| names.iter().map(|name| escape_path(&name.path)).join(" and ");
    let ([input], [answer, others @ ..]) = (&inputs[..], &answers[..]) else {
        return Err(format!("{}: two inputs for one case", list(inputs)));
    };
    if !others.iter().all(|other| agree(&answer.path, &other.path)) {
        return Err(format!("{}: two answers that differ", list(answers)));
    }
    let mut name = input.path.strip_prefix(base).unwrap_or(&input.path).to_path_buf();
    if !has_number_extension(&name) {
        name.set_extension("");
    }
    let name = name.to_string_lossy().replace(MAIN_SEPARATOR, "/");
    Ok(Case { name, input: input.path.clone(), answer: answer.path.clone() })
}

fn agree(one: &Path, other: &Path) -> bool {
    let (Ok(one), Ok(other)) = (File::open(one), File::open(other)) else { return false };
    matches!(lines::first_difference(one, decode(other), false), Ok(None))
}
