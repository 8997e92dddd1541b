//! `queen-kit`: the command line, and the one place where errors become exit codes.

#![deny(unsafe_code)]

/// The text of a file in `assets/`.
macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/kit/assets/", $name))
    };
}

mod add;
mod board;
mod built_in;
mod check;
mod explain;
mod export;
mod files;
mod judging;
mod languages;
mod markers;
mod new;
mod one_position;
mod process;
mod progress;
mod runner;
mod rust_source;
mod terminal;
mod toolchain;
mod worklist;

use std::env;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;

use judging::Status;

/// A local judge, an exhaustive checker and an exporter for LeetCode 3001, Minimum Moves to
/// Capture The Queen.
#[derive(Parser)]
#[command(name = "queen-kit", version, propagate_version = true)]
#[command(after_help = "Example:\n  queen-kit new mine.py\n  queen-kit check mine.py")]
enum Command {
    New(new::NewArguments),
    Check(check::CheckArguments),
    Explain(explain::ExplainArguments),
    Test(runner::TestArguments),
    Add(add::AddArguments),
    Export(export::ExportArguments),
    /// For scripts/judge.sh.
    #[command(hide = true)]
    BuiltInPath,
}

fn main() -> ExitCode {
    // `test` starts this once for each case, and clap would take a good part of that time.
    if env::args_os().nth(1).is_some_and(|command| command == built_in::BUILT_IN_QUEEN) {
        return finish(built_in::answer_stdin().map(|()| Status::Passed));
    }

    match Command::try_parse_from(wild::args_os()) {
        Ok(command) => finish(run(command)),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(usage) => {
            terminal::eprint(&usage.to_string());
            finish(Ok(Status::NotJudged))
        }
    }
}

fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Check(arguments) => return check::run(arguments),
        Command::Test(arguments) => return runner::run(arguments),
        Command::New(arguments) => new::run(arguments)?,
        Command::Explain(arguments) => explain::run(arguments)?,
        Command::Add(arguments) => add::run(arguments)?,
        Command::Export(arguments) => export::run(arguments)?,
        Command::BuiltInPath => built_in::print_path()?,
    }
    Ok(Status::Passed)
}

fn finish(result: anyhow::Result<Status>) -> ExitCode {
    process::scratch::remove_all();
    process::interrupt::halt_if_interrupted();

    let error = match result {
        Ok(status) => return ExitCode::from(status as u8),
        Err(error) => error,
    };
    if error.downcast_ref().is_some_and(|io: &io::Error| io.kind() == ErrorKind::BrokenPipe) {
        process::die_of_closed_pipe();
    }

    terminal::note(&format!("{error:#}"));
    ExitCode::from(Status::NotJudged as u8)
}
