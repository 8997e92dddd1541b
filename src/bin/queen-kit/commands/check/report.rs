//! A report for people. Its first line has the verdict, and its last lines say what failed.
//! Unless the solution prints something, it fits on one screen.

use std::cmp::Reverse;

use capture_the_queen::position::Position;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::positions::POSITIONS;
use super::summary::{self, headline};
use super::{Blame, Finding, Report};
use crate::board::{self, situation};
use crate::console::{self, COLUMNS, excerpt, thousands};
use crate::escape::escape;
use crate::verdict::{Verdict, quote_stderr};

/// A screen has 24 rows, and the prompt takes one.
const ROWS: usize = 23;
/// How many lines of prints `--at` shows from each end.
const AT_LINES: usize = 500;

/// The words around `--at POSITION` in the command that repeats one position.
pub struct Repeat {
    pub before: String,
    pub after: String,
    /// Whether `test` could run the solution, so that a testcase is of use.
    pub can_add: bool,
}

/// With no `repeat`, this is the report of `--at` itself.
pub fn to_text(report: &Report, repeat: Option<&Repeat>) -> String {
    let top = format!("{} {}\n", report.verdict().painted(), headline(report));
    let prints = prints(report, repeat.is_none());
    let (board, prints) = match report.blame {
        Blame::Position(position, _) if prints.is_empty() => (board_of(position), prints),
        Blame::Position(position, _) => {
            (board_of(position), format!("\nOn this position alone, it printed\n{prints}"))
        }
        _ => (String::new(), prints),
    };
    let end = ending(report, repeat, rows(&prints));
    let room = ROWS.saturating_sub([&top, &board, &end].map(|it| rows(it)).iter().sum());
    top + &details(report, repeat.is_none(), room) + &board + &prints + &end
}

fn board_of(position: Position) -> String {
    format!("\n{}", board::to_short_text(position))
}

/// How many rows a text takes on the screen.
fn rows(text: &str) -> usize {
    let plain = anstream::adapter::strip_str(text).to_string();
    plain.lines().map(|line| line.width().div_ceil(COLUMNS).max(1)).sum()
}

/// What goes under the first line, in the rows that the rest leaves.
fn details(report: &Report, is_at: bool, room: usize) -> String {
    match (&report.finding, &report.blame) {
        (Finding::DoesNotBuild(error), _) => start_of(&error.message, room),
        (_, Blame::Position(position, _)) if is_at => {
            format!("For LeetCode's testcase box:\n{}\n", position.numbers().iter().join("\n"))
        }
        (Finding::WrongAnswers(wrong), Blame::Position(..)) => table(wrong, room),
        (&Finding::Stopped { checked, failed, .. }, _) if checked > 0 && !is_at => {
            format!("    {} checked, {} failed\n", thousands(checked), thousands(failed))
        }
        _ => String::new(),
    }
}

/// As much of a compiler's message as fits. The first error is the one to mend.
fn start_of(message: &str, room: usize) -> String {
    let quotes = (1..=room).rev().map(|lines| console::quote(message, lines, 0));
    let mut fitting = quotes.filter(|quote| rows(quote) <= room);
    fitting.next().unwrap_or_else(|| console::quote(message, 1, 0))
}

/// The wrong positions by situation, the commonest first.
fn table(wrong: &[Position], room: usize) -> String {
    let totals = POSITIONS.iter().copied().counts_by(situation::describe);
    let wrong = wrong.iter().copied().counts_by(situation::describe);
    let mut rows = wrong.iter().map(|(kind, &count)| (count, totals[kind], &**kind)).collect_vec();
    rows.sort_by_key(|&(count, _, kind)| (Reverse(count), kind));
    let room = room.saturating_sub(1).max(1);
    if rows.len() > room {
        let others = rows.split_off((room - 1).max(1));
        let count = others.iter().map(|(count, ..)| count).sum();
        let total = others.iter().map(|(_, total, _)| total).sum();
        rows.extend((room > 1).then_some((count, total, "other situations")));
    }
    let mut text = String::from("  wrong  out of  situation\n");
    for (count, total, kind) in rows {
        text += &format!("{:>7} {:>7}  {kind}\n", thousands(count), thousands(total));
    }
    text
}

fn prints(report: &Report, in_full: bool) -> String {
    let (stdout, stderr) = (&report.prints.stdout, &report.prints.stderr.text);
    if in_full {
        console::section("stdout", stdout, AT_LINES, AT_LINES)
            + &console::section("stderr", stderr, AT_LINES, AT_LINES)
    } else {
        console::section("stdout", stdout, 10, 10) + &quote_stderr(stderr)
    }
}

/// What failed and why, the advice, and what to run next.
fn ending(report: &Report, repeat: Option<&Repeat>, printed_rows: usize) -> String {
    // With no position, the first line has said it all, unless the prints push it off the screen.
    let has_scrolled = printed_rows + 3 > ROWS && report.verdict() != Verdict::Ac;
    let mut text = String::new();
    if let Some(summary) = summary::blame(report).or_else(|| has_scrolled.then(|| headline(report)))
    {
        text += &format!("\n{} {summary}\n", report.verdict().painted());
        text.extend(cause(report, printed_rows > 0).map(|line| format!("    {}\n", excerpt(line))));
    }
    text.extend(report.warning_and_notes().map(|note| format!("{}\n", escape(note))));
    match (&report.blame, repeat) {
        (Blame::Position(position, _), Some(Repeat { before, after, can_add })) => {
            text += &format!("To repeat it: queen-kit check{before} --at {position}{after}\n");
            if *can_add {
                let name = position.numbers().iter().join("");
                text += &format!("To keep it: queen-kit add failed-{name} {position}\n");
            }
        }
        (Blame::State(_), _) => {
            text +=
                "Look for a global, static or class variable that is not reset, or for chance.\n";
        }
        _ => {}
    }
    text
}

/// The runtime's own line for a crash. Or else, after prints, the first line's cause once more.
fn cause(report: &Report, has_prints: bool) -> Option<&str> {
    let (Finding::FailsAtStart(failure) | Finding::Stopped { failure, .. }) = &report.finding
    else {
        return None;
    };
    // For a WA, expected against got is the whole cause.
    let is_worth_repeating = has_prints && failure.verdict != Verdict::Wa;
    report.crash_line().or(is_worth_repeating.then_some(&failure.cause))
}
