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
    folders: HashMap<PathBuf, &'a Path>,
}

impl<'a> Listing<'a> {
    /// What cannot be listed goes into `found`.
    pub fn of(paths: &'a [PathBuf], found: &mut Found) -> Self {
        let mut listing = Self::default();
        for typed in paths.iter().sorted_by_key(|path| !path.is_dir()) {
            match fs::metadata(typed).and_then(|_| absolute(typed)) {
                Ok(path) if listing.asked.contains(&path) => {}
                Ok(path) => listing.add(typed, path, &mut found.errors),
                Err(error) => {
                    found.refuse(&[typed], &error.to_string());
                    found.has_bad_path = true;
                }
            }
        }
        listing
    }

    fn add(&mut self, typed: &'a Path, path: PathBuf, errors: &mut Vec<String>) {
        let (typed, folder, errors) = match (typed.parent(), path.parent()) {
            (Some(typed), Some(folder)) if !path.is_dir() => (typed, folder, &mut Vec::new()),
            _ => (typed, path.as_path(), errors),
        };
        if self.folders.insert(folder.into(), typed).is_none() {
            let start = if typed.as_os_str().is_empty() { Path::new(".") } else { typed };
            for file in files_below(start, |_| true, errors) {
                self.files.insert(folder.join(file.strip_prefix(start).unwrap_or(&file)));
            }
            for twin in twins(folder).into_iter().filter(|twin| twin != folder) {
                self.files.extend(files_below(&twin, |_| true, &mut Vec::new()));
            }
        }
        self.asked.insert(path);
    }

    /// The nearest PATH that is this file, or a folder above it.
    pub fn path_that_asks_for<'f>(&self, file: &'f Path) -> Option<&'f Path> {
        file.ancestors().find(|path| self.asked.contains(*path))
    }

    /// The nearest folder above the file that a PATH names or lies in.
    pub fn folder_above<'f>(&self, file: &'f Path) -> Option<&'f Path> {
        file.ancestors().find(|folder| self.folders.contains_key(*folder))
    }

    /// A file as the user would type it: by way of the PATH that led to `near`.
    pub fn as_typed(&self, file: &Path, near: &Path) -> PathBuf {
        let Some(start) = self.folder_above(near) else { return file.into() };
        let mut typed = self.folders[start].to_path_buf();
        for folder in start.ancestors() {
            match file.strip_prefix(folder) {
                Ok(rest) if rest.as_os_str().is_empty() => return typed,
                Ok(rest) => return typed.join(rest),
                Err(_) if typed.file_name().is_some() => _ = typed.pop(),
                Err(_) => typed.push(".."),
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

/// The folder, and those whose paths have other markers for its `in`: `out/big` for `in/big`.
fn twins(folder: &Path) -> Vec<PathBuf> {
    let mut found = vec![PathBuf::new()];
    for name in folder {
        let marked = Marked::names([name]);
        let is_twin =
            |entry: &PathBuf| Marked::names(entry.file_name()).key == marked.key && entry.is_dir();
        let mut next = found.iter().map(|parent| parent.join(name)).collect_vec();
        if marked.markers.contains(&Marker::Input) {
            next.extend(found.iter().flat_map(|parent| entries(parent)).filter(is_twin));
        }
        found = next.into_iter().unique().collect();
    }
    found
}
