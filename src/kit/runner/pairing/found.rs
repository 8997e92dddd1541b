//! The cases, and the account of the files that are in none.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::file_kind::{is_document, is_hidden, is_source};
use crate::terminal::console::{self, shell_path};
use crate::terminal::escape::escape_path;

pub const NOT_A_FILE: &str = "not a readable, regular file";
pub const EXAMPLE_FLAGS: &str = "--input \"in/{}.txt\" --answer \"ref/{}.txt\"";

pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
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
    left_out: Vec<PathBuf>,
}

impl Case {
    /// The flags that name this case alone.
    pub fn to_flags(&self) -> String {
        flags(&self.input, &self.answer)
    }
}

fn flags(input: &Path, answer: &Path) -> String {
    format!("--input {} --answer {}", shell_path(input), shell_path(answer))
}

impl Found {
    pub(super) fn add(&mut self, case: Case) {
        // Opening a named pipe could wait for ever.
        let odd = [&case.input, &case.answer].into_iter().find(|file| !file.is_file());
        match odd {
            Some(odd) => self.refuse(odd, NOT_A_FILE),
            None => self.cases.push(case),
        }
    }

    pub(super) fn refuse(&mut self, path: &Path, fault: &str) {
        self.errors.push(format!("{}: {fault}", escape_path(path)));
    }

    /// For a file below the folder `top` that is not even half of a case.
    pub(super) fn leave_out(&mut self, file: PathBuf, top: &Path) {
        if !is_hidden(&file, top) && !is_source(&file) && !is_document(&file) {
            self.left_out.push(file);
        }
    }

    pub(super) fn sorted(mut self) -> Self {
        self.cases.sort_by(|one, other| natord::compare(&one.name, &other.name));
        self
    }

    /// One line on the files that were left out. It shows a pair, so that a wrong guess is seen.
    pub fn note(&self) -> Option<String> {
        let mut note = console::list_files("in no testcase, so not judged", &self.left_out)?;
        if let Some(Case { input, answer, .. }) = self.cases.first() {
            note += &format!(". It paired {} with {}", escape_path(input), escape_path(answer));
        }
        let flags = self.flags_for_the_left_out().unwrap_or(EXAMPLE_FLAGS.into());
        Some(format!("{note}. For other pairs, give flags such as {flags}"))
    }

    /// The patterns that would make answers of the files that are named like the inputs.
    fn flags_for_the_left_out(&self) -> Option<String> {
        let inputs: HashMap<_, _> =
            self.cases.iter().map(|case| (case.input.file_stem(), &case.input)).collect();
        let answer = self.left_out.iter().find(|file| inputs.contains_key(&file.file_stem()))?;
        let pattern = |file: &Path| {
            file.with_file_name("{}").with_extension(file.extension().unwrap_or_default())
        };
        Some(flags(&pattern(inputs[&answer.file_stem()]), &pattern(answer)))
    }
}
