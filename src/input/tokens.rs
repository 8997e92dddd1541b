//! Bytes to tokens, a block of whole lines at a time.
//!
//! proconio splits at white space alone and panics on bad UTF-8, so each block is decoded and
//! has its separators turned into spaces before proconio sees it.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use proconio::source::Source;
use proconio::source::once::OnceSource;

use super::{Error, Newlines, Options};

const MAX_LINE_BYTES: usize = 16 << 20;
const BLOCK_BYTES: usize = 1 << 16;

pub(super) enum Token<'a> {
    Word(&'a str),
    EndOfLine,
    LineTooLong,
}

/// Calls `visit` with each token as soon as its line is complete. `=` is a word of its own.
pub(super) fn for_each(
    source: impl Read,
    options: Options,
    mut visit: impl FnMut(Token<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    // Looking for a byte-order mark would wait for three bytes, and nobody types one.
    let decoded = DecodeReaderBytesBuilder::new().bom_sniffing(!options.typed).build(source);
    let mut reader = BufReader::with_capacity(BLOCK_BYTES, Newlines::new(decoded));
    let mut text = SpacedText::default();

    loop {
        let block = reader.fill_buf()?;
        if block.is_empty() {
            break;
        }

        text.add(block);
        if text.line_bytes > MAX_LINE_BYTES {
            return visit(Token::LineTooLong);
        }
        let length = block.len();
        reader.consume(length);

        text.visit_whole_lines(&mut visit)?;
    }

    // The last line may have no line end.
    text.end_line();
    text.visit_whole_lines(&mut visit)
}

/// The text that proconio has not seen yet, with spaces between all of its words.
#[derive(Default)]
struct SpacedText {
    /// No semicolon of the input's gets into these, so here one stands for a line end.
    bytes: Vec<u8>,
    /// How many of them belong to lines that have ended.
    in_whole_lines: usize,
    /// The length of the last line, as it was in the input.
    line_bytes: usize,
}

impl SpacedText {
    /// It stops at a line that is too long.
    fn add(&mut self, block: &[u8]) {
        for &byte in block {
            if byte == b'\n' {
                self.end_line();
                continue;
            }

            self.line_bytes += 1;
            if self.line_bytes > MAX_LINE_BYTES {
                return;
            }

            match byte {
                b',' | b';' | b'(' | b')' | b'[' | b']' | b'{' | b'}' => self.bytes.push(b' '),
                b'=' => self.bytes.extend_from_slice(b" = "),
                _ => self.bytes.push(byte),
            }
        }
    }

    fn end_line(&mut self) {
        self.bytes.extend_from_slice(b" ; ");
        self.in_whole_lines = self.bytes.len();
        self.line_bytes = 0;
    }

    /// Visits their tokens, and forgets them.
    fn visit_whole_lines(
        &mut self,
        visit: &mut impl FnMut(Token<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let lines = String::from_utf8_lossy(&self.bytes[..self.in_whole_lines]);
        let mut words = OnceSource::new(lines.as_bytes());
        while let Some(word) = words.next_token() {
            visit(if word == ";" { Token::EndOfLine } else { Token::Word(word) })?;
        }

        self.bytes.drain(..self.in_whole_lines);
        self.in_whole_lines = 0;
        Ok(())
    }
}
