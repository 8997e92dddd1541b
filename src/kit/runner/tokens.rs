//! Compares as the ICPC's default output validator does, in one pass and constant memory.

use std::io::{self, Read};

use super::bytes::Bytes;
use super::difference::{CONTEXT_BYTES, Difference, END_OF_OUTPUT, show};
use super::number::Number;
use crate::files::text::decode;

/// Tokens match if they differ in ASCII case alone, or are numbers within `tolerance`.
pub fn first_difference(
    expected: impl Read,
    got: impl Read,
    tolerance: Option<f64>,
) -> io::Result<Option<Difference>> {
    let mut expected = Tokens::new(decode(expected), tolerance.is_some());
    let mut got = Tokens::new(got, tolerance.is_some());
    loop {
        expected.start_token()?;
        got.start_token()?;
        let mut is_same_text = true;
        while let pair @ ((Some(_), _) | (_, Some(_))) = (expected.take()?, got.take()?) {
            is_same_text &= pair.0 == pair.1;
        }
        if is_same_text && expected.start.is_empty() {
            return Ok(None);
        }
        let is_close = || match (tolerance, expected.number.value(), got.number.value()) {
            (Some(tolerance), Some(expected), Some(got)) => {
                let error = (expected - got).abs();
                error <= tolerance || error <= tolerance * expected.abs()
            }
            _ => false,
        };
        if !is_same_text && !is_close() {
            // The place is the output's, unless that has ended.
            let (line, token) = if got.start.is_empty() {
                (expected.line, expected.token)
            } else {
                (got.line, got.token)
            };
            let token = Some(token);
            return Ok(Some(Difference {
                line,
                line_of_answer: if expected.start.is_empty() { u64::MAX } else { expected.line },
                token,
                expected: expected.show(),
                got: got.show(),
            }));
        }
    }
}

struct Tokens<R> {
    bytes: Bytes<R>,
    reads_numbers: bool,
    next: Option<u8>,
    /// The line of the current token, and its number in that line.
    line: u64,
    token: u64,
    /// Its first bytes: one more than is shown, to tell if it was cut.
    start: Vec<u8>,
    number: Number,
}

impl<R: Read> Tokens<R> {
    fn new(source: R, reads_numbers: bool) -> Self {
        let bytes = Bytes::new(source, false);
        let number = Number::default();
        Self {
            bytes,
            reads_numbers,
            next: Some(b' '),
            line: 1,
            token: 0,
            start: Vec::new(),
            number,
        }
    }

    fn start_token(&mut self) -> io::Result<()> {
        while let Some(space) = self.next.filter(|&byte| is_space(byte)) {
            if space == b'\n' {
                self.line += 1;
                self.token = 0;
            }
            self.next = self.bytes.next()?;
        }
        self.token += 1;
        self.start.clear();
        self.number.clear();
        Ok(())
    }

    /// The next byte of the current token, in lower case.
    fn take(&mut self) -> io::Result<Option<u8>> {
        let Some(byte) = self.next.filter(|&byte| !is_space(byte)) else { return Ok(None) };
        self.next = self.bytes.next()?;
        if self.start.len() <= CONTEXT_BYTES {
            self.start.push(byte);
        }
        let byte = byte.to_ascii_lowercase();
        if self.reads_numbers {
            self.number.push(byte);
        }
        Ok(Some(byte))
    }

    fn show(&self) -> String {
        let shown = self.start.len().min(CONTEXT_BYTES);
        if shown == 0 {
            return END_OF_OUTPUT.into();
        }
        show(&self.start[..shown], false, shown < self.start.len())
    }
}

/// C's `isspace`, which counts the vertical tab.
fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}
