//! The verdicts of a run, for the console and as JSON.

use anyhow::Result;
use serde::Serialize;

use super::pairing::Case;
use crate::judging::{self, Status, Verdict};
use crate::terminal::{self, escape, shell_path};

const MAX_NAMED_FAILURES: usize = 5;

/// Why a case has no verdict.
pub enum NotJudged {
    /// Something is wrong with this case alone.
    ThisCase(anyhow::Error),
    /// The other cases would fare no better.
    AnyCase(anyhow::Error),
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
pub struct Results {
    pub cases: Vec<Judged>,
    pub passed: usize,
    pub failed: usize,
    /// What could not be judged, and why.
    pub errors: Vec<String>,
    /// A line for each of the first few failed cases, with the arguments that run it again.
    #[serde(skip)]
    pub failures: String,
}

impl Results {
    pub fn add(&mut self, case: &Case, judged: Judged, is_from_patterns: bool) {
        self.passed += usize::from(judged.verdict == Verdict::Ac);
        self.failed += usize::from(judged.verdict != Verdict::Ac);
        if judged.verdict != Verdict::Ac && self.failed <= MAX_NAMED_FAILURES {
            let (input, answer) = (shell_path(&case.input), shell_path(&case.answer));
            let flags = format!("--input {input} --answer {answer}");
            self.failures += &format!("Failed: {}\n", if is_from_patterns { flags } else { input });
        }
        self.cases.push(Judged { detail: String::new(), ..judged });
    }

    pub fn finish(mut self, json: bool) -> Result<Status> {
        self.errors.iter().for_each(|error| terminal::error(error));
        let verdicts: Vec<Verdict> = self.cases.iter().map(|case| case.verdict).collect();
        if self.failed > MAX_NAMED_FAILURES {
            self.failures += &format!("… and {} more\n", self.failed - MAX_NAMED_FAILURES);
        }
        if json {
            terminal::print_json(&self)?;
        } else if !self.cases.is_empty() {
            let totals = judging::totals(&verdicts, self.errors.len());
            terminal::print(&format!("\n{}{totals}\n", self.failures))?;
        }
        Ok(Status::of(&verdicts, self.errors.len()))
    }
}
