//! `queen-kit add`: keeps a position as a testcase.

use std::fs;
use std::path::{self, PathBuf};

use anyhow::{Context, Result, ensure};
use capture_the_queen::search::shortest_capture;

use crate::files::create_file;
use crate::one_position::position_from;
use crate::terminal::{self, escape, escape_path};

/// Write testcases/NAME.in and NAME.out, with the search's answer; never overwrites
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queen-kit add rook-blocked 1 1 1 4 1 8")]
pub struct AddArguments {
    /// The testcase's name, without a folder or an extension
    name: String,
    /// a b c d e f, in any form that `queen` reads
    #[arg(required = true, allow_negative_numbers = true)]
    position: Vec<String>,
}

pub fn run(AddArguments { name, position }: AddArguments) -> Result<()> {
    // On Windows, a colon would name a drive or a hidden stream of another file.
    let is_reserved = |c: char| path::is_separator(c) || cfg!(windows) && c == ':';
    let is_plain = !name.starts_with('.') && !name.contains(is_reserved) && escape(&name) == name;
    ensure!(
        is_plain && !name.is_empty(),
        "{name:?} cannot name a testcase: give a plain file name, such as rook-blocked"
    );
    let position = position_from(&position)?;
    let answer = shortest_capture(position).len();

    let [input, output, other] = ["in", "out", "ans"]
        .map(|extension| PathBuf::from(format!("testcases/{name}.{extension}")));
    for path in [&input, &output, &other] {
        ensure!(path.symlink_metadata().is_err(), "{} already exists", escape_path(path));
    }
    fs::create_dir_all("testcases").context("cannot create the folder testcases")?;
    create_file(&input, &format!("{position}\n"))?;
    create_file(&output, &format!("{answer}\n")).inspect_err(|_| drop(fs::remove_file(&input)))?;
    let done = format!("Wrote testcases/{name}.in and .out: {position} takes {answer}\n");
    Ok(terminal::print(&done)?)
}
