//! Listing a folder.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::terminal::escape::{escape, escape_path};

/// What is directly in a folder, whose path may be empty. Nothing, if it cannot be read.
pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let listing = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let folder = folder.to_owned();
    listing.map(move |entry| folder.join(entry.file_name()))
}

/// Every file, to any depth and through links, without the files and folders that are not `wanted`.
/// What cannot be listed adds a message to `errors`.
pub fn files_below(
    folder: &Path,
    mut wanted: impl FnMut(&Path) -> bool,
    errors: &mut Vec<String>,
) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || wanted(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) => match (error.path(), error.io_error()) {
                // A link to nowhere is a file like any other, until something tries to read it.
                (Some(link), _) if link.is_symlink() && !link.exists() => files.push(link.into()),
                (at, Some(cause)) => {
                    let at = escape_path(at.unwrap_or(folder));
                    errors.push(format!("cannot read {at}: {cause}"));
                }
                (_, None) => errors.push(escape(&error.to_string())),
            },
        }
    }
    files
}
