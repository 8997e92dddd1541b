//! The short phrases that a report's text, row and JSON share.

use capture_the_queen::position::Position;

use super::positions::{POSITIONS, expected};
use super::{Blame, Finding, Report};
use crate::judging::Verdict;
use crate::terminal::thousands;

pub const DOES_NOT_BUILD: &str = "it does not build as a LeetCode solution";

/// What follows the verdict on a report's first line.
pub fn headline(report: &Report) -> String {
    let all = || thousands(POSITIONS.len());
    let line = match &report.finding {
        Finding::RightOnAll => format!("right on all {} positions", all()),
        Finding::RightAt(position) => format!("right at {position}: got {}", expected(*position)),
        Finding::DoesNotBuild(_) => DOES_NOT_BUILD.into(),
        Finding::WrongAnswers(wrong, _) => {
            format!("wrong on {} of {} positions", thousands(wrong.len()), all())
        }
        Finding::FailsAtStart(failure) | Finding::Stopped { failure, .. } => failure.cause.clone(),
    };
    match &report.caveat {
        Some(caveat) if report.verdict() == Verdict::Ac => format!("{line}, but {caveat}"),
        _ => line,
    }
}

pub fn blame(report: &Report) -> Option<String> {
    match &report.blame {
        Blame::Position(position, got) => {
            let got = got.as_ref().map_or("no answer".into(), ToString::to_string);
            Some(format!("at {position}: expected {}, got {got}", expected(*position)))
        }
        Blame::State(position) => Some(keeps_state(*position)),
        Blame::NoPosition => None,
    }
}

pub fn keeps_state(position: Position) -> String {
    format!("it keeps state between calls: it failed {position}, but is right on it alone")
}
