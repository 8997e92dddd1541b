//! The verdicts of a run, for the console and as JSON.

use std::io;

use anyhow::{Error, Result, anyhow};
use serde::Serialize;

use super::compare::Rule;
use super::judged::{CaseFault, Evidence, Judged, Record};
use super::pairing::Case;
use crate::judging::{self, Status, Verdict};
use crate::terminal::{self, Kept, escape, escape_path, section, shell_path};

const MAX_NAMED_FAILURES: usize = 5;

/// How many lines are shown of a case's texts.
const START: Kept = Kept { head: 8, tail: 0 };
const MESSAGE: Kept = Kept { head: 5, tail: 5 };
const STDERR: Kept = Kept { head: 5, tail: 40 };

const TRY_TOKENS: &str =
    "    Only white space or letter case differs, so --tokens would pass it.\n";
const TRY_TOLERANCE: &str =
    "    Only decimal numbers differ, and by little. --tolerance allows an error.\n";

/// The verdict, and the indented lines under it.
fn describe(Judged { record, evidence, stderr, had_no_second_run }: &Judged) -> String {
    let verdict = record.verdict.painted();
    let mebibytes = record.memory_kib as f64 / 1024.0;
    let name = escape(&record.name);
    let mut text = format!("{verdict} {:5} ms {mebibytes:6.1} MiB  {name}\n", record.time_ms);

    if record.slow_at_first {
        text += "    the first run was too slow, but this second run, alone, ended in time\n";
    }
    if let Some(evidence) = evidence {
        text += &describe_failure(evidence);
    }
    text += &section("checker", &record.message, MESSAGE);
    text += &section("stderr", stderr, STDERR);

    if *had_no_second_run {
        text += "    No case has ended in time yet, so this one had no second run.\n";
    }
    text
}

/// For a case that was right alone, after the `first` run beside others had failed.
pub fn passed_only_alone(case: &Case, first: &Judged) -> Error {
    let failure = first.evidence.as_ref().map(describe_failure).unwrap_or_default();
    anyhow!(
        "{}: it failed beside other cases, but passed alone, so it has no verdict.\n{failure}{}{}\
         The cases may disturb each other, as with a scratch file, and then -j 1 helps. \
         Or else the program depends on chance.",
        escape_path(&case.input),
        section("checker", &first.record.message, MESSAGE),
        section("stderr", &first.stderr, STDERR),
    )
}

fn describe_failure(Evidence { input, fault }: &Evidence) -> String {
    let input = section("input", input, START);

    match fault {
        CaseFault::Ended { ending, stdout, .. } => {
            format!("    {ending}\n{input}{}", section("stdout", stdout, START))
        }
        CaseFault::Rejected { stdout } => input + &section("stdout", stdout, START),
        CaseFault::Differs { difference, answer, stdout, passes_by } => {
            let mut text = format!("{input}{difference}");
            if difference.line > 1 {
                text += &section("expected", answer, START);
                text += &section("got", stdout, START);
            }
            match passes_by {
                Some(Rule::CloseDecimals) => text += TRY_TOLERANCE,
                Some(_) => text += TRY_TOKENS,
                None => {}
            }
            text
        }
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
    cases: Vec<Record>,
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
            terminal::print(&describe(&judged))?;
        }

        self.not_judged -= 1;
        if judged.record.verdict == Verdict::Ac {
            self.passed += 1;
        } else {
            self.failed += 1;
            if self.failed <= MAX_NAMED_FAILURES {
                self.repeats.push(self.arguments_for(case));
            }
        }

        self.cases.push(judged.record);
        Ok(())
    }

    pub fn add_error(&mut self, error: &Error) {
        self.errors.push(format!("{error:#}"));
    }

    pub fn finish(self) -> Result<Status> {
        for error in &self.errors {
            terminal::note(error);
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
