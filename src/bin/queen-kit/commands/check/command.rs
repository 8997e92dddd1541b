//! The command line of `check`, and the choice of what to run.

use std::ffi::OsString;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use capture_the_queen::position::Position;
use itertools::Itertools;

use super::program::WholeProgram;
use super::report::Repeat;
use super::{Report, batch, file, json, positions, report};
use crate::commands::Status;
use crate::console::{self, shell_path, shell_word};
use crate::escape::escape_path;
use crate::languages;
use crate::one_position::position_from;
use crate::options::{Jobs, Limits};
use crate::process::{Runner, pool};
use crate::progress;

/// Check a solution on all 249,984 positions, and show the simplest one it gets wrong
#[derive(clap::Args)]
#[command(after_help = "The code runs with your rights, unsandboxed.\n\n\
                        Examples:\n  queen-kit check solution.py\n  \
                        queen-kit check solution.py --at 1 1 8 8 2 3\n  \
                        queen-kit check --batch -- ./main")]
#[command(override_usage = "queen-kit check [OPTIONS] <FILE>...\n       \
                            queen-kit check [OPTIONS] [--batch] [--count] -- <COMMAND>...")]
pub struct Arguments {
    #[arg(help = format!("LeetCode-style solutions: {}", languages::extensions()))]
    #[arg(value_name = "FILE", required_unless_present_any = ["command", "at"])]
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
    limits: Limits,
    #[command(flatten)]
    jobs: Jobs,
    /// Print only JSON on stdout
    #[arg(long)]
    json: bool,
}

pub fn run(mut arguments: Arguments) -> Result<Status> {
    let at = take_position(&mut arguments)?;
    let Arguments { files, command, batch, count, limits, jobs, json, .. } = arguments;
    ensure!(files.is_empty() != command.is_empty(), "give a FILE, or a COMMAND after --");
    let is_one_at_a_time = files.is_empty() && !batch && at.is_none();
    let busy = if is_one_at_a_time { jobs.count() } else { jobs.count().min(files.len().max(1)) };
    let runners = Runner::start(busy)?;
    let runner = &runners[0];
    if at.is_none() && !is_one_at_a_time {
        positions::search_in_background();
    }
    let flags = limits.to_flags() + if count { " --count" } else { "" };
    let (report, repeat) = match &files[..] {
        [] => {
            let program = WholeProgram { command: &command, limits: limits.for_job(), count };
            let report = match at {
                Some(position) => Report::at(position, program.run_one(runner, position)?),
                None if batch => batch::check(runner, &program)?,
                None => program.check_each(&runners)?,
            };
            let report = program.excuse_position(runner, report)?;
            let command = command.iter().map(shell_word).join(" ");
            (report, Repeat { before: flags, after: format!(" -- {command}"), can_add: true })
        }
        [file] => {
            let before = format!(" {}{flags}", shell_path(file));
            let repeat = Repeat { before, after: String::new(), can_add: false };
            (file::check(runner, file, limits.for_job(), at)?, repeat)
        }
        _ => {
            let check =
                |runner: &Runner, it: &PathBuf| file::check(runner, it, limits.for_job(), at);
            return check_several(&runners, &files, json, check);
        }
    };
    if json {
        console::print_json(&json::of(&report, None))?;
    } else {
        console::print(&report::to_text(&report, at.is_none().then_some(&repeat)))?;
    }
    Ok(report.status())
}

/// `--at` takes every word after it, so file names at their end are given back.
fn take_position(arguments: &mut Arguments) -> Result<Option<Position>> {
    let Some(words) = &mut arguments.at else { return Ok(None) };
    let first_file = words.iter().position(|word| languages::of(Path::new(word)).is_some());
    arguments.files.extend(words.drain(first_file.unwrap_or(words.len())..).map(PathBuf::from));
    position_from(words).map(Some).context("--at")
}

/// A line for each file, as soon as it is known.
fn check_several(
    runners: &[Runner],
    files: &[PathBuf],
    json: bool,
    check: impl Fn(&Runner, &PathBuf) -> Result<Report> + Sync,
) -> Result<Status> {
    let width = files.iter().map(|file| escape_path(file).chars().count()).max().unwrap_or(0);
    let mut worst = Status::Passed;
    let done = AtomicUsize::new(0);
    let take = |result: Result<Report>| {
        let file = &files[done.fetch_add(1, Relaxed)];
        let result = result.map_err(|error| format!("{error:#}"));
        worst = worst.max(result.as_ref().map_or(Status::NotJudged, Report::status));
        let printed = match &result {
            Ok(report) if json => console::print_json(&json::of(report, Some(file))),
            Err(error) if json => console::print_json(&json::not_judged(file, error)),
            _ => console::print(&report::to_row(result.as_ref().ok(), &escape_path(file), width))
                .map_err(Into::into),
        };
        if let Err(error) = result {
            console::error(&error);
        }
        printed.map_or_else(Break, Continue)
    };
    let work = || pool::in_order(runners, files, check, take);
    progress::with_bar(files.len(), || done.load(Relaxed), work).map_or(Ok(worst), Err)
}
