//! The files that the PATHs ask for, and those near them that may be their answers. Each is known
//! by its absolute path, so that the spelling of a PATH changes nothing.

use std::collections::BTreeMap;
use std::path::{self, Component, Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;

use super::found::Found;
use super::words::{Marker, Words};
use crate::files::walk::{entries, files_below};

/// A PATH.
pub struct Root<'a> {
    pub typed: &'a Path,
    pub absolute: PathBuf,
    pub is_folder: bool,
}

#[derive(Default)]
pub struct Listing<'a> {
    pub roots: Vec<Root<'a>>,
    /// Each file, with the index of the root that asks for it: a folder above it, or itself.
    asked: BTreeMap<PathBuf, usize>,
    nearby: BTreeMap<PathBuf, usize>,
}

/// What cannot be listed goes into `found`.
pub fn list<'a>(paths: &'a [PathBuf], found: &mut Found) -> Listing<'a> {
    let mut listing = Listing::default();
    for typed in paths {
        match fs::metadata(typed).and_then(|it| Ok((it.is_dir(), absolute(typed)?))) {
            Ok((is_folder, absolute)) => listing.roots.push(Root { typed, absolute, is_folder }),
            Err(error) => {
                found.refuse(typed, &error.to_string());
                found.has_bad_path = true;
            }
        }
    }
    let Listing { roots, asked, nearby } = &mut listing;
    let (folders, files): (Vec<_>, Vec<_>) =
        roots.iter().enumerate().partition(|it| it.1.is_folder);
    for (index, Root { typed, absolute, .. }) in folders {
        for file in files_below(typed, |_| true, &mut found.errors) {
            asked.insert(absolute.join(file.strip_prefix(typed).unwrap_or(&file)), index);
        }
        for twin in twins(absolute).into_iter().filter(|twin| twin != absolute) {
            let files = files_below(&twin, |_| true, &mut Vec::new());
            nearby.extend(files.into_iter().map(|file| (file, index)));
        }
    }
    for &(index, root) in files.iter().unique_by(|(_, root)| root.absolute.parent()) {
        let beside =
            twins(&root.absolute.with_file_name("")).into_iter().flat_map(|it| entries(&it));
        nearby.extend(beside.filter(|entry| !entry.is_dir()).map(|file| (file, index)));
    }
    asked.extend(files.into_iter().map(|(index, root)| (root.absolute.clone(), index)));
    listing
}

impl Listing<'_> {
    pub fn all(&self) -> impl Iterator<Item = &Path> {
        self.asked.keys().merge(self.nearby.keys()).dedup().map(PathBuf::as_path)
    }

    pub fn asked(&self) -> impl Iterator<Item = (&Path, &Root<'_>)> {
        self.asked.iter().map(|(file, &index)| (file.as_path(), &self.roots[index]))
    }

    pub fn is_asked(&self, file: &Path) -> bool {
        self.asked.contains_key(file)
    }

    /// Whether the file is itself a PATH.
    pub fn is_named(&self, file: &Path) -> bool {
        self.asked.get(file).is_some_and(|&index| !self.roots[index].is_folder)
    }

    /// The files that were asked for in this folder, to any depth.
    pub fn below(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        let from_there = self.asked.range(folder.to_path_buf()..).map(|(file, _)| file.as_path());
        from_there.take_while(move |file| file.starts_with(folder))
    }

    /// A listed file, as the user would type it: by way of its PATH.
    pub fn as_typed(&self, file: &Path) -> PathBuf {
        let root = &self.roots[*self.asked.get(file).unwrap_or_else(|| &self.nearby[file])];
        let mut typed = root.typed.to_path_buf();
        for folder in root.absolute.ancestors() {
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
        let words = Words::of([name]);
        let is_twin =
            |entry: &PathBuf| Words::of(entry.file_name()).key == words.key && entry.is_dir();
        let mut next = found.iter().map(|parent| parent.join(name)).collect_vec();
        if words.markers.contains(&Marker::Input) {
            next.extend(found.iter().flat_map(|parent| entries(parent)).filter(is_twin));
        }
        found = next.into_iter().unique().collect();
    }
    found
}
