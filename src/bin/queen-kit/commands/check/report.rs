//! A report for people. Its first line has the verdict, and its last lines say what failed.

use std::cmp::Reverse;

use capture_the_queen::position::Position;
use itertools::Itertools;

use super::positions::POSITIONS;
use super::summary::{blame, headline};
use super::{Blame, Finding, Report};
use crate::board::{self, situation};
use crate::console::{self, excerpt, thousands};
use crate::escape::escape;
use crate::verdict::{Verdict, quote_stderr};

const MAX_TABLE_ROWS: usize = 8;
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
    let verdict = report.verdict().painted();
    let mut text = format!("{verdict} {}\n", headline(report));
    match &report.finding {
        Finding::DoesNotBuild(error) => text += &console::quote(&error.message, 40, 0),
        Finding::WrongAnswers(wrong) if matches!(report.blame, Blame::Position(..)) => {
            text += &table(wrong)
        }
        Finding::Stopped { checked, failed, .. } if repeat.is_some() && *checked > 0 => {
            text +=
                &format!("    {} checked, {} failed\n", thousands(*checked), thousands(*failed));
        }
        _ => {}
    }
    let prints = prints(report, repeat.is_none());
    if let Blame::Position(position, _) = report.blame {
        if repeat.is_some() {
            let numbers = position.numbers().iter().join("\n");
            text += &format!("\nFor LeetCode's testcase box:\n{numbers}\n");
        }
        let is_simplest = matches!(report.finding, Finding::WrongAnswers { .. });
        let lead = if is_simplest { "Simplest failing position" } else { "Failing position" };
        text += &format!("\n{lead}: {position}\n\n{}", board::to_text(position));
        if !prints.is_empty() {
            text += &format!("\nOn this position alone, it printed\n{prints}");
        }
    } else {
        text += &prints;
    }
    text.extend(report.notes.iter().map(|note| format!("{}\n", escape(note))));
    if report.verdict() != Verdict::Ac {
        text += &format!("\n{verdict} {}\n", summary(report));
    }
    // After `--at`, expected against got is the whole cause of a WA.
    if repeat.is_some() || report.verdict() != Verdict::Wa {
        text.extend(cause_in_own_words(report).map(|line| format!("    {}\n", excerpt(&line))));
    }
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

/// One line of the table of several files. With no report, the file was not judged.
pub fn to_row(report: Option<&Report>, file: &str, width: usize) -> String {
    let Some(report) = report else { return format!("--  {file:width$}  not judged\n") };
    let mut parts = vec![headline(report)];
    match &report.blame {
        Blame::Position { .. } => parts.push(summary(report)),
        Blame::State(_) => parts.push("it keeps state between calls".into()),
        Blame::NoPosition => {}
    }
    format!("{} {file:width$}  {}\n", report.verdict().painted(), parts.join("; "))
}

fn summary(report: &Report) -> String {
    blame(report).unwrap_or_else(|| headline(report))
}

/// The compiler's or the runtime's own line for the error, or else the limit that was broken.
fn cause_in_own_words(report: &Report) -> Option<String> {
    match &report.finding {
        Finding::DoesNotBuild(error) => Some(error.brief.clone()),
        Finding::FailsAtStart(failure) | Finding::Stopped { failure, .. } => {
            let own = report.prints.stderr.error.clone().filter(|_| failure.verdict == Verdict::Re);
            own.or_else(|| {
                (!matches!(report.blame, Blame::NoPosition)).then(|| failure.cause.clone())
            })
        }
        _ => None,
    }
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

/// The wrong positions by situation, the commonest first.
fn table(wrong: &[Position]) -> String {
    let totals = POSITIONS.iter().copied().counts_by(situation::describe);
    let wrong = wrong.iter().copied().counts_by(situation::describe);
    let mut rows = wrong.iter().map(|(kind, &count)| (count, totals[kind], &**kind)).collect_vec();
    rows.sort_by_key(|&(count, _, kind)| (Reverse(count), kind));
    if rows.len() > MAX_TABLE_ROWS {
        let others = rows.split_off(MAX_TABLE_ROWS - 1);
        let count = others.iter().map(|(count, ..)| count).sum();
        let total = others.iter().map(|(_, total, _)| total).sum();
        rows.push((count, total, "other situations"));
    }
    let mut text = String::from("\n    wrong   out of  situation\n");
    for (count, total, kind) in rows {
        text += &format!("{:>9} {:>8}  {kind}\n", thousands(count), thousands(total));
    }
    text
}
