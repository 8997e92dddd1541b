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
    #[inline]
    pub fn next(&mut self) -> io::Result<Option<u8>> {
        while !self.reader.buffer().is_empty() || !self.reader.fill_buf()?.is_empty() {
            let byte = self.reader.buffer()[0];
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
