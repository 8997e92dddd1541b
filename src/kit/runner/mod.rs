//! `queen-kit test`: runs a program on testcase files. It knows nothing of chess.

mod checker;
mod compare;
mod judge;
mod pairing;
mod report;

use std::env;
use std::ffi::OsString;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Result, ensure};

use crate::judging::{Jobs, LimitOptions, Status};
use crate::process::{self, Runner};
use crate::{built_in, progress, terminal};
use checker::Checker;
use compare::Rule;
use judge::Judge;
use pairing::{guess, patterns};
use report::{Judged, NotJudged, Results};

/// Run a program on testcase files, and print a verdict for each
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queen-kit test\n  queen-kit test cases/ -- python3 main.py")]
pub struct TestArguments {
    /// Folders or input files [default: $QUEEN_TESTCASES, or testcases]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// In place of a PATH: the inputs, with {} for a case's name, as in "in/{}.txt"
    #[arg(long, value_name = "PATTERN", requires = "answer")]
    input: Option<String>,
    /// Their answers, as in "ref/{}.txt"
    #[arg(long, value_name = "PATTERN", requires = "input")]
    answer: Option<String>,
    /// The program and its arguments, run without a shell [default: the kit's own solution]
    #[arg(last = true)]
    command: Vec<OsString>,
    #[command(flatten)]
    limits: LimitOptions,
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
    /// Do not test the checker on an empty output and on the answer file, which may be only a hint
    #[arg(long, requires = "checker")]
    trust_checker: bool,
    /// Print only JSON on stdout
    #[arg(long)]
    json: bool,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.ok_or("expected a number that is not negative, such as 1e-6")
}

pub fn run(arguments: TestArguments) -> Result<Status> {
    let TestArguments { mut paths, command, limits, jobs, tolerance, json, .. } = arguments;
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
    if tolerance.is_some_and(|tolerance| tolerance >= 1.0) {
        terminal::error("that --tolerance passes almost any number. A small one is written 1e-6");
    }
    let mut found = match &patterns {
        Some((input, answer)) => patterns::find(input, answer)?,
        None => guess::find(&paths),
    };
    // That PATH may be the user's program, and the kit's own solution must not pass in its place.
    if command.is_empty() && found.has_bad_path {
        found.cases.clear();
        let error = "nothing was run. To judge a program, put its command after --";
        found.errors.extend((paths.len() > 1).then(|| error.into()));
    }
    let runs_own = command.is_empty() && !found.cases.is_empty();
    let checker = arguments.checker.map(|given| Checker::new(given, arguments.trust_checker));
    let judge = Judge {
        command: if runs_own { built_in::default_program()? } else { command },
        limits: limits.for_job(),
        rule: match arguments.exact {
            true => Rule::Exact,
            false if arguments.tokens || tolerance.is_some() => Rule::Tokens(tolerance),
            false => Rule::Lines,
        },
        checker: checker.transpose()?,
        always_shows_stderr: found.cases.len() == 1,
        has_ended_in_time: false.into(),
        has_confirmed_tle: false.into(),
    };
    let note = terminal::list_files("in no testcase, so not judged", &found.left_out);
    let mut results = Results { errors: found.errors, ..Results::default() };
    let (cases, done) = (&found.cases, AtomicUsize::new(0));
    let take = |judgement: Result<Judged, NotJudged>| {
        let case = &cases[done.fetch_add(1, Relaxed)];
        match judgement {
            Ok(judged) => {
                if !json && let Err(error) = terminal::print(&judged.to_text()) {
                    return Break(Err(error));
                }
                results.add(case, judged, patterns.is_some());
            }
            Err(NotJudged::ThisCase(error)) => results.errors.push(format!("{error:#}")),
            Err(NotJudged::AnyCase(error)) => return Break(Ok(error)),
        }
        Continue(())
    };
    let run_all =
        || process::in_order(&runners, cases, |runner, case| judge.run(runner, case), take);
    let checker = judge.checker.as_ref();
    let stop = match checker.map(|checker| checker.try_empty_output(&runners[0], cases)) {
        Some(Err(error)) => Some(error),
        _ => progress::with_bar(cases.len(), || done.load(Relaxed), run_all).transpose()?,
    };
    results.errors.extend(stop.map(|error| format!("{error:#}")));
    note.iter().for_each(|note| terminal::error(note));
    results.finish(json)
}
