//! `queen-kit add`: keeps a position as a testcase.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use capture_the_queen::search::shortest_capture;

use crate::console::{self, escape, escape_path};
use crate::text::read_position;

/// Write testcases/NAME.in and NAME.out, with the search's answer; never overwrites
#[derive(clap::Args)]
#[command(after_help = "Example:\n  queen-kit add rook-blocked 1 1 1 4 1 8")]
pub struct Arguments {
    /// The testcase's name, without a folder or an extension
    name: String,
    /// a b c d e f, in any form that `queen` reads
    #[arg(required = true, allow_negative_numbers = true)]
    position: Vec<String>,
}

pub fn run(Arguments { name, position }: Arguments) -> Result<()> {
    ensure!(
        !name.is_empty() && !name.starts_with('.') && !name.contains('/') && escape(&name) == name,
        "{name:?} cannot name a testcase: give a plain file name, such as rook-blocked"
    );
    let position = read_position(position.join(" ").as_bytes(), false)?;
    let answer = shortest_capture(position).len();

    let [input, output, other] = ["in", "out", "ans"]
        .map(|extension| PathBuf::from(format!("testcases/{name}.{extension}")));
    for path in [&input, &output, &other] {
        ensure!(path.symlink_metadata().is_err(), "{} already exists", escape_path(path));
    }
    fs::create_dir_all("testcases").context("cannot create the folder testcases")?;
    create(&input, &format!("{position}\n"))?;
    create(&output, &format!("{answer}\n")).inspect_err(|_| drop(fs::remove_file(&input)))?;
    Ok(console::print(&format!("Wrote testcases/{name}.in and .out: {position} takes {answer}\n"))?)
}

fn create(path: &Path, text: &str) -> Result<()> {
    File::create_new(path)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {}", escape_path(path)))
}
