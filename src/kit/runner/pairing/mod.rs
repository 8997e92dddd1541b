//! Which files are testcases. `patterns` takes the ones that the user names with `--input` and
//! `--answer`. `guess` pairs them by their marker words, and refuses where that is ambiguous.

pub mod guess;
mod listing;
mod names;
pub mod patterns;
mod rivals;

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::terminal::escape_path;
use names::Marker;

const NOT_A_FILE: &str = "not a readable, regular file";
const USE_THE_FLAGS: &str =
    "Name the files with two flags, such as --input \"in/{}.txt\" --answer \"ref/{}.txt\"";

pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
}

/// The files of one case. It is ambiguous if it has several inputs, or answers that differ.
struct Group<'a> {
    inputs: Vec<&'a Path>,
    /// The one with the strongest marker is first.
    answers: Vec<(&'a Path, Marker)>,
}

impl<'a> Group<'a> {
    fn files(&self) -> impl Iterator<Item = &'a Path> {
        self.inputs.iter().copied().chain(self.answers.iter().map(|&(file, _)| file))
    }
}

#[derive(Default)]
pub struct Found {
    /// In natural order.
    pub cases: Vec<Case>,
    /// A message for each thing that cannot be judged.
    pub errors: Vec<String>,
    /// Whether one of the PATHs is neither a folder nor an input.
    pub has_bad_path: bool,
    /// The files that are in no case, and are worth a mention.
    pub left_out: Vec<PathBuf>,
}

impl Found {
    fn add(&mut self, case: Case) {
        let Case { input, answer, .. } = &case;
        // Opening a named pipe could wait for ever.
        if let Some(odd) = [input, answer].iter().find(|file| !file.is_file()) {
            self.refuse(&[odd], NOT_A_FILE);
        } else if same_file::is_same_file(input, answer).unwrap_or(false) {
            self.refuse(&[input], "one file is both the input and the answer");
        } else {
            self.cases.push(case);
        }
    }

    fn refuse(&mut self, paths: &[impl AsRef<Path>], fault: &str) {
        let names = paths.iter().map(|path| escape_path(path.as_ref())).join(" and ");
        self.errors.push(format!("{names}: {fault}"));
    }

    fn sorted(mut self) -> Self {
        self.cases.sort_by(|one, other| natord::compare(&one.name, &other.name));
        self
    }
}

#[cfg(test)]
mod tests;
