//! `queen-kit test`: runs a program on testcase files. It knows nothing of chess.

mod bytes;
mod cases;
mod checker;
mod difference;
mod judge;
mod lines;
mod listing;
mod names;
mod not_judged;
mod number;
mod pairs;
mod report;
mod schedule;
mod strays;
mod tokens;

use std::ffi::OsString;
use std::io;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;

use anyhow::Result;

use super::Status;
use crate::options::{Jobs, Limits};
use crate::process::Runner;
use crate::{console, own_solution};
use cases::Case;
use checker::Checker;
use judge::{Comparison, Judge};
use not_judged::NotJudged;
use report::{Judged, Report};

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
    /// Let a testlib-style checker decide: a program, or a command in quotes. It gets INPUT OUTPUT ANSWER
    #[arg(long, value_name = "CHECKER", conflicts_with_all = ["tokens", "tolerance"])]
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
    if let Some(large) = tolerance.filter(|&tolerance| tolerance >= 1.0) {
        console::error(&format!(
            "a --tolerance of {large} passes almost any number. A small one is written 1e-6"
        ));
    }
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
        command: if command.is_empty() { own_solution::program()? } else { command },
        limits: limits.for_job(),
        comparison: match checker {
            Some(given) => Comparison::Checker(Checker::new(given)?),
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
    let take = |judgement: Result<Judged, NotJudged>| {
        match judgement {
            Ok(judged) => {
                if !json && let Err(error) = console::print(&judged.to_text()) {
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
    schedule::judge_all(runners, cases, judge, take).unwrap_or(Ok(()))
}
