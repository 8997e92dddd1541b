//! `queen-kit check`: compares a user's solution with the search on every position.
//!
//! A `Run` is what one process did with some positions. The `Engine` decides which runs to make,
//! and a `Report` is what they show.

mod advice;
mod answers;
mod class;
mod driver;
mod engine;
mod file;
mod hand_ins;
mod live;
mod mistake;
mod pattern;
mod program;
mod report;
mod roles;
mod rows;
mod run;
mod text;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::thread;

use anyhow::{Context, Result, ensure};
use capture_the_queen::position::Position;
use itertools::Itertools;

use crate::judging::{Jobs, LimitOptions, Status, positive};
use crate::languages;
use crate::one_position::position_from;
use crate::process::{self, Runner};
use crate::terminal::{self, shell_path, shell_word};
use file::Settings;
use program::WholeProgram;
use report::Report;
use rows::Format;
use text::Repeat;

/// Check a solution on all 249,984 positions, and show the simplest one it gets wrong
#[derive(clap::Args)]
#[command(
    after_help = "On Linux, a FILE can write only in its own scratch folder. It can still read\n\
                        your files, and before Linux 6.2 empty them. A COMMAND has all your rights.\n\n\
                        Examples:\n  queen-kit check solution.py\n  \
                        queen-kit check solution.py --at 1 1 8 8 2 3\n  \
                        queen-kit check --csv class > marks.csv\n  \
                        queen-kit check --batch -- ./main"
)]
#[command(override_usage = "queen-kit check [OPTIONS] <FILE|FOLDER>...\n       \
                            queen-kit check [OPTIONS] [--batch] [--count] -- <COMMAND>...")]
pub struct CheckArguments {
    #[arg(help = format!("LeetCode-style solutions ({}), or folders of them", languages::extensions()))]
    #[arg(value_name = "FILE|FOLDER", required_unless_present_any = ["command", "at"])]
    #[arg(conflicts_with_all = ["command", "batch", "count"])]
    files: Vec<PathBuf>,
    /// A whole program and its arguments, run without a shell, once for each position
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Run this position alone, and show what the solution prints
    #[arg(long, value_name = "POSITION", num_args = 0.., allow_negative_numbers = true)]
    at: Option<Vec<String>>,
    /// Run COMMAND once, with every position on stdin, a line each
    #[arg(long)]
    batch: bool,
    /// Start COMMAND's input with the number of positions
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    limits: LimitOptions,
    /// Time for all of a file's positions. A file that is too slow for it is not judged
    #[arg(long, value_name = "SECONDS", default_value_t = 600.0, value_parser = positive, conflicts_with = "command")]
    total_time: f64,
    /// Let the files write anywhere and use the network. Where the kit cannot confine them, a class needs this
    #[arg(long)]
    unconfined: bool,
    #[command(flatten)]
    jobs: Jobs,
    /// Print only JSON on stdout
    #[arg(long)]
    json: bool,
    /// Print only CSV on stdout: a row for each file, to open in a spreadsheet
    #[arg(long, conflicts_with_all = ["json", "command"])]
    csv: bool,
}

pub fn run(mut arguments: CheckArguments) -> Result<Status> {
    let at = take_position(&mut arguments)?;
    let CheckArguments { files, command, batch, count, limits, jobs, json, csv, .. } = arguments;
    ensure!(files.is_empty() != command.is_empty(), "give a FILE, or a COMMAND after --");
    let is_class = files.len() > 1 || files.iter().any(|path| path.is_dir());
    let is_several = csv || is_class;
    let is_confined = !arguments.unconfined && process::can_confine();
    ensure!(
        !is_class || is_confined || arguments.unconfined,
        "this system cannot confine a solution, which takes Linux with Landlock. So one of these \
         could change or delete your files. To run them all the same, pass --unconfined"
    );
    let is_one_at_a_time = files.is_empty() && !batch && at.is_none();
    let runners = Runner::start(if is_several || is_one_at_a_time { jobs.count() } else { 1 })?;
    if at.is_none() && !is_one_at_a_time {
        // The search works while the user's code does.
        thread::spawn(|| LazyLock::force(&run::EXPECTED));
    }
    let flags = limits.to_flags() + if count { " --count" } else { "" };
    let flags = flags + if arguments.unconfined { " --unconfined" } else { "" };
    let settings =
        Settings { limits: limits.for_job(), total_seconds: arguments.total_time, is_confined, at };
    let to_text = |report: &Report, before, after| {
        text::of(report, at.is_none().then_some(&Repeat { before, after }))
    };
    let text_of_file = |report: &Report, file: &Path| {
        to_text(report, format!(" {}{flags}", shell_path(file)), "".into())
    };
    if is_several {
        let format = match (json, csv) {
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => Format::Table,
        };
        return class::check(&runners, &files, format, settings, text_of_file);
    }
    let program = WholeProgram { command: &command, limits: limits.for_job(), count };
    let report = match files.first() {
        Some(file) => file::check(&runners[0], file, settings)?,
        None => program.check(&runners, at, batch)?,
    };
    let after = format!(" -- {}", command.iter().map(shell_word).join(" "));
    match files.first() {
        _ if json => terminal::print_json(&report)?,
        Some(file) => terminal::print(&text_of_file(&report, file))?,
        None => terminal::print(&to_text(&report, flags.clone(), after))?,
    }
    Ok(Status::of(&[report.verdict], 0))
}

/// `--at` takes every word after it, so the files and folders after the position are given back.
fn take_position(arguments: &mut CheckArguments) -> Result<Option<Position>> {
    let Some(words) = &mut arguments.at else { return Ok(None) };
    // `Input: a = 1 , b = 1 , …` has 24 words. With no words, the position is on stdin.
    let length = (1..=words.len().min(24)).find(|&length| position_from(&words[..length]).is_ok());
    let is_path =
        |word: &String| languages::of(word.as_ref()).is_some() || Path::new(word).is_dir();
    let length = length.or(words.iter().position(is_path)).unwrap_or(words.len());
    arguments.files.extend(words.drain(length..).map(PathBuf::from));
    position_from(words).map(Some).context("--at")
}
