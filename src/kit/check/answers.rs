//! The answers in an output, a line each. They are read as `test` reads lines, as they come, and in
//! memory that does not grow with the output.

use std::io::{self, Read};

use capture_the_queen::input::Newlines;

/// It stands for any answer that is not one digit.
pub const OTHER: u8 = 0;

const BUFFER_BYTES: usize = 8 << 10;

pub struct Answers {
    positions: usize,
    /// One for each line, but no more than there are positions.
    pub digits: Vec<u8>,
    /// How many lines there are, without the blank ones at the end.
    pub lines: usize,
    /// Where the next byte will stand. Both count from 0.
    line: usize,
    column: usize,
}

impl Answers {
    pub fn for_positions(positions: usize) -> Self {
        Self { positions, digits: Vec::new(), lines: 0, line: 0, column: 0 }
    }

    pub fn read(output: impl Read, positions: usize) -> io::Result<Self> {
        let mut answers = Self::for_positions(positions);
        let mut output = Newlines::new(output);

        let mut buffer = [0; BUFFER_BYTES];
        while let length @ 1.. = output.read(&mut buffer)? {
            answers.add(&buffer[..length]);
        }
        Ok(answers)
    }

    /// Takes the next bytes of the output, which have passed through `Newlines`.
    pub fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            if byte == b'\n' {
                self.line += 1;
                self.column = 0;
                continue;
            }

            if byte != b' ' && byte != b'\t' {
                self.add_to_line(byte);
            }
            self.column += 1;
        }
    }

    fn add_to_line(&mut self, byte: u8) {
        // This also gives an answer to any blank lines above it.
        self.lines = self.line + 1;
        self.digits.resize(self.lines.min(self.positions), OTHER);

        if let Some(answer) = self.digits.get_mut(self.line) {
            let is_one_digit = self.column == 0 && byte.is_ascii_digit();
            *answer = if is_one_digit { byte - b'0' } else { OTHER };
        }
    }

    /// The answers whose line has ended.
    pub fn finished(&self) -> &[u8] {
        &self.digits[..self.digits.len().min(self.line)]
    }
}
