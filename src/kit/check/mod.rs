//! `queen-kit check`: compares a user's solution with the search on every position.
//!
//! `class` finds the files, and `running` builds and runs each. A `Run` is what came of some
//! positions. The `engine` decides which runs to make, and a `Finding` is what they show. `advice`
//! works out the fix, and `report` puts it all into words.

mod advice;
mod answers;
mod class;
mod engine;
mod no_verdict;
mod report;
mod run;
mod running;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use capture_the_queen::position::Position;

use crate::judging::{Jobs, LimitOptions, Status, positive};
use crate::languages;
use crate::one_position::position_from;
use crate::process::{self, Runner};
use crate::terminal;
use class::rows::Format;
use report::text::{self, Invocation, Subject};
use report::{Report, json};
use running::file::{self, Settings};
use running::program::{Feed, WholeProgram};
use running::stretches;

/// `Input: a = 1 , b = 1 , …` has this many words.
const MAX_WORDS_OF_POSITION: usize = 24;

/// Check a solution on all 249,984 positions, and show the simplest one it gets wrong
#[derive(clap::Args)]
#[command(
    after_help = "On Linux with Landlock, a FILE can write only in its own scratch folder. It can\n\
                        still read your files, and before Linux 6.2 empty them. Without Landlock, a FILE\n\
                        has all your rights. A COMMAND always has them.\n\n\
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
    /// Time on the clock for all of a file's positions. A file that is too slow for it is not judged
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

/// What the arguments ask for.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    File,
    /// A row for each file.
    Rows(Format),
    Program(Feed),
}

pub fn run(mut arguments: CheckArguments) -> Result<Status> {
    let at = arguments.take_position()?;
    let mode = arguments.mode(at)?;
    let settings = arguments.settings(at)?;
    let invocation = Invocation { flags: arguments.flags_to_repeat(), is_at: at.is_some() };

    let runners = Runner::start(arguments.processes(mode, at))?;
    if at.is_none() && mode != Mode::Program(Feed::OneAtATime) {
        // The search works while the user's code does.
        thread::spawn(|| LazyLock::force(&run::EXPECTED));
    }

    match mode {
        Mode::Rows(format) => {
            class::check(&runners, &arguments.files, format, settings, &invocation)
        }
        Mode::File => {
            let path = &arguments.files[0];
            let report = file::check(&runners, path, settings);
            let report = report.map_err(|error| anyhow!(error.message(path)))?;
            arguments.print(&report, Subject::File(path), &invocation)
        }
        Mode::Program(feed) => {
            let command = &arguments.command;
            let program = WholeProgram { command, limits: settings.limits, count: arguments.count };
            let finding = program.check(&runners, feed).map_err(|why| anyhow!(why.reason()))?;
            let report = Report::from(finding);
            arguments.print(&report, Subject::Command(command), &invocation)
        }
    }
}

impl CheckArguments {
    /// `--at` takes every word after it, so the files and folders after the position are given back.
    fn take_position(&mut self) -> Result<Option<Position>> {
        let Some(words) = &mut self.at else { return Ok(None) };
        let length = length_of_position(words);
        self.files.extend(words.drain(length..).map(PathBuf::from));

        // With no words, the position is on stdin.
        position_from(words).map(Some).context("--at")
    }

    fn mode(&self, at: Option<Position>) -> Result<Mode> {
        ensure!(
            self.files.is_empty() != self.command.is_empty(),
            "give a FILE, or a COMMAND after --"
        );

        if self.files.is_empty() {
            return Ok(Mode::Program(match at {
                Some(position) => Feed::Only(position),
                None if self.batch => Feed::Batch,
                None => Feed::OneAtATime,
            }));
        }

        Ok(if self.csv {
            Mode::Rows(Format::Csv)
        } else if !self.is_class() {
            Mode::File
        } else if self.json {
            Mode::Rows(Format::Json)
        } else {
            Mode::Rows(Format::Table)
        })
    }

    /// How many may run at once.
    fn processes(&self, mode: Mode, at: Option<Position>) -> usize {
        match mode {
            Mode::Rows(_) | Mode::Program(Feed::OneAtATime) => self.jobs.count(),
            Mode::File if at.is_none() => stretches::count_for(self.jobs.count()),
            Mode::File | Mode::Program(_) => 1,
        }
    }

    fn is_class(&self) -> bool {
        self.files.len() > 1 || self.files.iter().any(|path| path.is_dir())
    }

    fn settings(&self, at: Option<Position>) -> Result<Settings> {
        ensure!(
            !self.is_class() || self.unconfined || process::can_confine(),
            "this system cannot confine a solution, which takes Linux with Landlock. So one of these \
             could change or delete your files. To run them all the same, pass --unconfined"
        );

        let is_confined = !self.unconfined && process::can_confine();
        Ok(Settings {
            limits: self.limits.for_job(),
            total_seconds: self.total_time,
            is_confined,
            at,
        })
    }

    fn flags_to_repeat(&self) -> String {
        let mut flags = self.limits.to_flags();
        if self.count {
            flags += " --count";
        }
        if self.unconfined {
            flags += " --unconfined";
        }
        flags
    }

    fn print(
        &self,
        report: &Report,
        subject: Subject<'_>,
        invocation: &Invocation,
    ) -> Result<Status> {
        if self.json {
            terminal::print_json(&json::of(report))?;
        } else {
            terminal::print(&text::of(report, subject, invocation))?;
        }
        Ok(Status::of(&[report.finding.verdict()], 0))
    }
}

/// How many of the words after `--at` are meant as the position.
fn length_of_position(words: &[String]) -> usize {
    for length in 1..=words.len().min(MAX_WORDS_OF_POSITION) {
        if position_from(&words[..length]).is_ok() {
            return length;
        }
    }

    // The position is faulty, and the error should be about the words before the first path.
    let mut paths = words.iter().map(Path::new);
    paths.position(|path| languages::of(path).is_some() || path.is_dir()).unwrap_or(words.len())
}
