//! `queen-kit test`: runs a program on testcase files. It knows nothing of chess.

mod bytes;
mod cases;
mod checker;
mod difference;
mod judge;
mod lines;
mod listing;
mod names;
mod number;
mod pairs;
mod report;
mod strays;
mod tokens;

use std::ffi::OsString;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{env, io};

use anyhow::Result;
use indicatif::ProgressBar;

use super::Status;
use crate::console;
use crate::options::{Jobs, Limits};
use crate::process::{Runner, pool};
use cases::Case;
use judge::{Comparison, Judge, NotJudged};
use report::{Judged, Report};

/// The hidden command that makes `queen-kit` act as `queen`.
pub const BUILT_IN_QUEEN: &str = "built-in-queen";

/// Run a program on testcase files, and print a verdict for each
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queen-kit test\n  queen-kit test cases/ -- python3 main.py")]
pub struct Arguments {
    /// Folders or input files
    #[arg(value_name = "PATH", default_value = "testcases", env = "QUEEN_TESTCASES")]
    paths: Vec<PathBuf>,
    /// The program and its arguments, run without a shell [default: queen]
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    jobs: Jobs,
    /// Compare bytes, forgiving nothing
    #[arg(long, conflicts_with_all = ["tokens", "tolerance", "checker"])]
    exact: bool,
    /// Compare words, ignoring white space and letter case
    #[arg(long)]
    tokens: bool,
    /// As --tokens, and take a number within E of the answer, absolutely or relatively
    #[arg(long, value_name = "E", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// Let a testlib-style checker decide: PROGRAM INPUT OUTPUT ANSWER
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["tokens", "tolerance"])]
    checker: Option<OsString>,
    /// Print only JSON on stdout
    #[arg(long)]
    json: bool,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or("expected a number that is not negative, such as 1e-6")
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let Arguments { paths, command, limits, jobs, exact, tokens, tolerance, checker, json } =
        arguments;
    let runners = Runner::start(jobs.count())?;
    let mut found = cases::find(&paths);
    // That PATH may be the user's program, and the kit's own solution must not pass in its place.
    if command.is_empty() && found.has_bad_path {
        found.cases.clear();
        if paths.len() > 1 {
            found
                .errors
                .push("nothing was run. To judge a program, put its command after --".into());
        }
    }
    let judge = Judge {
        command: if command.is_empty() { own_solution()? } else { command },
        limits: limits.for_job(),
        comparison: match checker {
            Some(program) => Comparison::Checker(program),
            None if tokens || tolerance.is_some() => Comparison::Tokens { tolerance },
            None => Comparison::Lines { exact },
        },
        always_shows_stderr: found.cases.len() == 1,
    };
    let mut report = Report::new(found.errors);
    judge_all(&runners, &found.cases, &judge, &mut report, json)?;
    console::note_files("in no testcase, so not judged", &found.unused);
    report.finish(json)
}

/// Adds each case to the report and, unless it is for `json`, prints its verdict at once.
fn judge_all(
    runners: &[Runner],
    cases: &[Case],
    judge: &Judge,
    report: &mut Report,
    json: bool,
) -> io::Result<()> {
    let done = AtomicUsize::new(0);
    let mut take = |result: Result<Judged, NotJudged>, bar: &ProgressBar| {
        done.fetch_add(1, Relaxed);
        match result {
            Ok(judged) => {
                if !json && let Err(error) = bar.suspend(|| console::print(&judged.to_text())) {
                    return Break(Err(error));
                }
                report.add(judged);
            }
            Err(NotJudged::ThisCase(error)) => report.errors.push(format!("{error:#}")),
            Err(NotJudged::AnyCase(error)) => {
                report.errors.push(format!("{error:#}"));
                return Break(Ok(()));
            }
        }
        Continue(())
    };
    let run = |runner: &Runner, case: &Case| judge.run(runner, case);
    let work = |bar: &ProgressBar| pool::in_order(runners, cases, run, |result| take(result, bar));
    console::with_progress(cases.len(), || done.load(Relaxed), work).unwrap_or(Ok(()))
}

/// The `queen` beside the kit. But `cargo run` builds one program alone, so under Cargo that one
/// may be out of date, and the kit runs its own copy.
fn own_solution() -> Result<Vec<OsString>> {
    let kit = env::current_exe()?;
    if env::var("CARGO_PKG_NAME").is_ok_and(|name| name == env!("CARGO_PKG_NAME")) {
        return Ok(vec![kit.into(), BUILT_IN_QUEEN.into()]);
    }
    let beside = kit.with_file_name(format!("queen{}", env::consts::EXE_SUFFIX));
    Ok(vec![if beside.is_file() { beside.into() } else { "queen".into() }])
}
