//! A report as JSON.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use super::answer::Answer;
use super::positions::expected;
use super::summary::{DOES_NOT_BUILD, keeps_state};
use super::{Blame, Finding, Report};
use crate::judging::Verdict;
use crate::terminal;

#[derive(Serialize)]
pub struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    verdict: Verdict,
    checked: usize,
    failed: usize,
    counterexample: Option<Counterexample<'a>>,
    cause: Option<String>,
    mistake: Option<&'a str>,
    /// What the compiler said, or the program on stderr.
    #[serde(skip_serializing_if = "str::is_empty")]
    message: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    stdout: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<String>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    position: [i32; 6],
    expected: usize,
    got: Option<&'a Answer>,
}

pub fn of(report: &Report) -> Json<'_> {
    let (checked, failed) = report.finding.counts();
    let cause = match &report.finding {
        Finding::DoesNotBuild(_) => Some(DOES_NOT_BUILD.into()),
        finding => finding.failure().map(|failure| failure.cause.clone()),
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
        file: None,
        verdict: report.verdict(),
        checked,
        failed,
        counterexample,
        cause,
        mistake: report.finding.mistake().map(|mistake| mistake.id),
        report: None,
        message: match &report.finding {
            Finding::DoesNotBuild(error) => &error.message,
            _ => &report.prints.stderr.text,
        },
        stdout: &report.prints.stdout,
        notes: report.caveat.as_deref().into_iter().chain(report.warning_and_notes()).collect(),
    }
}

/// For one of several files. `text` is its report for people.
pub fn of_file<'a>(report: &'a Report, file: &Path, text: &str) -> Json<'a> {
    let plain = anstream::adapter::strip_str(text).to_string();
    Json { file: Some(file.to_string_lossy().into()), report: Some(plain), ..of(report) }
}

pub fn not_judged(file: &Path, error: &str) -> Value {
    let (file, report) = (file.to_string_lossy(), terminal::error_text(error));
    json!({ "file": file, "verdict": null, "mistake": null, "error": error, "report": report })
}
