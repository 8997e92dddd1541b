//! The kit's folder in the user's cache. All that is in it can be made again.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::escape::escape_path;

/// One of its subfolders, made if need be.
pub fn folder(name: &str) -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("there is no cache folder for this user")?;
    let folder = cache.join("queen-kit").join(name);
    fs::create_dir_all(&folder)
        .with_context(|| format!("cannot write in {}", escape_path(&folder)))?;
    Ok(folder)
}
