//! What reaches the terminal: escaped text, colour, JSON and the progress bar.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anstyle::Style;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use itertools::Itertools;
use serde::Serialize;

/// Writes to stdout. Colour is dropped off a terminal and under `NO_COLOR`.
pub fn print(text: &str) -> io::Result<()> {
    anstream::stdout().write_all(text.as_bytes())
}

/// Writes lines to stderr, escaped. If stderr is closed, there is nobody left to tell.
pub fn eprint(text: &str) {
    let _ = writeln!(io::stderr(), "{}", text.lines().map(escape).format("\n"));
}

pub fn error(message: &str) {
    eprint(&format!("queen-kit: {message}"));
}

pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    // serde_json escapes what JSON demands, but a terminal also obeys DEL, C1 and bidi controls.
    let mut text = String::new();
    for character in serde_json::to_string(value)?.chars() {
        if is_invisible(character) {
            let units = character.encode_utf16(&mut [0; 2]).to_vec();
            text.extend(units.iter().map(|unit| format!("\\u{unit:04x}")));
        } else {
            text.push(character);
        }
    }
    Ok(writeln!(io::stdout(), "{text}")?)
}

pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

fn is_invisible(character: char) -> bool {
    !matches!(character, '"' | '\'' | '\\') && character.escape_debug().len() > 1
}

/// Text on one line, with each control or invisible character spelled out.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_invisible(character) {
            escaped.extend(character.escape_debug());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

pub fn escape_path(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

/// One line of a program's text, escaped, and without its middle if it is long.
pub fn excerpt(line: &str) -> String {
    const KEPT: usize = 100;
    match (line.char_indices().nth(KEPT), line.char_indices().nth_back(KEPT)) {
        (Some((head, _)), Some((tail, _))) if head < tail => {
            format!("{}…{}", escape(&line[..head]), escape(&line[tail..]))
        }
        _ => escape(line),
    }
}

/// A program's text, indented: its first `head` and last `tail` lines.
pub fn quote(text: &str, head: usize, tail: usize) -> String {
    let mut lines = text.trim_end().lines().collect_vec();
    if lines.len() > head + tail + 1 {
        lines.splice(head..lines.len() - tail, ["…"]);
    }
    lines.iter().map(|line| format!("      {}\n", excerpt(&line.replace('\t', "    ")))).collect()
}

/// `249,984`
pub fn thousands(number: usize) -> String {
    indicatif::HumanCount(number as u64).to_string()
}

/// Runs `work`. If that takes a while and stderr is a terminal, a bar follows `done`.
pub fn with_progress<T>(
    total: usize,
    done: impl Fn() -> usize + Sync,
    work: impl FnOnce(&ProgressBar) -> T,
) -> T {
    let style = ProgressStyle::with_template("{bar:30} {human_pos}/{human_len}, {eta} left");
    let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden())
        .with_style(style.expect("the template is valid"));
    let result = thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        let (bar, done) = (&bar, &done);
        scope.spawn(move || {
            let pause = Duration::from_millis(400);
            while finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                if bar.is_hidden() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.set_position(done().min(total) as u64);
            }
        });
        work(bar)
    });
    bar.finish_and_clear();
    result
}
