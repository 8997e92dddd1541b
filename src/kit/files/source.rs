//! Reading a solution file.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::text::{decode, with_newlines};
use crate::terminal::escape::escape_path;

const MAX_SOURCE_BYTES: usize = 1 << 20;

/// The comments between which an editor's plug-in submits: VS Code's and Vim's, then JetBrains'.
const MARKERS: [(&[&str], &str); 2] = [
    (&["@lc code=start", "@lc code=begin"], "@lc code=end"),
    (&["leetcode submit region begin"], "leetcode submit region end"),
];

/// What a solution file submits.
pub struct Source {
    /// With `\n` line ends.
    pub text: String,
    /// A sentence, if some of the text could not be read as UTF-8.
    pub bad_encoding: Option<String>,
}

pub fn read_source(path: &Path) -> Result<Source> {
    let bytes = read_bytes(path)?;
    let text = marked_part(&to_text(&bytes)).context(escape_path(path))?;
    let is_valid = str::from_utf8(&bytes).is_ok();
    // UTF-16 with no BOM passes for UTF-8 with many NULs.
    let is_bad =
        |line: &str| line.contains('\0') || !is_valid && line.contains(char::REPLACEMENT_CHARACTER);
    let bad_encoding = text.lines().position(is_bad).map(|index| {
        format!("Line {} is not UTF-8, so its text was misread. Save the file as UTF-8.", index + 1)
    });
    Ok(Source { text, bad_encoding })
}

/// The whole file, with `\n` line ends.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(to_text(&read_bytes(path)?))
}

fn to_text(bytes: &[u8]) -> String {
    with_newlines(&String::from_utf8_lossy(bytes))
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| decode(file).take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", escape_path(path)))?;
    ensure!(bytes.len() <= MAX_SOURCE_BYTES, "{} is larger than 1 MiB", escape_path(path));
    Ok(bytes)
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
    for (starts, last) in MARKERS {
        match (&find(starts)[..], &find(&[last])[..]) {
            ([], _) | (_, []) => {}
            (&[start], &[end]) if start < end => {
                return Ok("\n".repeat(start + 1) + &lines[start + 1..end].join("\n") + "\n");
            }
            _ => bail!("expected one `{}` line, and one `{last}` line below it", starts[0]),
        }
    }
    Ok(text.into())
}

/// Writes a file that must not exist yet.
pub fn create_file(path: &Path, text: &str) -> Result<()> {
    File::create_new(path)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {}", escape_path(path)))
}
