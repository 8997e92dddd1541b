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
    let mut reader = BufReader::with_capacity(1 << 16, Newlines::new(decoded));

    // No semicolon of the input's gets into `spaced`, so there it can stand for a line end.
    let mut spaced = Vec::new();
    let mut line_bytes = 0;
    loop {
        let block = reader.fill_buf()?;
        if block.is_empty() {
            spaced.extend_from_slice(b" ;");
            return split(&spaced, &mut visit);
        }

        let mut whole_lines = 0;
        for &byte in block {
            line_bytes += 1;
            match byte {
                b'\n' => {
                    spaced.extend_from_slice(b" ; ");
                    whole_lines = spaced.len();
                    line_bytes = 0;
                }
                _ if line_bytes > MAX_LINE_BYTES => return visit(Token::LineTooLong),
                b',' | b';' | b'(' | b')' | b'[' | b']' | b'{' | b'}' => spaced.push(b' '),
                b'=' => spaced.extend_from_slice(b" = "),
                _ => spaced.push(byte),
            }
        }
        let length = block.len();
        reader.consume(length);

        split(&spaced[..whole_lines], &mut visit)?;
        spaced.drain(..whole_lines);
    }
}

fn split(
    spaced: &[u8],
    visit: &mut impl FnMut(Token<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let text = String::from_utf8_lossy(spaced);
    let mut source = OnceSource::new(text.as_bytes());
    while let Some(word) = source.next_token() {
        visit(if word == ";" { Token::EndOfLine } else { Token::Word(word) })?;
    }
    Ok(())
}
