//! A quick sum of a file's bytes.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

/// Its CRC-32, in hexadecimal. Only a regular file has one.
pub fn checksum(file: &Path) -> io::Result<String> {
    // Opening a named pipe could wait for ever.
    if !file.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let mut reader = BufReader::with_capacity(1 << 18, File::open(file)?);
    let mut hasher = crc32fast::Hasher::new();
    while let block @ [_, ..] = reader.fill_buf()? {
        hasher.update(block);
        let length = block.len();
        reader.consume(length);
    }
    Ok(format!("{:08x}", hasher.finalize()))
}
