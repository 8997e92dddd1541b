//! `queen-kit`: the command line, and the one place where errors become exit codes.

#![deny(unsafe_code)]

mod add;
mod board;
mod built_in;
mod check;
mod explain;
mod export;
mod files;
mod judging;
mod languages;
mod new;
mod one_position;
mod process;
#[expect(dead_code, reason = "its command line is not used here")]
#[path = "../main.rs"]
mod queen;
mod runner;
mod rust_source;
mod terminal;
mod toolchain;

use std::env;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;

use built_in::own_solution;
use judging::verdict::Status;
use terminal::console;

/// A local judge, an exhaustive checker and an exporter for LeetCode 3001, Minimum Moves to
/// Capture The Queen.
#[derive(Parser)]
#[command(name = "queen-kit", version, propagate_version = true)]
#[command(after_help = "Example:\n  queen-kit new mine.py\n  queen-kit check mine.py")]
enum Command {
    New(new::Arguments),
    Check(check::command::Arguments),
    Explain(explain::Arguments),
    Test(runner::Arguments),
    Add(add::Arguments),
    Export(export::Arguments),
    /// For scripts/judge.sh.
    #[command(hide = true)]
    BuiltInPath,
}

fn main() -> ExitCode {
    // `test` starts this once for each case, and clap would take a good part of that time.
    if env::args_os().nth(1).is_some_and(|command| command == own_solution::BUILT_IN_QUEEN) {
        return queen::run(false);
    }
    let result = match Command::try_parse() {
        Ok(Command::New(arguments)) => new::run(arguments).map(|()| Status::Passed),
        Ok(Command::Check(arguments)) => check::command::run(arguments),
        Ok(Command::Explain(arguments)) => explain::run(arguments).map(|()| Status::Passed),
        Ok(Command::Test(arguments)) => runner::run(arguments),
        Ok(Command::Add(arguments)) => add::run(arguments).map(|()| Status::Passed),
        Ok(Command::Export(arguments)) => export::run(arguments).map(|()| Status::Passed),
        Ok(Command::BuiltInPath) => own_solution::print_path().map(|()| Status::Passed),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(usage) => {
            console::eprint(&usage.to_string());
            Ok(Status::NotJudged)
        }
    };
    process::scratch::remove_all();
    process::interrupt::halt_if_interrupted();
    let status = result.unwrap_or_else(|error| {
        if error.downcast_ref().is_some_and(|io: &io::Error| io.kind() == ErrorKind::BrokenPipe) {
            process::die_of_closed_pipe();
        }
        console::error(&format!("{error:#}"));
        Status::NotJudged
    });
    ExitCode::from(status as u8)
}
