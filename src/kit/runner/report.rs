//! The verdicts of a run, for the console and as JSON.

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use super::pairing::Case;
use crate::judging::verdict::Status;
use crate::judging::verdict::{self, Verdict};
use crate::terminal::console::{self, shell_path};
use crate::terminal::escape::escape;

const MAX_NAMED_FAILURES: usize = 5;

#[derive(Serialize)]
pub struct Judged {
    pub name: String,
    pub verdict: Verdict,
    pub time_ms: u128,
    pub memory_kib: u64,
    /// What the checker said.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// Whether this is a second run, after a first that was over the time limit.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub slow_at_first: bool,
    /// The indented lines under the verdict, already escaped.
    #[serde(skip)]
    pub detail: String,
}

impl Judged {
    pub fn to_text(&self) -> String {
        let Self { time_ms, detail, .. } = self;
        let (verdict, name) = (self.verdict.painted(), escape(&self.name));
        let mebibytes = self.memory_kib as f64 / 1024.0;
        let again = "    the first run was too slow, but this second run, alone, ended in time\n";
        let again = if self.slow_at_first { again } else { "" };
        format!("{verdict} {time_ms:5} ms {mebibytes:6.1} MiB  {name}\n{again}{detail}")
    }
}

#[derive(Default, Serialize)]
pub struct Report {
    pub cases: Vec<Judged>,
    pub passed: usize,
    pub failed: usize,
    /// What could not be judged, and why.
    pub errors: Vec<String>,
    /// The first few failed cases, each as the arguments that run it again.
    #[serde(skip)]
    named_failures: Vec<String>,
    #[serde(skip)]
    is_from_patterns: bool,
}

impl Report {
    pub fn new(errors: Vec<String>, is_from_patterns: bool) -> Self {
        Self { errors, is_from_patterns, ..Self::default() }
    }

    pub fn add(&mut self, case: &Case, judged: Judged) {
        match judged.verdict {
            Verdict::Ac => self.passed += 1,
            _ => self.failed += 1,
        }
        if judged.verdict != Verdict::Ac && self.failed <= MAX_NAMED_FAILURES {
            let again =
                if self.is_from_patterns { case.to_flags() } else { shell_path(&case.input) };
            self.named_failures.push(again);
        }
        self.cases.push(Judged { detail: String::new(), ..judged });
    }

    pub fn finish(self, json: bool) -> Result<Status> {
        self.errors.iter().for_each(|error| console::error(error));
        let verdicts = self.cases.iter().map(|case| case.verdict).collect_vec();
        if json {
            console::print_json(&self)?;
        } else if !self.cases.is_empty() {
            let totals = verdict::totals(&verdicts, self.errors.len());
            console::print(&format!("\n{}{totals}\n", self.failures()))?;
        }
        Ok(Status::of(&verdicts, self.errors.len()))
    }

    fn failures(&self) -> String {
        let mut text = self.named_failures.iter().map(|it| format!("Failed: {it}\n")).join("");
        if self.failed > MAX_NAMED_FAILURES {
            text += &format!("… and {} more\n", self.failed - MAX_NAMED_FAILURES);
        }
        text
    }
}
