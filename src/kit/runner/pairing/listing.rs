//! The files in the folders that the PATHs name or lie in, and in the twins of those folders. Each
//! is known by its absolute path, so that the spelling of a PATH changes nothing.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{self, Component, Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;

use super::Found;
use super::names::{Marked, Marker};
use crate::files::{entries, files_below};

#[derive(Default)]
pub struct Listing<'a> {
    pub files: BTreeSet<PathBuf>,
    /// The PATHs, each made absolute.
    pub asked: HashSet<PathBuf>,
    /// The folders that they name or lie in, and how the user spells each.
    searched: HashMap<PathBuf, &'a Path>,
}

impl<'a> Listing<'a> {
    /// What cannot be listed goes into `found`.
    pub fn of(paths: &'a [PathBuf], found: &mut Found) -> Self {
        let mut listing = Self::default();

        // Folders come first: what cannot be read in a folder is an error only if it was asked for.
        for typed in paths.iter().sorted_by_cached_key(|path| !path.is_dir()) {
            let path = match fs::metadata(typed).and_then(|_| absolute(typed)) {
                Ok(path) => path,
                Err(error) => {
                    found.refuse(&[typed], &error.to_string());
                    found.may_name_a_program = true;
                    continue;
                }
            };

            if path.is_dir() {
                listing.search(typed, &path, &mut found.errors);
            } else if let (Some(typed), Some(folder)) = (typed.parent(), path.parent()) {
                listing.search(typed, folder, &mut Vec::new());
            }
            listing.asked.insert(path);
        }
        listing
    }

    fn search(&mut self, typed: &'a Path, folder: &Path, errors: &mut Vec<String>) {
        if self.searched.contains_key(folder) {
            return;
        }
        self.searched.insert(folder.into(), typed);

        let start = if typed.as_os_str().is_empty() { Path::new(".") } else { typed };
        for file in files_below(start, |_| true, errors) {
            self.files.insert(folder.join(file.strip_prefix(start).unwrap_or(&file)));
        }

        let key = Marked::names(folder).key;
        for twin in siblings(folder).into_iter().filter(|it| Marked::names(it).key == key) {
            // The folder above `in` is a twin too, but only its own files can be answers.
            let is_wanted = |path: &Path| !folder.starts_with(&twin) || !path.is_dir();
            self.files.extend(files_below(&twin, is_wanted, &mut Vec::new()));
        }
    }

    /// Whether the file is a PATH, or lies below one.
    pub fn is_asked_for(&self, file: &Path) -> bool {
        file.ancestors().any(|path| self.asked.contains(path))
    }

    /// The PATHs that are one of these files, or lie above one.
    pub fn paths_with<'f>(&self, files: impl IntoIterator<Item = &'f Path>) -> HashSet<&'f Path> {
        let above = files.into_iter().flat_map(Path::ancestors);
        above.filter(|path| self.asked.contains(*path)).collect()
    }

    /// The way to the file from the nearest PATH above it. None if the file itself is a PATH.
    pub fn below_its_path<'f>(&self, file: &'f Path) -> Option<&'f Path> {
        let top = file.ancestors().find(|path| self.asked.contains(*path))?;
        if top == file { None } else { file.strip_prefix(top).ok() }
    }

    /// Whether the file lies below a folder that a PATH names or lies in, and not just in a twin.
    pub fn is_searched(&self, file: &Path) -> bool {
        self.searched_folder_above(file).is_some()
    }

    fn searched_folder_above<'f>(&self, file: &'f Path) -> Option<&'f Path> {
        file.ancestors().find(|folder| self.searched.contains_key(*folder))
    }

    /// A file as the user would type it: by way of the PATH that led to `near`.
    pub fn as_typed(&self, file: &Path, near: &Path) -> PathBuf {
        let Some(start) = self.searched_folder_above(near) else { return file.into() };

        let mut typed = self.searched[start].to_path_buf();
        for folder in start.ancestors() {
            if file == folder {
                return typed;
            }
            if let Ok(rest) = file.strip_prefix(folder) {
                return typed.join(rest);
            }

            if typed.file_name().is_some() {
                typed.pop();
            } else {
                typed.push("..");
            }
        }
        file.into()
    }
}

/// Links keep their names, which may be markers, except where a `..` leads back out of one.
pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    let mut whole = PathBuf::new();
    for component in path::absolute(path)?.components() {
        whole.push(component);
        if component == Component::ParentDir {
            whole = fs::canonicalize(whole)?;
        }
    }
    Ok(whole)
}

/// The other folders whose paths have any name or none in place of this one's `in`: `out/big`,
/// `wanted/big` and `big` for `in/big`. Those that have another marker or nothing are its twins.
pub fn siblings(folder: &Path) -> Vec<PathBuf> {
    let mut found = vec![PathBuf::new()];
    for name in folder {
        let is_marked_input = Marked::names([name]).markers.contains(&Marker::Input);

        let mut next = Vec::new();
        for parent in &found {
            next.push(parent.join(name));
            if is_marked_input {
                next.push(parent.clone());
                next.extend(entries(parent).filter(|entry| entry.is_dir()).sorted());
            }
        }
        found = next.into_iter().unique().collect();
    }

    found.retain(|sibling| sibling != folder);
    found
}
