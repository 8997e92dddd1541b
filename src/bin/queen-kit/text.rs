//! The user's text: reading a source file or a position, and making any text safe to show.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use capture_the_queen::input::{self, Options};
use capture_the_queen::position::Position;
use encoding_rs_io::DecodeReaderBytes;
use itertools::Itertools;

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

/// The text with `\n` for each line end.
pub fn with_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The names and keywords in a piece of code, and those in its comments and strings.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
}

pub fn has_word(code: &str, word: &str) -> bool {
    words(code).contains(&word)
}

/// The position that these arguments spell, or with none, the one on stdin.
pub fn position_from(arguments: &[String]) -> Result<Position> {
    match arguments {
        [] if io::stdin().is_terminal() => first_typed_position(),
        [] => only_position(io::stdin()),
        _ => only_position(arguments.join(" ").as_bytes()),
    }
}

pub fn only_position(source: impl Read) -> Result<Position> {
    let mut found = None;
    input::read(source, Options::default(), |position| match found.replace(position) {
        None => Ok(()),
        Some(_) => Err(io::Error::other("expected one position, and found more")),
    })?;
    found.context("expected a position")
}

/// Returns at the end of the position, without waiting for the end of input.
fn first_typed_position() -> Result<Position> {
    let mut options = Options::default();
    options.typed = true;
    let mut found = None;
    let result = input::read(io::stdin(), options, |position| {
        found = Some(position);
        Err(io::ErrorKind::Interrupted.into())
    });
    match found {
        Some(position) => Ok(position),
        None => Err(result.expect_err("an input with no position is an error").into()),
    }
}

/// Each character, and whether it is safe to show as it is. Control and direction characters are
/// not. A combining mark or a joiner is safe where it belongs, in a word.
pub fn with_safety(text: &str) -> impl Iterator<Item = (char, bool)> {
    let mut is_in_word = false;
    text.chars().map(move |character| {
        let is_plain =
            matches!(character, '"' | '\'' | '\\') || character.escape_debug().len() == 1;
        let is_safe = is_plain || is_in_word && attaches(character);
        is_in_word = is_safe && (character.is_alphabetic() || !character.is_ascii());
        (character, is_safe)
    })
}

/// Whether it is a combining mark, or one of the two joiners that Hindi and Persian need.
fn attaches(character: char) -> bool {
    // The standard library escapes a combining mark only at the start of a string.
    let is_mark = format!("a{character}").escape_debug().count() == 2;
    is_mark || matches!(character, '\u{200c}' | '\u{200d}')
}

/// Text on one line, with each control or invisible character spelled out.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (character, is_safe) in with_safety(text) {
        if is_safe {
            escaped.push(character);
        } else {
            escaped.extend(character.escape_debug());
        }
    }
    escaped
}

pub fn escape_path(path: &Path) -> String {
    escape(&with_one_separator(path))
}

/// On Windows, a path that the user typed with `/` gets `\` from whatever is joined to it.
pub fn with_one_separator(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) && text.contains('\\') { text.replace('/', "\\") } else { text.into() }
}

/// A message with `#` for each word that has a digit. Ids, addresses and times differ from run to
/// run, so two runs are compared in this form.
pub fn without_numbers(message: &str) -> String {
    let is_one_word = |one: &char, next: &char| one.is_alphanumeric() && next.is_alphanumeric();
    let blank = |word: &[char]| match word.iter().any(char::is_ascii_digit) {
        true => String::from("#"),
        false => String::from_iter(word),
    };
    message.chars().collect_vec().chunk_by(is_one_word).map(blank).collect()
}
