//! `queen`: positions on stdin, answers on stdout.

use std::cell::RefCell;
use std::env;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Read, Write};
use std::process::ExitCode;

use capture_the_queen::Solution;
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
    run(env::args_os().len() > 1 && Arguments::parse().count)
}

/// All but the command line. `queen-kit` has a copy of this, for `cargo kit test`.
pub fn run(counted: bool) -> ExitCode {
    let mut options = Options::default();
    options.counted = counted;
    options.typed = io::stdin().is_terminal();

    let message = match answer_all(options) {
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

fn answer_all(options: Options) -> Result<(), Error> {
    let answers = RefCell::new(BufWriter::new(io::stdout().lock()));
    input::read(TiedStdin(&answers), options, |position| {
        let [a, b, c, d, e, f] = position.numbers();
        let moves = Solution::min_moves_to_capture_the_queen(a, b, c, d, e, f);
        match moves {
            // Formatting would take a tenth of the time.
            0..=9 => answers.borrow_mut().write_all(&[b'0' + moves as u8, b'\n']),
            _ => writeln!(answers.borrow_mut(), "{moves}"),
        }
    })?;
    Ok(answers.into_inner().flush()?)
}

/// Stdin that sends the answers so far before it waits for more, as C++'s `cin.tie` does.
struct TiedStdin<'a, W>(&'a RefCell<W>);

impl<W: Write> Read for TiedStdin<'_, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.borrow_mut().flush()?;
        io::stdin().read(buffer)
    }
}
