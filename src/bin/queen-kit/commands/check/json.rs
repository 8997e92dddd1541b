//! A report as JSON.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use super::finding::{Blame, Finding, Report};
use super::positions::{POSITIONS, expected};
use super::report::{DOES_NOT_BUILD, keeps_state};
use crate::verdict::Verdict;

const MAX_GOT_CHARACTERS: usize = 200;

#[derive(Serialize)]
pub struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    verdict: Verdict,
    checked: usize,
    failed: usize,
    counterexample: Option<Counterexample>,
    cause: Option<String>,
    /// What the compiler said, or the program on stderr.
    #[serde(skip_serializing_if = "str::is_empty")]
    message: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    stdout: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<&'a String>,
}

#[derive(Serialize)]
struct Counterexample {
    position: [i32; 6],
    expected: usize,
    got: Value,
}

pub fn of<'a>(report: &'a Report, file: Option<&Path>) -> Json<'a> {
    let (checked, failed, cause) = match &report.finding {
        Finding::RightOnAll => (POSITIONS.len(), 0, None),
        Finding::RightAt(_) => (1, 0, None),
        Finding::DoesNotBuild { .. } => (0, 0, Some(DOES_NOT_BUILD.into())),
        Finding::WrongAnswers { wrong, .. } => (POSITIONS.len(), wrong.len(), None),
        Finding::Stopped { failure, checked, failed, .. } => {
            (*checked, *failed, Some(failure.cause.clone()))
        }
    };
    let (counterexample, cause) = match report.blame() {
        &Blame::Position { position, ref got } => {
            let got = got.as_deref().map_or(Value::Null, number_or_text);
            (
                Some(Counterexample {
                    position: position.numbers(),
                    expected: expected(position),
                    got,
                }),
                cause,
            )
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
            Finding::DoesNotBuild { message } => message,
            _ => &report.prints.stderr,
        },
        stdout: &report.prints.stdout,
        notes: report.caveat.iter().chain(&report.notes).collect(),
    }
}

pub fn not_judged(file: &Path, error: &str) -> Value {
    json!({ "file": file.to_string_lossy(), "verdict": null, "error": error })
}

pub fn number_or_text(answer: &str) -> Value {
    match answer.parse::<i64>() {
        Ok(number) if number.to_string() == answer => number.into(),
        _ => answer.chars().take(MAX_GOT_CHARACTERS).collect::<String>().into(),
    }
}
