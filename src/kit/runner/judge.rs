//! Runs the program on one case, and gives the verdict.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use super::checker::{Checker, Opinion};
use super::not_judged::NotJudged;
use super::pairing::Case;
use super::report::Judged;
use super::{detail, lines, tokens};
use crate::files::text::decode;
use crate::judging::user_command::run_command;
use crate::judging::verdict::{Verdict, quote_stderr};
use crate::process::{Input, Job, Limits, Runner};
use crate::terminal::console;
use crate::terminal::escape::escape_path;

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
#[derive(Default)]
struct Compared {
    is_right: bool,
    /// What the checker said.
    message: String,
    /// For a wrong output, how it is wrong.
    detail: String,
}

impl Judge {
    pub fn run(&self, runner: &Runner, case: &Case) -> Result<Judged, NotJudged> {
        let input = open(&case.input).map_err(NotJudged::ThisCase)?;
        open(&case.answer).map_err(NotJudged::ThisCase)?;
        let stdin = Input::File(case.input.clone().into());
        let job = Job::new(&self.command, stdin, self.limits);
        let outcome = run_command(runner, &job).map_err(NotJudged::AnyCase)?;
        let output = || runner.stdout(&outcome).map_err(|error| NotJudged::AnyCase(error.into()));
        let quote_input = || detail::section("input", decode(input));
        let (verdict, mut detail, message) = match Verdict::of_failure(&outcome.ending) {
            Some(verdict) => {
                let printed = detail::section("stdout", output()?);
                (
                    verdict,
                    format!("    {}\n{}{printed}", outcome.ending, quote_input()),
                    String::new(),
                )
            }
            None => match self.compare(runner, case, output)? {
                Compared { is_right: true, message, .. } => (Verdict::Ac, String::new(), message),
                Compared { message, detail, .. } => (Verdict::Wa, quote_input() + &detail, message),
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

    /// `output` reads the program's output from its start.
    fn compare<R: Read>(
        &self,
        runner: &Runner,
        case: &Case,
        output: impl Fn() -> Result<R, NotJudged>,
    ) -> Result<Compared, NotJudged> {
        let answer = || open(&case.answer).map_err(NotJudged::ThisCase);
        let difference = match &self.comparison {
            Comparison::Lines { exact } => lines::first_difference(answer()?, output()?, *exact),
            Comparison::Tokens { tolerance } => {
                tokens::first_difference(answer()?, output()?, *tolerance)
            }
            Comparison::Checker(checker) => {
                let Opinion { accepts, message } = checker.ask(runner, case, output()?)?;
                let detail = detail::section("stdout", output()?);
                return Ok(Compared { is_right: accepts, message, detail });
            }
        };
        let difference =
            difference.with_context(|| format!("cannot read {}", escape_path(&case.answer)));
        let Some(difference) = difference.map_err(NotJudged::ThisCase)? else {
            return Ok(Compared { is_right: true, ..Compared::default() });
        };
        let mut detail = difference.to_string();
        detail += &detail::both_whole(decode(answer()?), output()?, &difference);
        if matches!(self.comparison, Comparison::Lines { .. })
            && matches!(tokens::first_difference(answer()?, output()?, None), Ok(None))
        {
            detail += "    Only white space or letter case differs, so --tokens would pass it.\n";
        }
        Ok(Compared { detail, ..Compared::default() })
    }
}

fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", escape_path(path)))
}
