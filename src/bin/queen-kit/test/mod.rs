//! `queen-kit test`: runs a program on testcase files. It knows nothing of chess.

mod cases;
mod compare;
mod report;

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytes;

use crate::Status;
use crate::console::{self, escape_path};
use crate::run::{self, Input, Job, Jobs, Limits, Outcome, Runner, Verdict};
use cases::Case;
use report::{Judged, Report};

/// Run a program on testcase files, and print a verdict for each
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queen-kit test\n  queen-kit test cases/ -- python3 main.py")]
pub struct Arguments {
    /// Folders or .in files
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
    #[arg(long)]
    exact: bool,
    /// Print only JSON on stdout
    #[arg(long)]
    json: bool,
}

pub fn run(mut arguments: Arguments) -> Result<Status> {
    let runners = Runner::start(arguments.jobs.count())?;
    if arguments.command.is_empty() {
        let beside = env::current_exe()?.with_file_name("queen");
        arguments.command.push(if beside.is_file() { beside.into() } else { "queen".into() });
    }
    let (cases, errors) = cases::find(&arguments.paths);
    let mut report = Report { errors, ..Report::default() };
    let finished = run::in_order(
        &runners,
        &cases,
        |runner, case| judge(runner, case, &arguments),
        |judged, bar| {
            match judged {
                Ok(judged) => {
                    if !arguments.json {
                        bar.suspend(|| console::print(&judged.to_text()))?;
                    }
                    report.add(judged);
                }
                Err(error) => report.errors.push(format!("{error:#}")),
            }
            Ok(true)
        },
    );
    match finished {
        Err(error) if run::signals::is_interrupted() || error.is::<io::Error>() => {
            return Err(error);
        }
        Err(error) => report.errors.push(format!("{error:#}")),
        Ok(()) => {}
    }
    report.finish(arguments.json)
}

/// The outer error ends the run; the inner one concerns this case's files alone.
fn judge(runner: &Runner, case: &Case, arguments: &Arguments) -> Result<Result<Judged>> {
    let (input, expected) =
        match open(&case.input).and_then(|input| Ok((input, open(&case.answer)?))) {
            Ok(files) => files,
            Err(error) => return Ok(Err(error)),
        };
    let outcome = runner.run(&Job {
        command: arguments.command.clone(),
        input: Input::File(case.input.clone().into()),
        limits: arguments.limits,
        paced_lines: 0,
    })?;
    let verdict = verdict(runner, &outcome, input, expected, arguments.exact)
        .with_context(|| format!("cannot read the case {}", escape_path(&case.input)));
    Ok(verdict.map(|(verdict, detail)| Judged {
        name: case.name.clone(),
        verdict,
        time_ms: outcome.time.as_millis(),
        memory_kib: outcome.memory_kib,
        detail,
    }))
}

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", escape_path(path)))
}

fn verdict(
    runner: &Runner,
    outcome: &Outcome,
    input: File,
    expected: File,
    exact: bool,
) -> io::Result<(Verdict, String)> {
    if let Some((verdict, cause)) = outcome.ending.failure() {
        return Ok((verdict, format!("    {cause}\n{}", outcome.quoted_stderr())));
    }
    let Some(difference) = compare::first_difference(expected, runner.stdout(outcome)?, exact)?
    else {
        return Ok((Verdict::Ac, String::new()));
    };
    const SHOWN_BYTES: usize = 600;
    let mut start = Vec::new();
    DecodeReaderBytes::new(input).take(SHOWN_BYTES as u64).read_to_end(&mut start)?;
    let more = if start.len() == SHOWN_BYTES { "…" } else { "" };
    let input = console::quote(&format!("{}{more}", String::from_utf8_lossy(&start)), 8, 0);
    Ok((Verdict::Wa, format!("    input:\n{input}{difference}")))
}
