//! The cases that `--input` and `--answer` name. `{}` in them is a case's name, with no folder in it.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::found::{Case, Found};
use super::listing::absolute;
use crate::terminal::escape::escape_path;

const NAME: &str = "{}";

pub fn find(input: &str, answer: &str) -> Result<Found> {
    ensure!(
        input.contains(NAME) == answer.contains(NAME),
        "--input and --answer must both have {NAME} for the case's name, or neither"
    );
    let mut found = Found::default();
    if !input.contains(NAME) {
        let name = Path::new(input).file_stem().unwrap_or_default().to_string_lossy();
        add(&mut found, Case { name: name.into(), input: input.into(), answer: answer.into() });
        return Ok(found);
    }
    let (input, answer) = (Pattern::list(input)?, Pattern::list(answer)?);
    let (inputs, answers) = (input.names(), answer.names());
    ensure!(!inputs.is_empty(), "no file matches --input {}", escape_path(input.text.as_ref()));

    // A file has one part. With `t/{}` and `t/{}.clue`, the shorter name takes `t/1.clue` first.
    let mut taken = HashSet::new();
    for name in inputs.iter().sorted_by_key(|name| name.len()) {
        let case = Case { name: name.into(), input: input.path(name), answer: answer.path(name) };
        if answers.binary_search(name).is_ok() && taken.insert(absolute(&case.input)?) {
            taken.insert(absolute(&case.answer)?);
            add(&mut found, case);
        }
    }
    for (own, names, other, part) in
        [(&input, &inputs, &answer, "answer"), (&answer, &answers, &input, "input")]
    {
        for name in names {
            if taken.insert(absolute(&own.path(name))?) {
                let partner = escape_path(&other.path(name));
                found.refuse(&own.path(name), &format!("its {part}, {partner}, is missing"));
            }
        }
    }
    for pattern in [&input, &answer] {
        for file in pattern.entries.iter().map(|entry| pattern.folder.join(entry)) {
            let is_folder_of_cases = pattern.is_in_a_folders_name && file.is_dir();
            if !is_folder_of_cases && taken.insert(absolute(&file)?) {
                found.leave_out(file, &pattern.folder);
            }
        }
    }
    Ok(found.sorted())
}

fn add(found: &mut Found, case: Case) {
    let Case { input, answer, .. } = &case;
    // To compare them opens both, and opening a named pipe could wait for ever.
    let are_files = input.is_file() && answer.is_file();
    if are_files && same_file::is_same_file(input, answer).unwrap_or(false) {
        found.refuse(input, "one file is both the input and the answer");
    } else {
        found.add(case);
    }
}

struct Pattern<'a> {
    text: &'a str,
    /// The part before the first name that has `{}`, and what is in that folder, sorted.
    folder: PathBuf,
    entries: Vec<PathBuf>,
    /// That first name.
    first: &'a str,
    is_in_a_folders_name: bool,
}

impl<'a> Pattern<'a> {
    fn list(text: &'a str) -> Result<Self> {
        let mut names = Path::new(text).iter().filter_map(|name| name.to_str());
        let folder: PathBuf = names.take_while_ref(|name| !name.contains(NAME)).collect();
        let first = names.next().unwrap_or(NAME);
        let entries = fs::read_dir(folder.join("."))
            .and_then(|listing| listing.map_ok(|it| PathBuf::from(it.file_name())).try_collect())
            .with_context(|| format!("no file matches {}", escape_path(text.as_ref())))?;
        let mut pattern =
            Self { text, folder, entries, first, is_in_a_folders_name: names.next().is_some() };
        pattern.entries.sort();
        Ok(pattern)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.text.replace(NAME, name).into()
    }

    /// The names for which there is a file, sorted. One that cannot be read counts, to be refused.
    fn names(&self) -> Vec<String> {
        let is_absent = |error: std::io::Error| {
            use std::io::ErrorKind::{NotADirectory, NotFound};
            matches!(error.kind(), NotFound | NotADirectory)
        };
        let name_of = |entry: &PathBuf| {
            let name = self.name_in(&entry.to_string_lossy())?;
            let path = self.path(&name);
            let is_there = !path.is_dir() && !path.symlink_metadata().is_err_and(is_absent);
            (is_there || entry.to_str().is_none()).then_some(name)
        };
        self.entries.iter().filter_map(name_of).sorted().collect()
    }

    /// What `{}` stands for, if this entry fits. As in a shell, a hidden one needs its dot given.
    fn name_in(&self, entry: &str) -> Option<String> {
        let count = self.first.matches(NAME).count();
        let length = (entry.len() + count * NAME.len()).checked_sub(self.first.len())? / count;
        let name = entry.get(self.first.find(NAME)?..)?.get(..length)?;
        let is_hidden = entry.starts_with('.') && !self.first.starts_with('.');
        (length > 0 && !is_hidden && self.first.replace(NAME, name) == entry).then(|| name.into())
    }
}
