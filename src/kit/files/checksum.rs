//! Quick sums, to tell whether something has changed.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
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

/// A name for a file in the cache. It may differ between builds of the kit.
pub fn hash(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
