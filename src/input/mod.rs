//! Text to positions, in memory that does not grow with the number of lines.
//!
//! A position is one line of six numbers, three lines of two, or six lines of one.

mod newlines;
mod tokens;

use std::cell::RefCell;
use std::io::{self, BufWriter, Read, Write};
use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::{error, fmt};

use crate::Solution;
use crate::position::{Position, is_coordinate};
use tokens::Token;

#[doc(hidden)]
pub use newlines::Newlines;

const LABELS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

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
    mut each: impl FnMut(Position) -> io::Result<()>,
) -> Result<(), Error> {
    let mut parser = Parser { options, line: 1, ..Parser::default() };
    tokens::for_each(source, options, |token| match token {
        Token::Word(word) => parser.word(word),
        Token::EndOfLine => parser.end_line(&mut each),
        Token::LineTooLong => parser.fail("the line is longer than 16 MiB".into()),
    })?;
    parser.end_input()?;
    Ok(parser.held.into_iter().try_for_each(each)?)
}

/// Writes the answer of `Solution` to each position in `source`, a line each.
pub fn answer_all(source: impl Read, sink: impl Write, options: Options) -> Result<(), Error> {
    let answers = RefCell::new(BufWriter::new(sink));
    read(Tied(source, &answers), options, |position| {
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

/// A source that sends the answers so far before it waits for more, as C++'s `cin.tie` does.
struct Tied<'a, R, W>(R, &'a RefCell<W>);

impl<R: Read, W: Write> Read for Tied<'_, R, W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.borrow_mut().flush()?;
        self.0.read(buffer)
    }
}

#[derive(Default)]
struct Parser {
    options: Options,
    line: u64,
    /// The position so far: `earlier` numbers from lines of `width` each, then this line's `here`.
    numbers: [i32; 6],
    earlier: usize,
    width: usize,
    here: usize,
    label: Label,
    /// The last line that had a number or a label on it.
    last_used_line: u64,
    count: Option<u64>,
    positions: u64,
    held: Vec<Position>,
    may_be_counted: bool,
}

/// How much of an `a =` stands before the next number.
#[derive(Clone, Copy, Default, PartialEq)]
enum Label {
    #[default]
    None,
    Letter,
    Whole,
}

impl Parser {
    #[inline]
    fn word(&mut self, word: &str) -> Result<(), Error> {
        self.last_used_line = self.line;
        let wants_count = self.options.counted && self.count.is_none();
        match word.parse::<i32>() {
            _ if wants_count => return self.take_count(word),
            Ok(number) if self.label != Label::Letter => {
                if let Some(slot) = self.numbers.get_mut(self.earlier + self.here) {
                    *slot = number;
                }
                (self.here, self.label) = (self.here + 1, Label::None);
            }
            _ => return self.other_word(word),
        }
        Ok(())
    }

    #[cold]
    fn take_count(&mut self, word: &str) -> Result<(), Error> {
        self.count = word.parse().ok();
        match self.count {
            Some(_) => Ok(()),
            None => self.fail(format!("expected a count of positions, found {}", quote(word))),
        }
    }

    /// A part of a label, a heading, or a fault.
    #[cold]
    fn other_word(&mut self, word: &str) -> Result<(), Error> {
        let index = self.earlier + self.here;
        match (self.label, word.parse::<i32>()) {
            (Label::Letter, _) if word == "=" => self.label = Label::Whole,
            (Label::Letter, _) => return self.fail_on_bare_letter(),
            (_, Err(error)) if matches!(error.kind(), PosOverflow | NegOverflow) => {
                return self.fail(off_the_board(quote(word)));
            }
            (Label::None, _) if LABELS.iter().any(|label| word.eq_ignore_ascii_case(label)) => {
                let expected = LABELS[index % 6];
                if !word.eq_ignore_ascii_case(expected) {
                    return self
                        .fail(format!("labels out of order: expected {expected}, found {word}"));
                }
                self.label = Label::Letter;
            }
            _ => match after_heading(word).filter(|_| index == 0) {
                Some("") => {}
                Some(rest) if after_heading(rest).is_none() => return self.word(rest),
                _ => return self.fail(format!("expected a whole number, found {}", quote(word))),
            },
        }
        Ok(())
    }

