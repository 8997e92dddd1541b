//! A report as JSON. `docs/check.md` describes the fields.

use serde::Serialize;
use serde_json::Value;

use super::Report;
use crate::check::engine::finding::{Culprit, Got};
use crate::check::run::expected;
use crate::judging::Verdict;

#[derive(Serialize)]
pub struct Fields<'a> {
    verdict: Verdict,
    checked: usize,
    failed: usize,
    counterexample: Option<Counterexample>,
    cause: Option<String>,
    mistake: Option<&'static str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    message: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    stdout: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Serialize)]
struct Counterexample {
    position: [i32; 6],
    expected: u8,
    got: Value,
}

pub fn of(report: &Report) -> Fields<'_> {
    let finding = &report.finding;
    Fields {
        verdict: finding.verdict(),
        checked: finding.tally().checked,
        failed: finding.tally().failed,
        counterexample: finding.culprit().map(counterexample),
        cause: report.cause(),
        mistake: finding.mistake().map(|mistake| mistake.id),
        message: report.message(),
        stdout: report.stdout(),
        notes: report.all_notes(),
    }
}

fn counterexample(culprit: &Culprit) -> Counterexample {
    let got = match &culprit.got {
        Got::Nothing => Value::Null,
        Got::Number(number) => Value::from(*number),
        Got::Output(text) | Got::Value(text) => Value::from(text.as_str()),
    };
    Counterexample {
        position: culprit.position.numbers(),
        expected: expected(culprit.position),
        got,
    }
}
