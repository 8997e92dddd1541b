//! `queen-kit`: the command line, and the one place where errors become exit codes.

mod add;
mod check;
mod console;
mod embedded;
mod explain;
mod export;
mod run;
mod test;
mod text;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;

/// A local judge, an exhaustive checker and an exporter for LeetCode 3001, Minimum Moves to
/// Capture The Queen.
#[derive(Parser)]
#[command(name = "queen-kit", version, propagate_version = true)]
#[command(after_help = "Example:\n  queen-kit check solution.py")]
enum Command {
    Test(test::Arguments),
    Add(add::Arguments),
    Check(check::Arguments),
    Explain(explain::Arguments),
    Export(export::Arguments),
}

/// How a command ended. The number is the exit code.
#[derive(Clone, Copy)]
enum Status {
    Passed = 0,
    Failed = 1,
    NotJudged = 2,
}

fn main() -> ExitCode {
    let result = match Command::try_parse() {
        Ok(Command::Test(arguments)) => test::run(arguments),
        Ok(Command::Check(arguments)) => check::run(arguments),
        Ok(Command::Add(arguments)) => add::run(arguments).map(|()| Status::Passed),
        Ok(Command::Explain(arguments)) => explain::run(arguments).map(|()| Status::Passed),
        Ok(Command::Export(arguments)) => export::run(arguments).map(|()| Status::Passed),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(usage) => {
            console::eprint(&usage.to_string());
            Ok(Status::NotJudged)
        }
    };
    // By now every child has ended and every temporary file is gone.
    run::signals::die_if_interrupted();
    let status = result.unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(|io: &io::Error| io.kind() == ErrorKind::BrokenPipe) {
            run::signals::die_of(libc::SIGPIPE);
        }
        console::error(&format!("{error:#}"));
        Status::NotJudged
    });
    ExitCode::from(status as u8)
}
