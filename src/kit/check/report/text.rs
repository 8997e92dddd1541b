//! A report for people. Its first line has the verdict, and its last lines say what failed. Each
//! part has a fixed cap, so that a usual report fits on a screen of 24 rows.

use std::ffi::OsString;
use std::path::Path;

use capture_the_queen::position::Position;
use capture_the_queen::search::shortest_capture;
use itertools::Itertools;

use super::Report;
use crate::board;
use crate::board::situation::Situation;
use crate::check::advice::TableRow;
use crate::check::engine::finding::{Culprit, Finding, FirstWrong, Got, Tally};
use crate::check::run::expected;
use crate::judging::Verdict;
use crate::terminal::{Kept, escape, excerpt, quote, section, shell_path, shell_word, thousands};

const SCREEN_COLUMNS: usize = 80;
/// How many rows of the screen a compiler's message may take.
const COMPILER_ROWS: usize = 16;
/// The indent of a quoted line, and the most columns that are shown of one.
const QUOTE_INDENT: usize = 6;
const QUOTE_COLUMNS: usize = 200;

/// How many lines of the solution's prints are shown.
const PRINTS_UNDER_AT: Kept = Kept { head: 500, tail: 500 };
const STDOUT: Kept = Kept { head: 10, tail: 10 };
const STDERR: Kept = Kept { head: 5, tail: 10 };
const STDERR_UNDER_BOARD: Kept = Kept { head: 2, tail: 4 };

/// What was checked.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    File(&'a Path),
    Command(&'a [OsString]),
}

/// How the check was called.
pub struct Invocation {
    /// The flags that a repeat needs too, each after a space.
    pub flags: String,
    /// Whether it had `--at`.
    pub is_at: bool,
}

pub fn of(report: &Report, subject: Subject<'_>, invocation: &Invocation) -> String {
    let finding = &report.finding;
    let mut text = first_line(report, invocation);
    text += &under_first_line(finding, invocation);
    if let Some(culprit) = finding.culprit() {
        text += &board_of(culprit);
    }
    text += &prints(report, invocation);
    text += &blame(report);

    if let Some(mistake) = finding.mistake() {
        text += &format!("Mistake: {}.\n", mistake.name);
    }
    for line in report.advice() {
        text += &format!("{}\n", escape(&line));
    }

    if !invocation.is_at
        && let Some(culprit) = finding.culprit()
    {
        text += &how_to_repeat(culprit.position, subject, &invocation.flags);
    }
    text
}

fn first_line(report: &Report, invocation: &Invocation) -> String {
    let verdict = report.finding.verdict();
    let line = format!("{} {}", verdict.painted(), report.headline());

    // Only a check with a process for each position stops at a wrong answer.
    let has_stopped = matches!(report.finding, Finding::FailsAt { .. }) && !invocation.is_at;
    if has_stopped && verdict == Verdict::Wa {
        return line + " (with --batch, every position is tried)\n";
    }
    line + "\n"
}

fn under_first_line(finding: &Finding, invocation: &Invocation) -> String {
    if invocation.is_at
        && let Some(culprit) = finding.culprit()
    {
        let numbers = culprit.position.numbers().iter().join("\n");
        return format!("For LeetCode's testcase box:\n{numbers}\n");
    }

    match finding {
        Finding::WrongAnswers { first: FirstWrong::WrongAlone { table, .. }, .. } => draw(table),
        Finding::FailsAt { tally, .. }
        | Finding::FailsAnyway { tally, .. }
        | Finding::WrongLines { tally, .. } => counts(*tally),
        _ => String::new(),
    }
}

fn draw(table: &[TableRow]) -> String {
    let mut text = String::from("  wrong  out of  situation\n");
    for TableRow { wrong, total, situation } in table {
        let situation = situation.map_or("other situations".into(), Situation::describe);
        text += &format!("{:>7} {:>7}  {situation}\n", thousands(*wrong), thousands(*total));
    }
    text
}

fn counts(Tally { checked, failed }: Tally) -> String {
    if checked <= 1 {
        return String::new();
    }
    format!("    {} checked, {} failed\n", thousands(checked), thousands(failed))
}

/// The right moves and the checks explain a wrong answer, but not a crash or a hang.
fn board_of(culprit: &Culprit) -> String {
    let Some(advice) = &culprit.advice else { return board::draw(culprit.position, &[]) };

    let mut text = board::draw(culprit.position, &shortest_capture(culprit.position));
    for check in &advice.checks {
        text += &format!("{check}\n");
    }
    text
}

fn prints(report: &Report, invocation: &Invocation) -> String {
    let verdict = report.finding.verdict();
    if verdict == Verdict::Ce {
        return start_of(report.message());
    }

    let (stdout, stderr) = if invocation.is_at {
        (PRINTS_UNDER_AT, PRINTS_UNDER_AT)
    } else if verdict == Verdict::Re && report.finding.culprit().is_some() {
        (STDOUT, STDERR_UNDER_BOARD)
    } else {
        (STDOUT, STDERR)
    };
    section("stdout", report.stdout(), stdout) + &section("stderr", report.message(), stderr)
}

/// The first error is the one to mend. A compiler's lines are often wider than the screen.
fn start_of(message: &str) -> String {
    let mut rows = 0;
    let mut lines_that_fit = 0;
    for line in message.lines() {
        let columns = QUOTE_INDENT + console::measure_text_width(line).min(QUOTE_COLUMNS);
        rows += columns.div_ceil(SCREEN_COLUMNS);
        if rows > COMPILER_ROWS {
            break;
        }
        lines_that_fit += 1;
    }

    quote(message, Kept { head: lines_that_fit, tail: 0 })
}

/// The verdict again, with what is to blame, since the first line may have scrolled away.
fn blame(report: &Report) -> String {
    let verdict = report.finding.verdict().painted();
    if let Some(kept_state) = report.kept_state() {
        return format!("{verdict} {kept_state}\n");
    }
    let Some(Culprit { position, got, .. }) = report.finding.culprit() else {
        return String::new();
    };

    let got = match got {
        Got::Nothing => "no answer".into(),
        Got::Number(number) => number.to_string(),
        Got::Output(text) => format!("\"{}\"", excerpt(text)),
        Got::Value(text) => excerpt(text),
    };
    let mut text =
        format!("{verdict} at {position}: expected {}, got {got}\n", expected(*position));

    if let Some(error) = report.error() {
        text += &format!("    {}\n", excerpt(&error));
    }
    text
}

fn how_to_repeat(position: Position, subject: Subject<'_>, flags: &str) -> String {
    match subject {
        Subject::File(file) => {
            format!("To repeat it: queen-kit check {}{flags} --at {position}\n", shell_path(file))
        }
        Subject::Command(command) => {
            let command = command.iter().map(shell_word).join(" ");
            let name = position.numbers().iter().join("");
            format!(
                "To repeat it: queen-kit check{flags} --at {position} -- {command}\n\
                 To keep it: queen-kit add failed-{name} {position}\n"
            )
        }
    }
}
