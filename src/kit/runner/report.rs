//! The verdicts of a run, for the console and as JSON.

use std::io;

use anyhow::{Error, Result};
use serde::Serialize;

use super::pairing::Case;
use crate::judging::{self, Status, Verdict};
use crate::terminal::{self, escape, shell_path};

const MAX_NAMED_FAILURES: usize = 5;

/// Why a case has no verdict.
pub enum NotJudged {
    /// Something is wrong with this case alone.
    ThisCase(Error),
    /// The other cases would fare no better.
    AnyCase(Error),
}

pub type Judgement<T> = Result<T, NotJudged>;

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
    fn to_text(&self) -> String {
        let verdict = self.verdict.painted();
        let mebibytes = self.memory_kib as f64 / 1024.0;
        let name = escape(&self.name);

        let mut text = format!("{verdict} {:5} ms {mebibytes:6.1} MiB  {name}\n", self.time_ms);
        if self.slow_at_first {
            text += "    the first run was too slow, but this second run, alone, ended in time\n";
        }
        text + &self.detail
    }
}

/// How a run is printed. The text ends with the arguments that run each failed case again.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Json,
    TextWithPaths,
    TextWithFlags,
}

#[derive(Serialize)]
pub struct Results {
    cases: Vec<Judged>,
    passed: usize,
    failed: usize,
    /// What could not be judged, and why.
    errors: Vec<String>,
    #[serde(skip)]
    style: Style,
    /// The cases without a verdict so far, and the things that were refused before the run.
    #[serde(skip)]
    not_judged: usize,
    /// For each of the first few failed cases, the arguments that run it again.
    #[serde(skip)]
    repeats: Vec<String>,
}

impl Results {
    /// `total` counts the cases, and what the `errors` have refused.
    pub fn new(style: Style, total: usize, errors: Vec<String>) -> Self {
        Self {
            cases: Vec::with_capacity(total),
            passed: 0,
            failed: 0,
            not_judged: total,
            errors,
            style,
            repeats: Vec::new(),
        }
    }

    /// Prints the verdict at once, unless the style is JSON.
    pub fn add(&mut self, case: &Case, judged: Judged) -> io::Result<()> {
        if self.style != Style::Json {
            terminal::print(&judged.to_text())?;
        }

        self.not_judged -= 1;
        if judged.verdict == Verdict::Ac {
            self.passed += 1;
        } else {
            self.failed += 1;
            if self.failed <= MAX_NAMED_FAILURES {
                self.repeats.push(self.arguments_for(case));
            }
        }

        self.cases.push(Judged { detail: String::new(), ..judged });
        Ok(())
    }

    pub fn add_error(&mut self, error: &Error) {
        self.errors.push(format!("{error:#}"));
    }

    pub fn finish(self) -> Result<Status> {
        for error in &self.errors {
            terminal::error(error);
        }

        let verdicts: Vec<Verdict> = self.cases.iter().map(|case| case.verdict).collect();
        if self.style == Style::Json {
            terminal::print_json(&self)?;
        } else if !verdicts.is_empty() {
            let totals = judging::totals(&verdicts, self.not_judged);
            terminal::print(&format!("\n{}{totals}\n", self.list_failures()))?;
        }
        Ok(Status::of(&verdicts, self.errors.len()))
    }

    fn arguments_for(&self, case: &Case) -> String {
        let input = shell_path(&case.input);
        if self.style == Style::TextWithFlags {
            return format!("--input {input} --answer {}", shell_path(&case.answer));
        }
        input
    }

    fn list_failures(&self) -> String {
        let mut text: String = self.repeats.iter().map(|it| format!("Failed: {it}\n")).collect();
        if self.failed > MAX_NAMED_FAILURES {
            text += &format!("… and {} more\n", self.failed - MAX_NAMED_FAILURES);
        }
        text
    }
}
