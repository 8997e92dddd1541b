//! What reaches the terminal, and how any text is made safe to show there.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anstyle::Style;
use console::Term;
use itertools::Itertools;
use serde::Serialize;

/// Whether a line of progress is on the screen. Whoever prints holds the lock.
static HAS_STATUS_LINE: Mutex<bool> = Mutex::new(false);

/// Shows a line on stderr that lasts until anything else is printed.
pub fn set_status_line(line: &str) {
    let mut is_shown = clear_status_line();

    // A line that filled the last column could wrap.
    let screen = Term::stderr();
    let (_rows, columns) = screen.size();
    let line = console::truncate_str(line, usize::from(columns).saturating_sub(1), "…");
    *is_shown = !line.is_empty() && screen.write_str(&line).is_ok();
}

fn clear_status_line() -> MutexGuard<'static, bool> {
    let mut is_shown = HAS_STATUS_LINE.lock().unwrap_or_else(PoisonError::into_inner);
    if *is_shown {
        let _ = Term::stderr().clear_line();
        *is_shown = false;
    }
    is_shown
}

/// Writes to stdout. Colour is dropped off a terminal and under `NO_COLOR`.
pub fn print(text: &str) -> io::Result<()> {
    let _screen = clear_status_line();
    anstream::stdout().write_all(text.as_bytes())
}

/// Writes lines to stderr, escaped.
pub fn eprint(text: &str) {
    to_stderr(&escape_lines(text));
}

/// Says why something was not done, what the kit did on its own, or what to know about a result.
pub fn note(message: &str) {
    to_stderr(&from_the_kit(message));
}

/// A message as it stands on stderr.
pub fn from_the_kit(message: &str) -> String {
    escape_lines(&format!("queen-kit: {message}"))
}

fn escape_lines(text: &str) -> String {
    text.lines().map(|line| escape(line) + "\n").collect()
}

/// If stderr is closed, there is nobody left to tell.
fn to_stderr(text: &str) {
    let _screen = clear_status_line();
    let _ = io::stderr().write_all(text.as_bytes());
}

/// `4 files WHAT: a, b, c, …`, if there are any.
pub fn list_files(what: &str, files: &[PathBuf]) -> Option<String> {
    const NAMED: usize = 3;
    if files.is_empty() {
        return None;
    }

    let names = files.iter().take(NAMED).map(|file| escape_path(file)).join(", ");
    let more = if files.len() > NAMED { ", …" } else { "" };
    let noun = if files.len() == 1 { "file" } else { "files" };
    Some(format!("{} {noun} {what}: {names}{more}", thousands(files.len())))
}

pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    // serde_json escapes what JSON demands, but a terminal also obeys DEL, C1 and bidi controls.
    let mut text = String::new();
    for (character, is_safe) in with_safety(&serde_json::to_string(value)?) {
        if is_safe {
            text.push(character);
            continue;
        }
        for unit in character.encode_utf16(&mut [0; 2]) {
            text += &format!("\\u{unit:04x}");
        }
    }

    Ok(print(&(text + "\n"))?)
}

pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// One line of a program's text, escaped, and without its middle if it is long.
pub fn excerpt(line: &str) -> String {
    const KEPT: usize = 100;

    if let Some((end_of_head, _)) = line.char_indices().nth(KEPT)
        && let Some((start_of_tail, _)) = line.char_indices().nth_back(KEPT)
        && end_of_head < start_of_tail
    {
        return format!("{}…{}", escape(&line[..end_of_head]), escape(&line[start_of_tail..]));
    }
    escape(line)
}

/// How many lines of a long text are shown, from its start and from its end.
#[derive(Clone, Copy)]
pub struct Kept {
    pub head: usize,
    pub tail: usize,
}

/// A program's text, indented.
pub fn quote(text: &str, Kept { head, tail }: Kept) -> String {
    let mut lines = text.trim_end().lines().collect_vec();
    if lines.len() > head + tail + 1 {
        lines.splice(head..lines.len() - tail, ["…"]);
    }

    lines.iter().map(|line| format!("      {}\n", excerpt(&line.replace('\t', "    ")))).collect()
}

/// `quote` under a heading, or nothing if there is no text.
pub fn section(heading: &str, text: &str, kept: Kept) -> String {
    let lines = quote(text, kept);
    if lines.is_empty() {
        return String::new();
    }
    format!("    {heading}:\n{lines}")
}

/// A word as it is typed in the system's usual shell.
pub fn shell_word(word: impl AsRef<OsStr>) -> String {
    let word = escape(&word.as_ref().to_string_lossy());
    // Many shells give braces a meaning, which `quote` does not know.
    let has_braces = word.contains('{');

    if cfg!(unix) {
        let quoted = shell_words::quote(&word);
        return if has_braces && quoted == word { format!("'{word}'") } else { quoted.into() };
    }

    // Windows' own shell takes only double quotes, and needs none for a backslash.
    let needs_quotes = has_braces || shell_words::quote(&word.replace('\\', "")).starts_with('\'');
    if needs_quotes { format!("\"{}\"", word.replace('"', "\"\"")) } else { word }
}

/// The same for a path, which must not pass for an option.
pub fn shell_path(path: &Path) -> String {
    let is_like_option = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    let path = if is_like_option { &Path::new(".").join(path) } else { path };
    shell_word(with_one_separator(path))
}

/// `249,984`
pub fn thousands(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// A time in round figures: `40 s`, `12 min` or `9 h`.
pub fn duration(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7200 => format!("{} min", seconds / 60),
        seconds => format!("{} h", seconds / 3600),
    }
}

/// Each character, and whether it is safe to show as it is. Control and direction characters are
/// not. A combining mark or a joiner is safe where it belongs, in a word.
pub fn with_safety(text: &str) -> impl Iterator<Item = (char, bool)> {
    let mut is_in_word = false;
    text.chars().map(move |character| {
        let is_plain =
            matches!(character, '"' | '\'' | '\\') || character.escape_debug().len() == 1;
        let is_safe = is_plain || (is_in_word && attaches(character));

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
    let mut escaped = String::new();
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
