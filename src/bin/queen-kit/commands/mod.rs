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

use crate::judging::verdict::Verdict;
use crate::terminal::escape::escape_path;

/// How a command ended. The number is the exit code.
pub enum Status {
    Passed = 0,
    Failed = 1,
    NotJudged = 2,
}

impl Status {
    fn of(verdicts: &[Verdict], not_judged: usize) -> Self {
        match (not_judged, verdicts.iter().all(|&verdict| verdict == Verdict::Ac)) {
            (0, true) => Self::Passed,
            (0, false) => Self::Failed,
            _ => Self::NotJudged,
        }
    }
}

/// Writes a file that must not exist yet.
fn create_file(path: &Path, text: &str) -> Result<()> {
    File::create_new(path)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {}", escape_path(path)))
}
