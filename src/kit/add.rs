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
    ensure!(
        is_plain_name(&name),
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
    if let Err(error) = create_file(&output, &format!("{answer}\n")) {
        let _ = fs::remove_file(&input);
        return Err(error);
    }

    let done = format!("Wrote testcases/{name}.in and .out: {position} takes {answer}\n");
    Ok(terminal::print(&done)?)
}

fn is_plain_name(name: &str) -> bool {
    // On Windows, a colon would name a drive or a hidden stream of another file.
    let leads_elsewhere =
        name.contains(path::is_separator) || (cfg!(windows) && name.contains(':'));
    let is_hidden = name.starts_with('.');
    let is_printable = escape(name) == name;

    !name.is_empty() && !leads_elsewhere && !is_hidden && is_printable
}
