//! A report for people. Its first line has the verdict, and its last lines say what failed.
//! Unless the solution prints something, it fits on one screen.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::mistake::Mistake;
use super::summary::{self, headline};
use super::{Blame, Finding, Report, situations};
use crate::board;
use crate::judging::{Verdict, quote_stderr};
use crate::terminal::{self, COLUMNS, escape, excerpt, thousands};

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

/// What a report may give up in order to fit.
#[derive(Clone, Copy)]
struct Layout {
    /// What goes between its parts.
    gap: &'static str,
    lists_moves: bool,
    /// How many lines of a crash's stderr it has from the start and from the end, if not all.
    stderr_lines: Option<(usize, usize)>,
}

const ROOMY: Layout = Layout { gap: "\n", lists_moves: true, stderr_lines: None };
/// The first that fits is taken. If none does, the solution has printed much, and it is `ROOMY`.
const LAYOUTS: [Layout; 5] = [
    ROOMY,
    Layout { gap: "", ..ROOMY },
    Layout { gap: "", lists_moves: false, ..ROOMY },
    Layout { gap: "", lists_moves: false, stderr_lines: Some((2, 4)) },
    Layout { gap: "", lists_moves: false, stderr_lines: Some((1, 3)) },
];

/// With no `repeat`, this is the report of `--at` itself.
pub fn to_text(report: &Report, repeat: Option<&Repeat>) -> String {
    let mut texts = LAYOUTS.iter().map(|&layout| lay_out(report, repeat, layout));
    texts.find(|text| rows(text) <= ROWS).unwrap_or_else(|| lay_out(report, repeat, ROOMY))
}

fn lay_out(report: &Report, repeat: Option<&Repeat>, layout: Layout) -> String {
    let (gap, is_at) = (layout.gap, repeat.is_none());
    let top = format!("{} {}\n", report.verdict().painted(), headline(report));
    let (mut board, mut prints) = (String::new(), prints(report, is_at, layout));
    if let Blame::Position(position, _) = report.blame {
        // The right moves explain a wrong answer, but not a crash or a hang.
        board = gap.to_owned()
            + &match report.verdict() {
                Verdict::Wa => board::to_short_text(position, layout.lists_moves),
                _ => board::draw(position, &[]),
            };
        if !prints.is_empty() {
            prints = format!("{gap}On this position alone, it printed\n{prints}");
        }
    }
    let end = ending(report, repeat, rows(&prints), gap);
    let room = ROWS.saturating_sub([&top, &board, &end].map(|it| rows(it)).iter().sum());
    top + &details(report, is_at, room) + &board + &prints + &end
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
        (Finding::WrongAnswers(wrong, _), &Blame::Position(drawn, _)) => {
            situations::table(wrong, drawn, room)
        }
        (&Finding::Stopped { checked, failed, .. }, _) if checked > 0 && !is_at => {
            format!("    {} checked, {} failed\n", thousands(checked), thousands(failed))
        }
        _ => String::new(),
    }
}

/// As much of a compiler's message as fits. The first error is the one to mend.
fn start_of(message: &str, room: usize) -> String {
    let quotes = (1..=room).rev().map(|lines| terminal::quote(message, lines, 0));
    let mut fitting = quotes.filter(|quote| rows(quote) <= room);
    fitting.next().unwrap_or_else(|| terminal::quote(message, 1, 0))
}

fn prints(report: &Report, in_full: bool, layout: Layout) -> String {
    let (stdout, stderr) = (&report.prints.stdout, &report.prints.stderr.text);
    if in_full {
        return terminal::section("stdout", stdout, AT_LINES, AT_LINES)
            + &terminal::section("stderr", stderr, AT_LINES, AT_LINES);
    }
    let stderr = match layout.stderr_lines.filter(|_| report.verdict() == Verdict::Re) {
        Some((head, tail)) => terminal::section("stderr", stderr, head, tail),
        None => quote_stderr(stderr),
    };
    terminal::section("stdout", stdout, 10, 10) + &stderr
}

/// What failed and why, the advice, and what to run next.
fn ending(report: &Report, repeat: Option<&Repeat>, printed_rows: usize, gap: &str) -> String {
    // With no position, the first line has said it all, unless the prints push it off the screen.
    let has_scrolled = printed_rows + 3 > ROWS && report.verdict() != Verdict::Ac;
    let mut text = String::new();
    if let Some(summary) = summary::blame(report).or_else(|| has_scrolled.then(|| headline(report)))
    {
        text += &format!("{gap}{} {summary}\n", report.verdict().painted());
        text.extend(cause(report, printed_rows > 0).map(|line| format!("    {}\n", excerpt(line))));
    }
    if let Some(Mistake { name, fix, .. }) = report.finding.mistake() {
        text += &format!("Mistake: {name}.\nFix: {fix}\n");
    }
    if let Blame::State(_) = report.blame {
        text += "Look for a global, static or class variable that is not reset, or for chance.\n";
    }
    text.extend(report.warning_and_notes().map(|note| format!("{}\n", escape(note))));
    if let (Blame::Position(position, _), Some(Repeat { before, after, can_add })) =
        (&report.blame, repeat)
    {
        text += &format!("To repeat it: queen-kit check{before} --at {position}{after}\n");
        if *can_add {
            let name = position.numbers().iter().join("");
            text += &format!("To keep it: queen-kit add failed-{name} {position}\n");
        }
    }
    text
}

/// The runtime's own line for a crash. Or else, after prints, the first line's cause once more.
fn cause(report: &Report, has_prints: bool) -> Option<&str> {
    let failure = report.finding.failure()?;
    // For a WA, expected against got is the whole cause.
    let is_worth_repeating = has_prints && failure.verdict != Verdict::Wa;
    report.crash_line().or(is_worth_repeating.then_some(&failure.cause))
}