    fn end_line(&mut self, each: &mut impl FnMut(Position) -> io::Result<()>) -> Result<(), Error> {
        if self.label == Label::Letter {
            return self.fail_on_bare_letter();
        }
        if self.here > 0 {
            self.check_line()?;
            (self.earlier, self.width, self.here) = (self.earlier + self.here, self.here, 0);
        }
        if self.earlier == 6 {
            let position = Position::new(self.numbers).or_else(|cause| self.fail(cause))?;
            if self.count == Some(self.positions) {
                return self.fail(format!("the count is {}, but more follow", self.positions));
            }
            (self.positions, self.earlier) = (self.positions + 1, 0);
            if self.width == 6 || self.options.typed || self.held.len() == MAX_HELD {
                self.may_be_counted = false;
                self.held.drain(..).try_for_each(&mut *each)?;
                each(position)?;
            } else {
                self.held.push(position);
            }
        }
        self.line += 1;
        Ok(())
    }

    fn check_line(&mut self) -> Result<(), Error> {
        let Self { earlier, width, here, .. } = *self;
        if self.positions == 0 && earlier == 0 {
            self.may_be_counted = here == 1 && !self.options.counted;
        }
        if earlier > 0 && here != width {
            return self.fail(format!(
                "the position above has only {earlier} of its 6 numbers, {width} a line, \
                 and this line has {here}"
            ));
        }
        if !matches!(here, 1 | 2 | 6) {
            let fault = if here < 6 { "few" } else { "many" };
            return self.fail(format!(
                "too {fault} numbers: found {here}, and a position is 6 on a line, \
                 2 a line or 1 a line"
            ));
        }
        match self.numbers[earlier..][..here].iter().find(|&&number| !is_coordinate(number)) {
            Some(number) => self.fail(off_the_board(number)),
            None => Ok(()),
        }
    }

    fn end_input(&mut self) -> Result<(), Error> {
        self.line = self.last_used_line.max(1);
        let Self { earlier, positions, .. } = *self;
        if earlier > 0 || self.label != Label::None {
            return self.fail(format!("too few numbers: the input ends after {earlier} of 6"));
        }
        match self.count {
            Some(count) if count != positions => {
                self.fail(format!("the count is {count}, but the input ends after {positions}"))
            }
            None if positions == 0 => {
                self.fail("the input is empty: expected a position, such as 1 1 8 8 2 3".into())
            }
            _ => Ok(()),
        }
    }

    fn fail_on_bare_letter(&self) -> Result<(), Error> {
        let letter = LABELS[(self.earlier + self.here) % 6];
        self.fail(format!("expected \"=\" after the label {letter}"))
    }

    #[cold]
    fn fail<T>(&self, cause: String) -> Result<T, Error> {
        Err(Error::Text { line: self.line, cause, may_be_counted: self.may_be_counted })
    }
}

/// What follows the heading that LeetCode puts before an example, in English or Chinese.
fn after_heading(word: &str) -> Option<&str> {
    ["input:", "输入："].iter().find_map(|heading| {
        let (start, rest) = word.split_at_checked(heading.len())?;
        start.eq_ignore_ascii_case(heading).then_some(rest)
    })
}

fn off_the_board(number: impl fmt::Display) -> String {
    format!("{number} is off the board: rows and columns run from 1 to 8")
}

/// The start of a word, safe to print.
fn quote(word: &str) -> String {
    match word.char_indices().nth(24) {
        Some((cut, _)) => format!("{:?}…", &word[..cut]),
        None => format!("{word:?}"),
    }
}
