//! The cases that `--input` and `--answer` name. `{}` in them is a case's name, with no folder in it.

use std::collections::{BTreeSet, HashSet};
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::listing::absolute;
use super::names::is_ignored;
use super::{Case, Found};
use crate::files::entries;
use crate::terminal::{escape, escape_path};

const NAME: &str = "{}";

pub fn find(input: &str, answer: &str) -> Result<Found> {
    ensure!(
        input.contains(NAME) == answer.contains(NAME),
        "--input and --answer must both have {NAME} for the case's name, or neither"
    );
    let path = |pattern: &str, name: &str| PathBuf::from(pattern.replace(NAME, name));
    let case = |name: String| Case { input: path(input, &name), answer: path(answer, &name), name };
    let mut found = Found::default();
    if !input.contains(NAME) {
        found.add(case(Path::new(input).file_stem().unwrap_or_default().to_string_lossy().into()));
        return Ok(found);
    }
    let mut others = Vec::new();
    let (inputs, answers) = (names(input, &mut others), names(answer, &mut others));
    ensure!(!inputs.is_empty(), "no file matches --input {}", escape(input));

    // A file is an input or an answer, never both. With `t/{}` and `t/{}.clue`, the shorter name
    // takes `t/1.clue` first.
    let mut taken = HashSet::new();
    for name in inputs.intersection(&answers).sorted_by_key(|name| name.len()) {
        if taken.insert(absolute(&path(input, name))?) {
            taken.insert(absolute(&path(answer, name))?);
            found.add(case(name.clone()));
        }
    }
    for (own, names, other, part) in
        [(input, inputs, answer, "answer"), (answer, answers, input, "input")]
    {
        for name in names {
            if taken.insert(absolute(&path(own, &name))?) {
                let partner = escape_path(&path(other, &name));
                found.refuse(&[path(own, &name)], &format!("its {part}, {partner}, is missing"));
            }
        }
    }
    others.retain(|file| absolute(file).is_ok_and(|file| taken.insert(file)));
    found.left_out = others;
    Ok(found.sorted())
}

/// The names for which there is a file. One that cannot be read counts, to be refused later.
/// What lies beside those files goes into `others`.
fn names(pattern: &str, others: &mut Vec<PathBuf>) -> BTreeSet<String> {
    let mut parts = Path::new(pattern).iter().filter_map(|part| part.to_str());
    let folder: PathBuf = parts.take_while_ref(|part| !part.contains(NAME)).collect();
    let first = parts.next().unwrap_or(NAME);
    let mut names = BTreeSet::new();
    for entry in entries(&folder).sorted() {
        let own = entry.file_name().unwrap_or_default();
        let is_there = |name: &String| {
            let path = PathBuf::from(pattern.replace(NAME, name));
            let error = path.symlink_metadata().err().map(|error| error.kind());
            let is_absent = path.is_dir() || matches!(error, Some(NotFound | NotADirectory));
            !is_absent || own.to_str().is_none()
        };
        match name_in(&own.to_string_lossy(), first).filter(is_there) {
            Some(name) => _ = names.insert(name),
            None => others.extend((!is_ignored(&entry) && !entry.is_dir()).then_some(entry)),
        }
    }
    names
}

/// What `{}` stands for, if the entry fits. As in a shell, a hidden one needs its dot given.
fn name_in(entry: &str, pattern: &str) -> Option<String> {
    let count = pattern.matches(NAME).count();
    let length = (entry.len() + count * NAME.len()).checked_sub(pattern.len())? / count;
    let name = entry.get(pattern.find(NAME)?..)?.get(..length)?;
    let is_hidden = entry.starts_with('.') && !pattern.starts_with('.');
    (length > 0 && !is_hidden && pattern.replace(NAME, name) == entry).then(|| name.into())
}
