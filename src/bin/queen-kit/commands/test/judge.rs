//! Runs the program on one case, and gives the verdict.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytes;

use super::checker::{Checker, Opinion};
use super::difference::Difference;
use super::not_judged::NotJudged;
use super::pairing::Case;
use super::report::Judged;
use super::{lines, tokens};
use crate::console;
use crate::escape::escape_path;
use crate::process::{Company, Input, Job, Limits, Outcome, Runner};
use crate::user_command::run_command;
use crate::verdict::{Verdict, quote_stderr};

const SHOWN_INPUT_BYTES: usize = 600;

pub struct Judge {
    pub command: Vec<OsString>,
    pub limits: Limits,
    pub comparison: Comparison,
    /// Whether stderr is shown under AC too.
    pub always_shows_stderr: bool,
}

pub enum Comparison {
    Lines { exact: bool },
    Tokens { tolerance: Option<f64> },
    Checker(Checker),
}

/// What was made of the output of a program that ended well.
enum Compared {
    Same,
    Different(Difference),
    Checked(Opinion),
}

impl Judge {
    pub fn run(&self, runner: &Runner, case: &Case) -> Result<Judged, NotJudged> {
        self.judge(runner, case, Company::Shared)
    }

    /// The second run of a case that was over the time limit.
    pub fn run_alone(&self, runner: &Runner, case: &Case) -> Result<Judged, NotJudged> {
        let mut judged = self.judge(runner, case, Company::Alone)?;
        judged.slow_at_first = judged.verdict != Verdict::Tle;
        Ok(judged)
    }

    fn judge(&self, runner: &Runner, case: &Case, company: Company) -> Result<Judged, NotJudged> {
        let input = open(&case.input).map_err(NotJudged::ThisCase)?;
        let answer = open(&case.answer).map_err(NotJudged::ThisCase)?;
        let stdin = Input::File(case.input.clone().into());
        let job = Job { company, ..Job::new(&self.command, stdin, self.limits) };
        let outcome = run_command(runner, &job).map_err(NotJudged::AnyCase)?;
        let mut message = String::new();
        let (verdict, mut detail) = match Verdict::of_failure(&outcome.ending) {
            Some(verdict) => (verdict, format!("    {}\n", outcome.ending)),
            None => match self.compare(runner, case, answer, &outcome)? {
                Compared::Same => (Verdict::Ac, String::new()),
                Compared::Different(difference) => {
                    (Verdict::Wa, format!("{}{difference}", quote_input(input)))
                }
                Compared::Checked(opinion) => {
                    message = opinion.message;
                    if opinion.accepts {
                        (Verdict::Ac, String::new())
                    } else {
                        (Verdict::Wa, quote_input(input))
                    }
                }
            },
        };
        detail += &console::section("checker", &message, 5, 5);
        if verdict != Verdict::Ac || self.always_shows_stderr {
            detail += &quote_stderr(&outcome.stderr);
        }
        Ok(Judged {
            name: case.name.clone(),
            verdict,
            time_ms: outcome.time.as_millis(),
            memory_kib: outcome.memory_kib,
            message,
            slow_at_first: false,
            detail,
        })
    }

    fn compare(
        &self,
        runner: &Runner,
        case: &Case,
        answer: File,
        outcome: &Outcome,
    ) -> Result<Compared, NotJudged> {
        let output = runner.stdout(outcome).map_err(|error| NotJudged::AnyCase(error.into()))?;
        let difference = match &self.comparison {
            Comparison::Lines { exact } => lines::first_difference(answer, output, *exact),
            Comparison::Tokens { tolerance } => {
                tokens::first_difference(answer, output, *tolerance)
            }
            Comparison::Checker(checker) => {
                return checker.ask(runner, case, output).map(Compared::Checked);
            }
        };
        let difference =
            difference.with_context(|| format!("cannot read {}", escape_path(&case.answer)));
        Ok(difference.map_err(NotJudged::ThisCase)?.map_or(Compared::Same, Compared::Different))
    }
}

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", escape_path(path)))
}

/// The start of an input, or of as much of it as can be read.
fn quote_input(input: File) -> String {
    let mut start = Vec::new();
    let _ = DecodeReaderBytes::new(input).take(SHOWN_INPUT_BYTES as u64).read_to_end(&mut start);
    let mut text = String::from_utf8_lossy(&start).into_owned();
    if start.len() == SHOWN_INPUT_BYTES {
        // The last character may have been cut in two.
        text.pop();
        text.push('…');
    }
    format!("    input:\n{}", console::quote(&text, 8, 0))
}
