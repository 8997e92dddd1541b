//! `queen-kit new`: a blank solution to start from.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::files::create_file;
use crate::languages;
use crate::terminal::{self, escape_path, shell_path};

/// Write LeetCode's blank starter, in the language of the extension; never overwrites
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queen-kit new mine.py")]
pub struct NewArguments {
    #[arg(help = format!("The file to write: {}", languages::extensions()))]
    file: PathBuf,
}

pub fn run(NewArguments { file }: NewArguments) -> Result<()> {
    let name = escape_path(&file);
    let language =
        languages::of(&file).with_context(languages::unknown_extension).context(name.clone())?;
    ensure!(file.symlink_metadata().is_err(), "{name} already exists");

    let lines = asset!("problem.txt").lines();
    let problem = lines.map(|line| format!("{} {line}\n", language.comment)).join("");
    create_file(&file, &format!("{problem}\n{}", language.starter))?;

    let next = format!("queen-kit check {}", shell_path(&file));
    Ok(terminal::print(&format!("Wrote {name}. Fill it in, then run: {next}\n"))?)
}
