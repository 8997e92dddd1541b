//! The one place that knows the three kinds of line end.

use std::io::{self, Read};

/// A source in which each line end, be it `\r\n`, `\r` or `\n`, comes as one `\n`.
pub struct Newlines<R> {
    source: R,
    /// If so, a `\n` that comes next belongs to that line end.
    is_after_return: bool,
}

impl<R: Read> Newlines<R> {
    pub fn new(source: R) -> Self {
        Self { source, is_after_return: false }
    }

    /// Rewrites the bytes in place, and returns how many are left.
    fn rewrite(&mut self, bytes: &mut [u8]) -> usize {
        if !self.is_after_return && !bytes.contains(&b'\r') {
            return bytes.len();
        }

        let mut kept = 0;
        for index in 0..bytes.len() {
            let byte = bytes[index];
            if !(self.is_after_return && byte == b'\n') {
                bytes[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += 1;
            }
            self.is_after_return = byte == b'\r';
        }
        kept
    }
}

impl<R: Read> Read for Newlines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.source.read(buffer)?;
            let kept = self.rewrite(&mut buffer[..length]);

            // If only the `\n` of a `\r\n` came, returning 0 would pass for the end.
            if kept > 0 || length == 0 {
                return Ok(kept);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_end_may_be_split_between_reads() {
        let text = b"a\r\nb\r\rc\n\r\n\nd";
        for one in 0..text.len() {
            for other in one..text.len() {
                let pieces = text[..one].chain(&text[one..other]).chain(&text[other..]);
                assert_eq!(io::read_to_string(Newlines::new(pieces)).unwrap(), "a\nb\n\nc\n\n\nd");
            }
        }
    }
}
