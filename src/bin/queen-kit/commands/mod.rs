//! A module for each command. None imports another.

pub mod add;
pub mod check;
pub mod explain;
pub mod export;
pub mod new;
pub mod test;

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use crate::escape::escape_path;

/// How a command ended, from best to worst. The number is the exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    NotJudged = 2,
}

/// Writes a file that must not exist yet.
fn create_file(path: &Path, text: &str) -> Result<()> {
    File::create_new(path)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {}", escape_path(path)))
}
