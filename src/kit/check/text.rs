//! A report for people. Its first line has the verdict, and its last lines say what failed. Each
//! part has a fixed cap, so that a usual report fits on a screen of 24 rows.

use capture_the_queen::search::shortest_capture;
use itertools::Itertools;

use super::report::Report;
use crate::board;
use crate::judging::Verdict;
use crate::terminal::{Kept, escape, excerpt, quote, section, thousands};

/// The words around `--at POSITION` in the command that repeats one position.
pub struct Repeat {
    pub before: String,
    /// The COMMAND, if it was one that was checked.
    pub after: String,
}

/// With no `repeat`, this is the report of `--at` itself.
pub fn of(report: &Report, repeat: Option<&Repeat>) -> String {
    let Report { verdict, headline, checked, failed, cause, message, .. } = report;
    let position = report.counterexample.as_ref().map(|example| example.position);
    let mut text = format!("{} {headline}\n{}", verdict.painted(), report.table);
    if let Some(position) = position.filter(|_| repeat.is_none()) {
        text +=
            &format!("For LeetCode's testcase box:\n{}\n", position.numbers().iter().join("\n"));
    } else if *checked > 1 && cause.as_ref().is_some_and(|cause| headline.starts_with(cause)) {
        text += &format!("    {} checked, {} failed\n", thousands(*checked), thousands(*failed));
    }
    // The right moves explain a wrong answer, but not a crash or a hang.
    let moves = |at| if *verdict == Verdict::Wa { shortest_capture(at) } else { Vec::new() };
    text.extend(position.map(|position| board::draw(position, &moves(position))));
    text.extend(report.checks.iter().map(|check| format!("{check}\n")));
    let prints = |stdout, (head, tail)| {
        section("stdout", &report.stdout, Kept { head: stdout, tail: stdout })
            + &section("stderr", message, Kept { head, tail })
    };
    text += &match (verdict, repeat) {
        (Verdict::Ce, _) => start_of(message),
        (_, None) => prints(500, (500, 500)),
        (Verdict::Re, _) if position.is_some() => prints(10, (2, 4)),
        _ => prints(10, (5, 10)),
    };
    if let Some(blame) = &report.blame {
        text += &format!("{} {blame}\n", verdict.painted());
        text.extend(report.error.iter().map(|error| format!("    {}\n", excerpt(error))));
    }
    text.extend(report.mistake.map(|known| format!("Mistake: {}.\n", known.name)));
    let notes = report.notes.iter().filter(|note| !headline.contains(*note));
    text.extend(notes.map(|note| escape(note) + "\n"));
    if let (Some(position), Some(Repeat { before, after })) = (position, repeat) {
        text += &format!("To repeat it: queen-kit check{before} --at {position}{after}\n");
        if !after.is_empty() {
            let name = position.numbers().iter().join("");
            text += &format!("To keep it: queen-kit add failed-{name} {position}\n");
        }
    }
    text
}

/// The first error is the one to mend. A compiler's lines are often wider than the screen.
fn start_of(message: &str) -> String {
    let mut rows = 0;
    let fits = |line: &&str| {
        rows += (console::measure_text_width(line).min(200) + 6).div_ceil(80);
        rows <= 16
    };
    quote(message, Kept { head: message.lines().take_while(fits).count(), tail: 0 })
}
