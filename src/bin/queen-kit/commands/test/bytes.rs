//! An output or an answer, a byte at a time.

use std::io::{self, BufRead, BufReader, Read};

pub struct Bytes<R> {
    reader: BufReader<R>,
    pub exact: bool,
    after_return: bool,
}

impl<R: Read> Bytes<R> {
    pub fn new(source: R, exact: bool) -> Self {
        Self { reader: BufReader::new(source), exact, after_return: false }
    }

    /// The next byte. Unless `exact`, `\r\n` and `\r` come as `\n`.
    pub fn next(&mut self) -> io::Result<Option<u8>> {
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
}
