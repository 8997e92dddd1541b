//! `queen-kit check`: compares a user's solution with the search on every position.

mod file;
mod languages;
mod program;
mod report;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::thread;

use anyhow::Result;
use capture_the_queen::position::Position;
use capture_the_queen::search::shortest_capture;
use itertools::Itertools;

use crate::Status;
use crate::console;
use crate::run::{Job, Jobs, Limits, Outcome, Runner, Verdict};

/// Check a solution on all 249,984 positions, and show the simplest one it gets wrong
#[derive(clap::Args)]
#[command(after_help = "The code runs with your rights, unsandboxed.\n\n\
                        Examples:\n  queen-kit check solution.py\n  \
                        queen-kit check --batch -- ./main")]
#[command(override_usage = "queen-kit check [OPTIONS] <FILE>\n       \
                            queen-kit check [OPTIONS] [--batch] -- <COMMAND>...")]
pub struct Arguments {
    /// A LeetCode-style solution: .rs, .py, .c, .cpp, .java, .js or .go
    #[arg(required_unless_present = "command", conflicts_with_all = ["command", "batch"])]
    file: Option<PathBuf>,
    /// A whole program and its arguments, run without a shell, once for each position
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Run COMMAND once, with every position on stdin, a line each
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    jobs: Jobs,
    /// Print only JSON on stdout
    #[arg(long)]
    json: bool,
}

/// Every position, simplest first: in the smallest corner of the board, then nearest to (1, 1).
static POSITIONS: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let size = |numbers: [i32; 6]| (numbers.into_iter().max(), numbers.iter().sum::<i32>());
    Position::all().sorted_by_cached_key(|position| size(position.numbers())).collect()
});

/// The search's answer to each of `POSITIONS`.
static EXPECTED: LazyLock<Vec<usize>> =
    LazyLock::new(|| POSITIONS.iter().map(|&position| shortest_capture(position).len()).collect());

pub fn run(arguments: Arguments) -> Result<Status> {
    let Arguments { file, command, batch, limits, jobs, json } = arguments;
    let is_one_process = file.is_some() || batch;
    let runners = Runner::start(if is_one_process { 1 } else { jobs.count() })?;
    if is_one_process {
        // The search works while the user's code does.
        thread::spawn(|| LazyLock::force(&EXPECTED));
    }
    let report = match &file {
        Some(file) => file::check(&runners[0], file, limits)?,
        None if batch => program::check_batch(&runners[0], &command, limits)?,
        None => program::check_each(&runners, &command, limits)?,
    };
    if json {
        console::print_json(&report)?;
    } else {
        console::print(&report.to_text())?;
    }
    Ok(if report.verdict == Verdict::Ac { Status::Passed } else { Status::Failed })
}

/// Runs a job that is to print this many answers, a line each.
fn run_with_progress(runner: &Runner, job: &Job, answers: usize) -> Result<Outcome> {
    console::with_progress(answers, || runner.printed() / "1\n".len(), |_| runner.run(job))
}
