//! The cases that `--input` and `--answer` name. `{}` in them is a case's name, with no folder in it.

use std::collections::{BTreeSet, HashSet};
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::Found;
use super::ignored::is_ignored;
use super::listing::absolute;
use crate::files::entries;
use crate::terminal::{escape, escape_path};

const NAME: &str = "{}";

pub fn find(input: &str, answer: &str) -> Result<Found> {
    ensure!(
        input.contains(NAME) == answer.contains(NAME),
        "--input and --answer must both have {NAME} for the case's name, or neither"
    );

    let mut found = Found::default();
    if !input.contains(NAME) {
        let name = Path::new(input).file_stem().unwrap_or_default();
        found.add(name.to_string_lossy().into(), input.into(), answer.into());
        return Ok(found);
    }

    let inputs = Matches::of(input);
    let answers = Matches::of(answer);
    ensure!(!inputs.names.is_empty(), "no file matches --input {}", escape(input));

    // A file is an input or an answer, never both. With `t/{}` and `t/{}.clue`, the shorter name
    // takes `t/1.clue` first.
    let mut taken = HashSet::new();
    for name in inputs.names.intersection(&answers.names).sorted_by_key(|name| name.len()) {
        if taken.insert(absolute(&inputs.file(name))?) {
            taken.insert(absolute(&answers.file(name))?);
            found.add(name.clone(), inputs.file(name), answers.file(name));
        }
    }

    for (own, partners, role) in [(&inputs, &answers, "answer"), (&answers, &inputs, "input")] {
        for name in &own.names {
            if taken.insert(absolute(&own.file(name))?) {
                let partner = escape_path(&partners.file(name));
                let fault =
                    format!("its {role}, {partner}, is missing. Check --input and --answer");
                found.refuse(&[own.file(name)], &fault);
            }
        }
    }

    for file in inputs.others.into_iter().chain(answers.others) {
        if absolute(&file).is_ok_and(|file| taken.insert(file)) && !is_ignored(&file) {
            found.left_out.push(file);
        }
    }
    Ok(found.finish())
}

/// What one pattern finds.
struct Matches<'a> {
    pattern: &'a str,
    /// The names for which there is a file. One that cannot be read counts, to be refused later.
    names: BTreeSet<String>,
    /// The files that lie beside those.
    others: Vec<PathBuf>,
}

impl<'a> Matches<'a> {
    fn of(pattern: &'a str) -> Self {
        let mut parts = Path::new(pattern).iter().filter_map(|part| part.to_str());
        let folder: PathBuf = parts.take_while_ref(|part| !part.contains(NAME)).collect();
        let first_with_name = parts.next().unwrap_or(NAME);

        let mut matches = Self { pattern, names: BTreeSet::new(), others: Vec::new() };
        for entry in entries(&folder).sorted() {
            let own_name = entry.file_name().unwrap_or_default();
            // A name that is not Unicode cannot be looked up. It counts, so that it is refused.
            let is_unicode = own_name.to_str().is_some();

            if let Some(name) = name_in(&own_name.to_string_lossy(), first_with_name)
                && (!is_unicode || may_be_file(&matches.file(&name)))
            {
                matches.names.insert(name);
            } else if !entry.is_dir() {
                matches.others.push(entry);
            }
        }
        matches
    }

    fn file(&self, name: &str) -> PathBuf {
        self.pattern.replace(NAME, name).into()
    }
}

fn may_be_file(path: &Path) -> bool {
    match path.symlink_metadata() {
        Ok(_) => !path.is_dir(),
        Err(error) => !matches!(error.kind(), NotFound | NotADirectory),
    }
}

/// What `{}` stands for, if the entry fits. As in a shell, a hidden one needs its dot given.
fn name_in(entry: &str, pattern: &str) -> Option<String> {
    if entry.starts_with('.') && !pattern.starts_with('.') {
        return None;
    }

    let count = pattern.matches(NAME).count();
    let fixed_length = pattern.len() - count * NAME.len();
    let name_length = entry.len().checked_sub(fixed_length)? / count;
    let start = pattern.find(NAME)?;
    let name = entry.get(start..start + name_length)?;

    if name.is_empty() || pattern.replace(NAME, name) != entry {
        return None;
    }
    Some(name.into())
}
