//! A report as JSON.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use super::answer::Answer;
use super::positions::{POSITIONS, expected};
use super::summary::{DOES_NOT_BUILD, keeps_state};
use super::{Blame, Finding, Report};
use crate::verdict::Verdict;

#[derive(Serialize)]
pub struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    verdict: Verdict,
    checked: usize,
    failed: usize,
    counterexample: Option<Counterexample<'a>>,
    cause: Option<String>,
    /// What the compiler said, or the program on stderr.
    #[serde(skip_serializing_if = "str::is_empty")]
    message: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    stdout: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<&'a str>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    position: [i32; 6],
    expected: usize,
    got: Option<&'a Answer>,
}

pub fn of<'a>(report: &'a Report, file: Option<&Path>) -> Json<'a> {
    let (checked, failed, cause) = match &report.finding {
        Finding::RightOnAll => (POSITIONS.len(), 0, None),
        Finding::RightAt(_) => (1, 0, None),
        Finding::DoesNotBuild(_) => (0, 0, Some(DOES_NOT_BUILD.into())),
        Finding::FailsAtStart(failure) => (0, 0, Some(failure.cause.clone())),
        Finding::WrongAnswers(wrong) => (POSITIONS.len(), wrong.len(), None),
        Finding::Stopped { failure, checked, failed } => {
            (*checked, *failed, Some(failure.cause.clone()))
        }
    };
    let (counterexample, cause) = match &report.blame {
        Blame::Position(at, got) => {
            let (position, expected, got) = (at.numbers(), expected(*at), got.as_ref());
            (Some(Counterexample { position, expected, got }), cause)
        }
        &Blame::State(position) => {
            let before = cause.map_or(String::new(), |cause| cause + "; ");
            (None, Some(before + &keeps_state(position)))
        }
        Blame::NoPosition => (None, cause),
    };
    Json {
        file: file.map(|file| file.to_string_lossy().into()),
        verdict: report.verdict(),
        checked,
        failed,
        counterexample,
        cause,
        message: match &report.finding {
            Finding::DoesNotBuild(error) => &error.message,
            _ => &report.prints.stderr.text,
        },
        stdout: &report.prints.stdout,
        notes: report.caveat.as_deref().into_iter().chain(report.warning_and_notes()).collect(),
    }
}

pub fn not_judged(file: &Path, error: &str) -> Value {
    json!({ "file": file.to_string_lossy(), "verdict": null, "error": error })
}
