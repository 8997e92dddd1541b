//! What a check found, for the console and as JSON.

use std::cmp::Reverse;

use capture_the_queen::position::Position;
use capture_the_queen::search::shortest_capture;
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::{EXPECTED, POSITIONS};
use crate::console::{self, thousands};
use crate::explain::{self, situation};
use crate::run::{Outcome, Verdict};

const MAX_TABLE_ROWS: usize = 8;

#[derive(Serialize)]
pub struct Report {
    pub verdict: Verdict,
    pub checked: usize,
    pub failed: usize,
    pub counterexample: Option<Counterexample>,
    /// Why the check ended before it had one answer for each position.
    cause: Option<String>,
    /// What the compiler or the program said, ready to show.
    #[serde(skip)]
    quoted: String,
    #[serde(skip)]
    wrong: Vec<Position>,
}

#[derive(Serialize)]
pub struct Counterexample {
    #[serde(serialize_with = "as_numbers")]
    position: Position,
    expected: usize,
    /// A number, other text, or null for no answer.
    got: Value,
}

fn as_numbers<S: serde::Serializer>(position: &Position, to: S) -> Result<S::Ok, S::Error> {
    position.numbers().serialize(to)
}

impl Report {
    /// Compares answers with those to the first of `POSITIONS`.
    pub fn compare<'a>(answers: impl IntoIterator<Item = &'a str>) -> Self {
        let mut report = Self {
            verdict: Verdict::Ac,
            checked: 0,
            failed: 0,
            counterexample: None,
            cause: None,
            quoted: String::new(),
            wrong: Vec::new(),
        };
        for (index, got) in answers.into_iter().take(POSITIONS.len()).enumerate() {
            report.checked += 1;
            if got != EXPECTED[index].to_string() {
                if report.wrong.is_empty() {
                    report.verdict = Verdict::Wa;
                    report.point_at(POSITIONS[index], Some(got));
                }
                report.failed += 1;
                report.wrong.push(POSITIONS[index]);
            }
        }
        report
    }

    pub fn compile_error(output: &str, signature: Option<&str>) -> Self {
        let mut quoted = console::quote(output, 40, 0);
        quoted.extend(signature.map(|signature| format!("\nExpected: {signature}\n")));
        let cause = Some("it does not build as a LeetCode solution".into());
        Self { verdict: Verdict::Ce, cause, quoted, ..Self::compare([]) }
    }

    pub fn stop(&mut self, verdict: Verdict, cause: String, outcome: &Outcome) {
        (self.verdict, self.cause, self.quoted) = (verdict, Some(cause), outcome.quoted_stderr());
    }

    /// Counts one more position, as failed, and makes it the counterexample.
    pub fn blame(&mut self, position: Position, got: Option<&str>) {
        self.checked += 1;
        self.failed += 1;
        self.point_at(position, got);
    }

    pub fn point_at(&mut self, position: Position, got: Option<&str>) {
        let got = got.map_or(Value::Null, |text| match text.parse::<i64>() {
            Ok(number) if number.to_string() == text => number.into(),
            _ => text.chars().take(200).collect::<String>().into(),
        });
        let expected = shortest_capture(position).len();
        self.counterexample = Some(Counterexample { position, expected, got });
    }

    pub fn to_text(&self) -> String {
        let (checked, failed) = (thousands(self.checked), thousands(self.failed));
        let (headline, lead) = match &self.cause {
            None if self.failed == 0 => (format!("right on all {checked} positions\n"), ""),
            None => (
                format!("wrong on {failed} of {checked} positions\n\n{}", self.table()),
                "Simplest failing position",
            ),
            Some(cause) if self.verdict == Verdict::Ce => (format!("{cause}\n{}", self.quoted), ""),
            Some(cause) => {
                let so_far = format!("    {checked} checked, {failed} failed");
                (format!("{cause}\n{so_far}\n{}", self.quoted), "Failing position")
            }
        };
        let example = self.counterexample.iter().map(|example| example.to_text(lead)).join("");
        format!("{} {headline}{example}", self.verdict.painted())
    }

    fn table(&self) -> String {
        let totals = POSITIONS.iter().copied().counts_by(situation::describe);
        let wrong = self.wrong.iter().copied().counts_by(situation::describe);
        let mut rows =
            wrong.iter().map(|(kind, &count)| (count, totals[kind], &**kind)).collect_vec();
        rows.sort_by_key(|&(count, _, kind)| (Reverse(count), kind));
        if rows.len() > MAX_TABLE_ROWS {
            let others = rows.split_off(MAX_TABLE_ROWS - 1);
            let (count, total) =
                others.iter().fold((0, 0), |sum, row| (sum.0 + row.0, sum.1 + row.1));
            rows.push((count, total, "other situations"));
        }
        let mut text = String::from("    wrong   out of  situation\n");
        for (count, total, kind) in rows {
            text += &format!("{:>9} {:>8}  {kind}\n", thousands(count), thousands(total));
        }
        text
    }
}

impl Counterexample {
    fn to_text(&self, lead: &str) -> String {
        let Self { position, expected, got } = self;
        let got = match got {
            Value::Null => "no answer".into(),
            Value::String(text) => format!("\"{}\"", console::escape(text)),
            number => number.to_string(),
        };
        format!(
            "\n{lead}: {position}. Expected {expected}, got {got}.\n\n{}\n\
             For LeetCode's testcase box:\n{}\n\n\
             To keep it: queen-kit add failed-{} {position}\n",
            explain::to_text(*position),
            position.numbers().iter().join("\n"),
            position.numbers().iter().join(""),
        )
    }
}
