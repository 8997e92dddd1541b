//! Compares output with the expected answer in one pass and constant memory, however long a line.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// How much of a line is shown on each side of the first byte that differs.
const CONTEXT_BYTES: usize = 40;

#[derive(Debug, PartialEq)]
pub struct Difference {
    line: u64,
    /// Quoted and escaped, or a note that the text has ended.
    expected: String,
    got: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, expected, got } = self;
        writeln!(out, "    line {line}:\n      expected {expected}\n      got      {got}")
    }
}

/// An answer file as UTF-8, without a byte-order mark.
pub fn decode(file: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file)
}

/// Unless `exact`, it forgives line ends, trailing blanks and the encoding of `expected`.
pub fn first_difference(
    expected: impl Read,
    got: impl Read,
    exact: bool,
) -> io::Result<Option<Difference>> {
    let got = Text::new(got, exact);
    if exact {
        compare(Text::new(expected, exact), got)
    } else {
        compare(Text::new(decode(expected), exact), got)
    }
}

fn compare(
    mut expected: Text<impl Read>,
    mut got: Text<impl Read>,
) -> io::Result<Option<Difference>> {
    let mut line = 1;
    // The last bytes on which this line agrees: one more than is shown, to tell if it was cut.
    let mut agreed = VecDeque::new();
    loop {
        match (expected.next()?, got.next()?) {
            (None, None) => return Ok(None),
            (Some(b'\n'), Some(b'\n')) => {}
            (Some(one), Some(other)) if one == other => {
                if agreed.len() > CONTEXT_BYTES {
                    agreed.pop_front();
                }
                agreed.push_back(one);
                continue;
            }
            (one, other) => {
                let (expected_rest, got_rest) = (expected.rest(one)?, got.rest(other)?);
                if !(expected_rest.is_forgiven && got_rest.is_forgiven) {
                    let [expected, got] = [expected_rest, got_rest].map(|rest| rest.show(&agreed));
                    return Ok(Some(Difference { line, expected, got }));
                }
            }
        }
        line += 1;
        agreed.clear();
    }
}

struct Text<R> {
    reader: BufReader<R>,
    exact: bool,
    after_return: bool,
}

impl<R: Read> Text<R> {
    fn new(source: R, exact: bool) -> Self {
        Self { reader: BufReader::new(source), exact, after_return: false }
    }

    /// The next byte. Unless `exact`, `\r\n` and `\r` come as `\n`.
    fn next(&mut self) -> io::Result<Option<u8>> {
        while let Some(&byte) = self.reader.fill_buf()?.first() {
            self.reader.consume(1);
            let is_second_half = self.after_return && byte == b'\n';
            self.after_return = byte == b'\r' && !self.exact;
            if !is_second_half {
                return Ok(Some(if self.after_return { b'\n' } else { byte }));
            }
        }
        Ok(None)
    }

    /// Reads the rest of a line, whose first byte is `next`.
    fn rest(&mut self, mut next: Option<u8>) -> io::Result<Rest> {
        let mut rest = Rest { start: Vec::new(), is_forgiven: !self.exact, is_end: next.is_none() };
        while let Some(byte) = next {
            let is_line_end = byte == b'\n';
            if rest.start.len() <= CONTEXT_BYTES && (self.exact || !is_line_end) {
                rest.start.push(byte);
            }
            if is_line_end {
                break;
            }
            rest.is_forgiven &= matches!(byte, b' ' | b'\t');
            next = self.next()?;
        }
        Ok(rest)
    }
}

/// A line from its first differing byte on.
struct Rest {
    start: Vec<u8>,
    is_forgiven: bool,
    is_end: bool,
}

impl Rest {
    fn show(self, agreed: &VecDeque<u8>) -> String {
        if self.is_end && agreed.is_empty() {
            return "the end of the output".into();
        }
        let cut_before = agreed.len() > CONTEXT_BYTES;
        let cut_after = self.start.len() > CONTEXT_BYTES;
        let before = agreed.iter().skip(cut_before.into());
        let bytes: Vec<u8> = before.chain(self.start.iter().take(CONTEXT_BYTES)).copied().collect();
        let mut text = String::new();
        for chunk in bytes.utf8_chunks() {
            text += &format!("{}{}", chunk.valid().escape_debug(), chunk.invalid().escape_ascii());
        }
        let [open, close] = [cut_before, cut_after].map(|cut| if cut { "…" } else { "" });
        format!("{open}\"{text}\"{close}")
    }
}

#[cfg(test)]
#[path = "compare_tests.rs"]
mod tests;
