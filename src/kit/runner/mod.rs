//! `queen-kit test`: runs a program on testcase files. It knows nothing of chess.

mod bytes;
mod checker;
mod crash;
mod detail;
mod difference;
mod judge;
mod lines;
mod not_judged;
mod number;
mod pairing;
mod report;
mod schedule;
mod tokens;

use std::ffi::OsString;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::{env, io};

use anyhow::{Result, ensure};

use crate::built_in::own_solution;
use crate::judging::options::{Jobs, Limits};
use crate::judging::verdict::Status;
use crate::process::Runner;
use crate::terminal::console;
use checker::Checker;
use judge::{Comparison, Judge};
use not_judged::NotJudged;
use pairing::{Case, guess, patterns};
use report::{Judged, Report};

/// Run a program on testcase files, and print a verdict for each
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queen-kit test\n  queen-kit test cases/ -- python3 main.py")]
pub struct Arguments {
    /// Folders or input files [default: $QUEEN_TESTCASES, or testcases]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// In place of a PATH: the inputs, with {} for a case's name, as in "in/{}.txt"
    #[arg(long, value_name = "PATTERN", requires = "answer")]
    input: Option<String>,
    /// Their answers, as in "ref/{}.txt"
    #[arg(long, value_name = "PATTERN", requires = "input")]
    answer: Option<String>,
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
    let Arguments { mut paths, command, limits, jobs, exact, tokens, tolerance, json, .. } =
        arguments;
    let patterns = arguments.input.zip(arguments.answer);
    ensure!(
        patterns.is_none() || paths.is_empty(),
        "--input and --answer take the place of a PATH, so put its folder in them. \
         A command goes after --"
    );
    if paths.is_empty() {
        paths.push(env::var_os("QUEEN_TESTCASES").unwrap_or("testcases".into()).into());
    }
    let runners = Runner::start(jobs.count())?;
    if let Some(large) = tolerance.filter(|&tolerance| tolerance >= 1.0) {
        console::error(&format!(
            "a --tolerance of {large} passes almost any number. A small one is written 1e-6"
        ));
    }
    let mut found = match &patterns {
        Some((input, answer)) => patterns::find(input, answer)?,
        None => guess::find(&paths),
    };
    // That PATH may be the user's program, and the kit's own solution must not pass in its place.
    if command.is_empty() && found.has_bad_path {
        found.cases.clear();
        if paths.len() > 1 {
            found
                .errors
                .push("nothing was run. To judge a program, put its command after --".into());
        }
    }
    let has_work = !found.cases.is_empty();
    let judge = Judge {
        command: if command.is_empty() && has_work { own_solution::program()? } else { command },
        limits: limits.for_job(),
        comparison: match arguments.checker {
            Some(given) => Comparison::Checker(Checker::new(given)?),
            None if tokens || tolerance.is_some() => Comparison::Tokens { tolerance },
            None => Comparison::Lines { exact },
        },
        always_shows_stderr: found.cases.len() == 1,
    };
    let note = found.note();
    let mut report = Report::new(found.errors, patterns.is_some());
    judge_all(&runners, &found.cases, &judge, &mut report, json)?;
    note.iter().for_each(|note| console::error(note));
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
    let mut in_order = cases.iter();
    let take = |judgement: Result<Judged, NotJudged>| {
        let case = in_order.next().expect("each case is judged once");
        match judgement {
            Ok(judged) => {
                if !json && let Err(error) = console::print(&judged.to_text()) {
                    return Break(Err(error));
                }
                report.add(case, judged);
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
