//! Which files are testcases. `patterns` takes the ones that the user names with `--input` and
//! `--answer`. `guess` pairs them by their marker words, and refuses where that is ambiguous.

mod doubt;
mod groups;
pub mod guess;
mod ignored;
mod listing;
mod names;
pub mod patterns;
mod unpaired;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use itertools::Itertools;

use crate::terminal::escape_path;

const NOT_A_FILE: &str = "not a readable, regular file";
const USE_THE_FLAGS: &str =
    "Name the files with --input and --answer, where {} stands for a case's name";

pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
    /// How the two files were before any program ran.
    input_stamp: Stamp,
    answer_stamp: Stamp,
}

impl Case {
    /// The input or the answer, if it has been written to or removed since the case was found.
    pub fn changed_file(&self) -> Option<&Path> {
        if Stamp::of(&self.input) != Some(self.input_stamp) {
            return Some(&self.input);
        }
        if Stamp::of(&self.answer) != Some(self.answer_stamp) {
            return Some(&self.answer);
        }
        None
    }
}

/// What changes when a file is written to.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// None unless it is a regular file.
    fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok().filter(|file| file.is_file())?;
        Some(Self { length: file.len(), modified: file.modified().ok() })
    }
}

#[derive(Default)]
pub struct Found {
    /// In natural order.
    pub cases: Vec<Case>,
    /// A message for each thing that cannot be judged.
    pub errors: Vec<String>,
    /// How many more cases those messages stand for, since one may be about several.
    refused_with_another: usize,
    /// Whether one of the PATHs may be the user's program, given without `--` before it.
    pub may_name_a_program: bool,
    /// The files that are in no case, and are worth a mention.
    pub left_out: Vec<PathBuf>,
}

impl Found {
    /// How many things cannot be judged.
    pub fn refused(&self) -> usize {
        self.errors.len() + self.refused_with_another
    }

    fn add(&mut self, name: String, input: PathBuf, answer: PathBuf) {
        // Opening a named pipe could wait for ever.
        let Some(input_stamp) = Stamp::of(&input) else {
            return self.refuse(&[input], NOT_A_FILE);
        };
        let Some(answer_stamp) = Stamp::of(&answer) else {
            return self.refuse(&[answer], NOT_A_FILE);
        };

        let look_alike = input_stamp == answer_stamp;
        if look_alike && same_file::is_same_file(&input, &answer).unwrap_or(false) {
            return self.refuse(&[input], "one file is both the input and the answer");
        }

        self.cases.push(Case { name, input, answer, input_stamp, answer_stamp });
    }

    fn refuse(&mut self, paths: &[impl AsRef<Path>], fault: &str) {
        let names = paths.iter().map(|path| escape_path(path.as_ref())).join(" and ");
        self.errors.push(format!("{names}: {fault}"));
    }

    /// For a fault that `--input` and `--answer` may settle.
    fn refuse_with_flags(&mut self, paths: &[impl AsRef<Path>], fault: &str) {
        self.refuse(paths, &format!("{fault}. {USE_THE_FLAGS}"));
    }

    fn finish(mut self) -> Self {
        self.left_out.retain(|file| !ignored::is_compiled(file));
        self.cases.sort_by(|one, other| natord::compare(&one.name, &other.name));
        self
    }
}

#[cfg(test)]
mod tests;
