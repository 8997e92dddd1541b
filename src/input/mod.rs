//! Text to positions, in memory that does not grow with the number of lines.
//!
//! A position is one line of six numbers, three lines of two, or six lines of one. `tokens` splits
//! the text into words, `line` reads each line's numbers, and `positions` puts the lines together.

mod line;
mod newlines;
mod positions;
#[cfg(test)]
mod tests;
mod tokens;

use std::cell::RefCell;
use std::io::{self, BufWriter, Read, Write};
use std::{error, fmt};

use crate::Solution;
use crate::position::Position;
use line::LineReader;
use positions::PositionBuilder;
use tokens::Token;

#[doc(hidden)]
pub use newlines::Newlines;

/// When positions span lines, a stray or missing line shifts all that follow it, and only the
/// end of the input may show that. So this many of them are held back until then.
const MAX_HELD: usize = 10_000;

/// How an input is to be read.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The input starts with the number of positions.
    pub counted: bool,
    /// Someone is typing and waits for each answer, so no position is held back.
    pub typed: bool,
}

/// Why an input could not be read.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// Reading failed, or the caller's function did.
    Io(io::Error),
    /// The text is in none of the accepted forms.
    #[non_exhaustive]
    Text {
        line: u64,
        cause: String,
        /// The input starts with a lone number, so `Options::counted` may be what it needs.
        may_be_counted: bool,
    },
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(out),
            Self::Text { line, cause, .. } => write!(out, "line {line}: {cause}"),
        }
    }
}

impl error::Error for Error {}

/// Calls `each` with every position in `source`, in order, and stops at the first fault.
pub fn read(
    source: impl Read,
    options: Options,
    each: impl FnMut(Position) -> io::Result<()>,
) -> Result<(), Error> {
    let mut parser = Parser::new(options, each);

    tokens::for_each(source, options, |token| match token {
        Token::Word(word) => parser.take_word(word),
        Token::EndOfLine => parser.end_line(),
        Token::LineTooLong => Err(parser.error("the line is longer than 16 MiB".into())),
    })?;

    parser.end_input()
}

/// Writes the answer of `Solution` to each position in `source`, a line each.
pub fn answer_all(source: impl Read, sink: impl Write, options: Options) -> Result<(), Error> {
    let answers = RefCell::new(BufWriter::new(sink));
    let source = FlushBeforeRead { source, answers: &answers };

    read(source, options, |position| write_answer(position, &mut *answers.borrow_mut()))?;
    answers.into_inner().flush()?;
    Ok(())
}

fn write_answer(position: Position, sink: &mut impl Write) -> io::Result<()> {
    let [a, b, c, d, e, f] = position.numbers();
    let moves = Solution::min_moves_to_capture_the_queen(a, b, c, d, e, f);

    match moves {
        // Formatting would take a tenth of the time.
        0..=9 => sink.write_all(&[b'0' + moves as u8, b'\n']),
        _ => writeln!(sink, "{moves}"),
    }
}

/// A source that sends the answers so far before it waits for more, as C++'s `cin.tie` does.
struct FlushBeforeRead<'a, R, W> {
    source: R,
    answers: &'a RefCell<W>,
}

impl<R: Read, W: Write> Read for FlushBeforeRead<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.answers.borrow_mut().flush()?;
        self.source.read(buffer)
    }
}

/// Passes the words to a `LineReader` and its lines to a `PositionBuilder`. It hands on the
/// positions, and gives each fault its line.
struct Parser<Each> {
    reader: LineReader,
    builder: PositionBuilder,
    outbox: Outbox<Each>,
    line_number: u64,
    /// The last line that had a word on it. A fault at the end of the input is reported there.
    last_used_line: u64,
}

impl<Each: FnMut(Position) -> io::Result<()>> Parser<Each> {
    fn new(options: Options, each: Each) -> Self {
        Self {
            reader: LineReader::default(),
            builder: PositionBuilder::new(options.counted),
            outbox: Outbox { each, may_hold: !options.typed, held: Vec::new(), has_sent: false },
            line_number: 1,
            last_used_line: 1,
        }
    }

    #[inline]
    fn take_word(&mut self, word: &str) -> Result<(), Error> {
        self.last_used_line = self.line_number;

        let taken = if self.builder.awaits_count() {
            self.builder.take_count(word)
        } else {
            self.reader.take_word(word)
        };
        taken.map_err(|cause| self.error(cause))
    }

    fn end_line(&mut self) -> Result<(), Error> {
        let line = self.reader.end_line().map_err(|cause| self.error(cause))?;
        let finished = self.builder.add(&line).map_err(|cause| self.error(cause))?;

        if let Some(position) = finished {
            let spans_lines = line.count < 6;
            self.outbox.add(position, spans_lines)?;
        }
        self.line_number += 1;
        Ok(())
    }

    fn end_input(mut self) -> Result<(), Error> {
        self.line_number = self.last_used_line;
        self.builder.end_input(self.reader.awaits_number()).map_err(|cause| self.error(cause))?;

        self.outbox.send_held()?;
        Ok(())
    }

    #[cold]
    fn error(&self, cause: String) -> Error {
        // Once a position has been answered, it is too late to read the input in another way.
        let may_be_counted = self.builder.starts_with_lone_number() && !self.outbox.has_sent;
        Error::Text { line: self.line_number, cause, may_be_counted }
    }
}

/// Calls `each` with the positions, in order, but holds back up to `MAX_HELD` that span lines.
struct Outbox<Each> {
    each: Each,
    may_hold: bool,
    held: Vec<Position>,
    has_sent: bool,
}

impl<Each: FnMut(Position) -> io::Result<()>> Outbox<Each> {
    fn add(&mut self, position: Position, spans_lines: bool) -> io::Result<()> {
        if spans_lines && self.may_hold && self.held.len() < MAX_HELD {
            self.held.push(position);
            return Ok(());
        }

        self.send_held()?;
        (self.each)(position)
    }

    fn send_held(&mut self) -> io::Result<()> {
        self.has_sent = true;
        self.held.drain(..).try_for_each(&mut self.each)
    }
}
