//! The kit's folder in the user's cache. All that is in it can be made again.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::files::walk::entries;
use crate::terminal::escape::escape_path;

/// One of its subfolders, made if need be.
pub fn folder(name: &str) -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("there is no cache folder for this user")?;
    let folder = cache.join("queen-kit").join(name);
    fs::create_dir_all(&folder)
        .with_context(|| format!("cannot write in {}", escape_path(&folder)))?;
    Ok(folder)
}

/// Replaces a file in one step, since another run of the kit may be reading it.
pub fn replace(file: &Path, mut contents: impl Read) -> io::Result<()> {
    let mut unfinished = NamedTempFile::new_in(file.with_file_name(""))?;
    io::copy(&mut contents, unfinished.as_file_mut())?;
    unfinished.persist(file)?;
    Ok(())
}

/// Removes what an interrupted `replace` has left, if it is this old.
pub fn remove_unfinished(folder: &Path, age: Duration) {
    for file in entries(folder) {
        let is_unfinished =
            file.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b".tmp"));
        let is_old = |file: fs::Metadata| Some(file.modified().ok()?.elapsed().ok()? >= age);
        if is_unfinished && file.metadata().ok().and_then(is_old) == Some(true) {
            let _ = fs::remove_file(file);
        }
    }
}
