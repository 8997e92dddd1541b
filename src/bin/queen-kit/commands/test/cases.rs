//! Finds testcases: each input with its answer, in natural order. `names` has the rule.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use itertools::Itertools;
use walkdir::WalkDir;

use super::names::{self, Role};
use super::{bytes, lines};
use crate::text::{escape, escape_path};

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
    /// Whether one of the paths is neither a folder nor an input.
    pub has_bad_path: bool,
}

/// The files that seem to be of one case.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Group {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

pub fn find(paths: &[PathBuf]) -> Found {
    let mut found = Found::default();
    let mut groups = BTreeSet::new();
    let mut inputs = Vec::new();
    for path in paths {
        let fault = match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => {
                groups.extend(groups_below(path, &mut found.errors));
                continue;
            }
            Ok(_) if names::role(path) == Some(Role::Input) => {
                inputs.push(path.as_path());
                continue;
            }
            Ok(_) => {
                "neither a folder nor an .in file or other input; a command goes after --".into()
            }
            Err(error) => error.to_string(),
        };
        found.errors.push(format!("{}: {fault}", escape_path(path)));
        found.has_bad_path = true;
    }
    groups.extend(groups_of(inputs));

    // Names leave out the folder that was asked for, unless there are several.
    let base = match paths {
        [folder] if folder.is_dir() => folder,
        [file] => file.parent().unwrap_or(file),
        _ => Path::new(""),
    };
    for group in groups {
        match group.into_case(base) {
            Ok(case) => found.cases.push(case),
            Err(error) => found.errors.push(error),
        }
    }
    found.cases.sort_by(|one, other| natord::compare(&one.name, &other.name));
    found
}

fn groups_below(folder: &Path, errors: &mut Vec<String>) -> Vec<Group> {
    let mut files = files_below(folder, errors);
    // Beside `.in` files, an `input.txt` is someone's scratch file.
    if files.iter().any(|file| names::role_by_extension(file) == Some(Role::Input)) {
        files.retain(|file| names::role_by_extension(file).is_some());
    }
    let mut groups = group(files);
    groups.retain(|group| {
        !(group.inputs.is_empty() && group.answers.iter().all(|it| is_program(it)))
    });
    if groups.is_empty() {
        errors
            .push(format!("{}: no testcases in it, such as 1.in with 1.out", escape_path(folder)));
    }
    groups
}

/// Those that have a role.
fn files_below(folder: &Path, errors: &mut Vec<String>) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => {
                files.extend(Some(entry.into_path()).filter(|it| names::role(it).is_some()))
            }
            // A link to nowhere is a stray file like any other, unless it is named as a case's.
            Err(error) => match (error.path(), error.io_error()) {
                (Some(link), _) if link.is_symlink() && !link.exists() => {
                    files.extend(names::role(link).map(|_| link.into()));
                }
                (at, Some(cause)) => {
                    errors.push(format!(
                        "cannot read {}: {cause}",
                        escape_path(at.unwrap_or(folder))
                    ));
                }
                (_, None) => errors.push(escape(&error.to_string())),
            },
        }
    }
    files
}

/// The groups of inputs that were named one by one. Each folder is listed once.
fn groups_of(inputs: Vec<&Path>) -> Vec<Group> {
    let mut groups = Vec::new();
    let place =
        |input: &&Path| (input.with_file_name(""), names::role_by_extension(input).is_some());
    for ((folder, has_extension), inputs) in inputs.into_iter().into_group_map_by(place) {
        let mut folders = vec![folder.clone()];
        if names::role_of_folder(&folder) == Some(Role::Input) {
            let beside = entries(&folder.with_file_name(""));
            folders.extend(beside.filter(|it| names::role_of_folder(it) == Some(Role::Answer)));
        }
        let is_answer = |file: &PathBuf| {
            names::role(file) == Some(Role::Answer)
                && names::role_by_extension(file).is_some() == has_extension
                && !file.is_dir()
        };
        let answers = folders.iter().flat_map(|folder| entries(folder)).filter(is_answer);
        let files = inputs.into_iter().map(PathBuf::from).chain(answers).unique().collect();
        groups.extend(group(files).into_iter().filter(|group| !group.inputs.is_empty()));
    }
    groups
}

/// What is in a folder, whose path may be empty.
fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let listing = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let folder = folder.to_owned();
    listing.map(move |entry| folder.join(entry.file_name()))
}

/// Groups files by each key in turn. Those that find no partner try the next, looser key.
fn group(mut files: Vec<PathBuf>) -> Vec<Group> {
    files.retain(|file| !(file.ends_with("a.out") && is_program(file)));
    files.sort();
    let mut done = Vec::new();
    for key in names::KEYS {
        let mut groups: BTreeMap<names::Key, Group> = BTreeMap::new();
        for file in files.drain(..) {
            groups.entry(key(&file)).or_default().add(file);
        }
        for group in groups.into_values() {
            if group.inputs.is_empty() || group.answers.is_empty() {
                files.extend(group.inputs.into_iter().chain(group.answers));
            } else {
                done.push(group);
            }
        }
    }
    for file in files {
        let mut lone = Group::default();
        lone.add(file);
        done.push(lone);
    }
    done
}

/// Whether a file is an ELF or Mach-O executable, as gcc's `a.out` is.
fn is_program(path: &Path) -> bool {
    let mut magic = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && matches!(&magic, b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe")
}

impl Group {
    fn add(&mut self, file: PathBuf) {
        match names::role(&file) {
            Some(Role::Input) => self.inputs.push(file),
            _ => self.answers.push(file),
        }
    }

    fn into_case(self, base: &Path) -> Result<Case, String> {
        let Self { inputs, answers } = self;
        // Opening a named pipe could wait for ever.
        if let Some(odd) = inputs.iter().chain(&answers).find(|file| !file.is_file()) {
            return Err(format!("{}: not a readable, regular file", escape_path(odd)));
        }
        let list = |files: &[PathBuf]| files.iter().map(|file| escape_path(file)).join(" and ");
        match (&inputs[..], &answers[..]) {
            ([], _) => {
                Err(format!("{}: an answer with no .in file or other input", list(&answers)))
            }
            (_, []) => {
                Err(format!("{}: no .out or .ans file, or other answer, for it", list(&inputs)))
            }
            ([input], [answer, others @ ..]) if others.iter().all(|other| agree(answer, other)) => {
                let stem = input.strip_prefix(base).unwrap_or(input).with_extension("");
                let name = stem.to_string_lossy().replace(MAIN_SEPARATOR, "/");
                Ok(Case { name, input: input.clone(), answer: answer.clone() })
            }
            ([_], _) => Err(format!("{}: two answers that differ", list(&answers))),
            _ => Err(format!("{}: two inputs for one case", list(&inputs))),
        }
    }
}

fn agree(one: &Path, other: &Path) -> bool {
    let (Ok(one), Ok(other)) = (File::open(one), File::open(other)) else { return false };
    matches!(lines::first_difference(one, bytes::decode(other), false), Ok(None))
}
