//! Compares line by line, in one pass and constant memory, however long a line.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::bytes::Bytes;
use super::difference::{CONTEXT_BYTES, Difference, END_OF_OUTPUT, show};
use crate::files::text::decode;

/// Unless `exact`, it forgives line ends, trailing blanks and the encoding of `expected`.
pub fn first_difference(
    expected: impl Read,
    got: impl Read,
    exact: bool,
) -> io::Result<Option<Difference>> {
    let got = Bytes::new(got, exact);
    if exact {
        compare(Bytes::new(expected, exact), got)
    } else {
        compare(Bytes::new(decode(expected), exact), got)
    }
}

fn compare(
    mut expected: Bytes<impl Read>,
    mut got: Bytes<impl Read>,
) -> io::Result<Option<Difference>> {
    let mut line = 1;
    let mut agreed = Agreed::default();
    loop {
        match (expected.next()?, got.next()?) {
            (None, None) => return Ok(None),
            (Some(b'\n'), Some(b'\n')) => {}
            (Some(one), Some(other)) if one == other => {
                agreed.push(one);
                continue;
            }
            (one, other) => {
                let rests = [Rest::read(&mut expected, one)?, Rest::read(&mut got, other)?];
                if !rests.iter().all(|rest| rest.is_forgiven) {
                    let is_long = |rest: &Rest| agreed.end.len() + rest.start.len() > CONTEXT_BYTES;
                    let token = rests.iter().any(is_long).then(|| agreed.token_at([one, other]));
                    let [expected, got] = rests.map(|rest| rest.show(&agreed.end));
                    return Ok(Some(Difference {
                        line,
                        line_of_answer: line,
                        token,
                        expected,
                        got,
                    }));
                }
            }
        }
        line += 1;
        agreed.clear();
    }
}

/// The start of a line, as far as both sides have the same bytes.
#[derive(Default)]
struct Agreed {
    /// Its last bytes: one more than is shown, to tell if it was cut.
    end: VecDeque<u8>,
    ended_tokens: u64,
}

impl Agreed {
    fn push(&mut self, byte: u8) {
        if is_blank(byte) && self.is_in_token() {
            self.ended_tokens += 1;
        }
        if self.end.len() > CONTEXT_BYTES {
            self.end.pop_front();
        }
        self.end.push_back(byte);
    }

    fn clear(&mut self) {
        self.end.clear();
        self.ended_tokens = 0;
    }

    fn is_in_token(&self) -> bool {
        self.end.back().is_some_and(|&last| !is_blank(last))
    }

    /// The number of the token that differs, if the two sides go on with these bytes.
    fn token_at(&self, next: [Option<u8>; 2]) -> u64 {
        let ends_token = |byte: Option<u8>| byte.is_none_or(|it| it.is_ascii_whitespace());
        let ends_on_both_sides = self.is_in_token() && next.into_iter().all(ends_token);
        self.ended_tokens + u64::from(ends_on_both_sides) + 1
    }
}

fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// A line from its first differing byte on.
struct Rest {
    start: Vec<u8>,
    is_forgiven: bool,
    is_end: bool,
}

impl Rest {
    /// Reads the rest of a line, whose first byte is `next`.
    fn read(text: &mut Bytes<impl Read>, mut next: Option<u8>) -> io::Result<Self> {
        let mut rest = Self { start: Vec::new(), is_forgiven: !text.exact, is_end: next.is_none() };
        while let Some(byte) = next {
            let is_line_end = byte == b'\n';
            if rest.start.len() <= CONTEXT_BYTES && (text.exact || !is_line_end) {
                rest.start.push(byte);
            }
            if is_line_end {
                break;
            }
            rest.is_forgiven &= is_blank(byte);
            next = text.next()?;
        }
        Ok(rest)
    }

    fn show(self, agreed: &VecDeque<u8>) -> String {
        if self.is_end && agreed.is_empty() {
            return END_OF_OUTPUT.into();
        }
        let is_cut_before = agreed.len() > CONTEXT_BYTES;
        let before = agreed.iter().skip(is_cut_before.into());
        let bytes: Vec<u8> = before.chain(self.start.iter().take(CONTEXT_BYTES)).copied().collect();
        show(&bytes, is_cut_before, self.start.len() > CONTEXT_BYTES)
    }
}
