//! Reading a solution file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
use itertools::Itertools;

use crate::escape::escape_path;
use crate::text::with_newlines;

const MAX_SOURCE_BYTES: usize = 1 << 20;

/// What a solution file submits, as UTF-8 with `\n` line ends.
pub fn read_source(path: &Path) -> Result<String> {
    marked_part(&read_text(path)?).context(escape_path(path))
}

/// The same for the whole file.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .map(|file| DecodeReaderBytes::new(file).take(MAX_SOURCE_BYTES as u64 + 1))
        .and_then(|mut text| text.read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", escape_path(path)))?;
    ensure!(bytes.len() <= MAX_SOURCE_BYTES, "{} is larger than 1 MiB", escape_path(path));
    Ok(with_newlines(&String::from_utf8_lossy(&bytes)))
}

/// The lines between an editor plug-in's markers, at their own numbers; or else the whole text.
fn marked_part(text: &str) -> Result<String> {
    let lines = text.lines().collect_vec();
    let find = |markers: &[&str]| {
        let is_marker = |line: &&str| {
            let comment = line.trim_start_matches([' ', '\t', '/', '*', '#']);
            markers.iter().any(|marker| comment.starts_with(marker))
        };
        lines.iter().positions(is_marker).collect_vec()
    };
    match (&find(&["@lc code=start", "@lc code=begin"])[..], &find(&["@lc code=end"])[..]) {
        ([], _) | (_, []) => Ok(text.into()),
        (&[start], &[end]) if start < end => {
            Ok("\n".repeat(start + 1) + &lines[start + 1..end].join("\n") + "\n")
        }
        _ => bail!("expected one `@lc code=start` line, and one `@lc code=end` line below it"),
    }
}
