//! The files that the PATHs ask for, and those near them that may be their answers.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::names::{Marker, Words};
use crate::escape::escape_path;
use crate::walk::{entries, files_below};

#[derive(Default)]
pub struct Listing<'a> {
    /// Each file, with the PATH that asks for it: a folder above it, or the file itself.
    pub asked: BTreeMap<PathBuf, &'a Path>,
    pub nearby: BTreeSet<PathBuf>,
    pub folders: Vec<&'a Path>,
    pub errors: Vec<String>,
    pub has_missing_path: bool,
}

pub fn list(paths: &[PathBuf]) -> Listing<'_> {
    let mut listing = Listing::default();
    let mut files = Vec::new();
    for path in paths {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => listing.add_folder(path),
            Ok(_) => files.push(path.as_path()),
            Err(error) => {
                listing.errors.push(format!("{}: {error}", escape_path(path)));
                listing.has_missing_path = true;
            }
        }
    }
    for folder in files.iter().filter_map(|file| file.parent()).unique() {
        let beside = twins(folder).into_iter().flat_map(|twin| entries(&twin));
        listing.nearby.extend(beside.filter(|entry| !entry.is_dir()));
    }
    listing.asked.extend(files.into_iter().map(|file| (file.into(), file)));
    listing
}

impl<'a> Listing<'a> {
    fn add_folder(&mut self, folder: &'a Path) {
        self.folders.push(folder);
        let files = files_below(folder, &mut self.errors);
        self.asked.extend(files.into_iter().map(|file| (file, folder)));
        for twin in twins(folder).into_iter().filter(|twin| twin != folder) {
            self.nearby.extend(files_below(&twin, &mut Vec::new()));
        }
    }

    pub fn is_named(&self, file: &Path) -> bool {
        self.asked.get(file) == Some(&file)
    }

    /// The files that were asked for in this folder, to any depth.
    pub fn below(&self, folder: &Path) -> impl Iterator<Item = &PathBuf> {
        let from_there = self.asked.range(folder.to_path_buf()..).map(|(file, _)| file);
        from_there.take_while(move |file| file.starts_with(folder))
    }
}

/// The folder, and those whose paths have other markers for its `in`: `out/big` for `in/big`.
fn twins(folder: &Path) -> Vec<PathBuf> {
    let mut found = vec![PathBuf::new()];
    for name in folder.components().map(|component| component.as_os_str()) {
        let words = Words::of(name);
        let is_twin = |entry: &PathBuf| {
            entry.file_name().is_some_and(|it| Words::of(it).key == words.key) && entry.is_dir()
        };
        let mut next = found.iter().map(|parent| parent.join(name)).collect_vec();
        if words.markers.contains(&Marker::Input) {
            next.extend(found.iter().flat_map(|parent| entries(parent)).filter(is_twin));
        }
        found = next.into_iter().unique().collect();
    }
    found
}
