//! Finds testcases: each input with its answer, in natural order.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use walkdir::WalkDir;

use super::compare;
use crate::console::{escape, escape_path};

pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
}

/// The cases under `paths`, and a message for each thing there that cannot be judged.
pub fn find(paths: &[PathBuf]) -> (Vec<Case>, Vec<String>) {
    let mut errors = Vec::new();
    // The files of each case, by their path without its extension.
    let mut groups: BTreeMap<PathBuf, BTreeSet<PathBuf>> = BTreeMap::new();
    for path in paths {
        match files_of(path, &mut errors) {
            Ok(files) if files.is_empty() => {
                errors.push(format!("{}: no testcases (.in files) in it", escape_path(path)));
            }
            Ok(files) => files.into_iter().for_each(|file| {
                groups.entry(file.with_extension("")).or_default().insert(file);
            }),
            Err(cause) => errors.push(format!("{}: {cause}", escape_path(path))),
        }
    }
    // Names leave out the folder that was asked for, unless there are several.
    let base = match paths {
        [folder] if folder.is_dir() => folder,
        [file] => file.parent().unwrap_or(file),
        _ => Path::new(""),
    };
    let mut cases = Vec::with_capacity(groups.len());
    for (stem, files) in groups {
        let name = stem.strip_prefix(base).unwrap_or(&stem).to_string_lossy().into_owned();
        match pair(files) {
            Ok((input, answer)) => cases.push(Case { name, input, answer }),
            Err(error) => errors.push(error),
        }
    }
    cases.sort_by(|one, other| natord::compare(&one.name, &other.name));
    (cases, errors)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn is_case_file(path: &Path) -> bool {
    // macOS leaves `._NAME` beside a file, and Emacs `.#NAME`.
    let name = path.file_name().map_or(&[][..], OsStr::as_bytes);
    ["in", "out", "ans"].iter().any(|extension| has_extension(path, extension))
        && !(name.starts_with(b"._") || name.starts_with(b".#"))
}

/// The inputs and answers below a folder, or one input with the answers beside it.
fn files_of(path: &Path, errors: &mut Vec<String>) -> Result<Vec<PathBuf>, String> {
    if !fs::metadata(path).map_err(|error| error.to_string())?.is_dir() {
        if !has_extension(path, "in") {
            return Err("neither a folder nor an .in file; a command goes after --".into());
        }
        let answers =
            ["out", "ans", "OUT", "ANS", "Out", "Ans"].map(|end| path.with_extension(end));
        let answers = answers.into_iter().filter(|answer| answer.exists());
        return Ok(answers.chain([path.into()]).collect());
    }
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.extend(Some(entry.into_path()).filter(|file| is_case_file(file))),
            // A link to nowhere is a stray file like any other, unless it is named as a case's.
            Err(error) => match (error.path(), error.io_error()) {
                (Some(link), _) if link.is_symlink() && !link.exists() => {
                    files.extend(is_case_file(link).then(|| link.into()));
                }
                (at, Some(cause)) => {
                    errors
                        .push(format!("cannot read {}: {cause}", escape_path(at.unwrap_or(path))));
                }
                (_, None) => errors.push(escape(&error.to_string())),
            },
        }
    }
    Ok(files)
}

fn pair(files: BTreeSet<PathBuf>) -> Result<(PathBuf, PathBuf), String> {
    // Opening a named pipe could wait for ever.
    if let Some(odd) = files.iter().find(|file| !file.is_file()) {
        return Err(format!("{}: not a readable, regular file", escape_path(odd)));
    }
    let (inputs, answers): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| has_extension(file, "in"));
    let list = |files: &[PathBuf]| files.iter().map(|file| escape_path(file)).join(" and ");
    match (&inputs[..], &answers[..]) {
        ([], _) => Err(format!("{}: an answer with no .in file", list(&answers))),
        (_, []) => Err(format!("{}: no .out or .ans file for it", list(&inputs))),
        ([input], [answer, others @ ..]) if others.iter().all(|other| agree(answer, other)) => {
            Ok((input.clone(), answer.clone()))
        }
        ([_], _) => Err(format!("{}: two answers that differ", list(&answers))),
        _ => Err(format!("{}: two inputs for one case", list(&inputs))),
    }
}

fn agree(one: &Path, other: &Path) -> bool {
    let (Ok(one), Ok(other)) = (File::open(one), File::open(other)) else { return false };
    matches!(compare::first_difference(one, compare::decode(other), false), Ok(None))
}
