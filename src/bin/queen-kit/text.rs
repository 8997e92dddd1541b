//! Reading what the user hands over: a source file, or one position.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use capture_the_queen::input::{self, Options};
use capture_the_queen::position::Position;
use encoding_rs_io::DecodeReaderBytes;

use crate::console::escape_path;

const MAX_SOURCE_BYTES: usize = 1 << 20;

/// A solution file as UTF-8 with `\n` line ends.
pub fn read_source(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .map(|file| DecodeReaderBytes::new(file).take(MAX_SOURCE_BYTES as u64 + 1))
        .and_then(|mut text| text.read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", escape_path(path)))?;
    ensure!(bytes.len() <= MAX_SOURCE_BYTES, "{} is larger than 1 MiB", escape_path(path));
    Ok(with_newlines(&String::from_utf8_lossy(&bytes)))
}

/// The text with `\n` for each line end.
pub fn with_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The only position in `source`. If it is being `typed`, the first one, at once.
pub fn read_position(source: impl Read, typed: bool) -> Result<Position> {
    let mut options = Options::default();
    options.typed = typed;
    let mut found = None;
    let result = input::read(source, options, |position| match found.replace(position) {
        None if !typed => Ok(()),
        _ => Err(io::Error::other("expected one position, and found more")),
    });
    if !typed || found.is_none() {
        result?;
    }
    found.context("expected a position")
}
