//! `queen`: positions on stdin, answers on stdout.

use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;

use capture_the_queen::input::{self, Error, Options};
use clap::Parser;

/// Reads positions from stdin and prints, for each, the fewest moves that capture the queen.
///
/// A position is a b c d e f: the rook's row and column, then the bishop's, then the queen's.
#[derive(Parser)]
#[command(name = "queen", version, after_help = "Example:\n  echo 1 1 8 8 2 3 | queen")]
struct Arguments {
    /// The input starts with the number of positions
    #[arg(long)]
    count: bool,
}

fn main() -> ExitCode {
    // `test` starts this once for each case, and clap would take a good part of that time.
    let counted = env::args_os().len() > 1 && Arguments::parse().count;
    let mut options = Options::default();
    options.counted = counted;
    options.typed = io::stdin().is_terminal();

    let message = match input::answer_all(io::stdin(), io::stdout().lock(), options) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Error::Io(error)) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(error @ Error::Text { may_be_counted: true, .. }) => {
            format!("{error} (if the first number is a count of positions, pass --count)")
        }
        Err(error) => error.to_string(),
    };
    let _ = writeln!(io::stderr(), "queen: {message}");
    ExitCode::from(2)
}
