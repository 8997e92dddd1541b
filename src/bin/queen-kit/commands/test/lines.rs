//! Compares line by line, in one pass and constant memory, however long a line.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::bytes::{Bytes, decode};
use super::difference::{CONTEXT_BYTES, Difference, END_OF_OUTPUT, show};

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
    // The last bytes on which this line agrees: one more than is shown, to tell if it was cut.
    let mut agreed = VecDeque::new();
    let mut ended_tokens = 0;
    loop {
        match (expected.next()?, got.next()?) {
            (None, None) => return Ok(None),
            (Some(b'\n'), Some(b'\n')) => {}
            (Some(one), Some(other)) if one == other => {
                if is_blank(one) && agreed.back().is_some_and(|&last| !is_blank(last)) {
                    ended_tokens += 1;
                }
                if agreed.len() > CONTEXT_BYTES {
                    agreed.pop_front();
                }
                agreed.push_back(one);
                continue;
            }
            (one, other) => {
                let rests = [Rest::read(&mut expected, one)?, Rest::read(&mut got, other)?];
                if !rests.iter().all(|rest| rest.is_forgiven) {
                    // If the token ends here on both sides, it is the next one that differs.
                    let ends_token =
                        |byte: Option<u8>| byte.is_none_or(|it| it.is_ascii_whitespace());
                    let is_in_token = agreed.back().is_some_and(|&last| !is_blank(last));
                    let is_next = is_in_token && ends_token(one) && ends_token(other);
                    let is_long =
                        rests.iter().any(|it| agreed.len() + it.start.len() > CONTEXT_BYTES);
                    let token = is_long.then_some(ended_tokens + 1 + u64::from(is_next));
                    let [expected, got] = rests.map(|rest| rest.show(&agreed));
                    return Ok(Some(Difference { line, token, expected, got }));
                }
            }
        }
        line += 1;
        agreed.clear();
        ended_tokens = 0;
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

#[cfg(test)]
#[path = "lines_tests.rs"]
mod tests;
