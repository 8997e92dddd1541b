//! Runs the program on one case, and gives the verdict.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use anyhow::anyhow;

use super::checker::Checker;
use super::compare::{Rule, first_difference, section};
use super::pairing::Case;
use super::report::{Judged, Judgement, NotJudged};
use crate::files::decode;
use crate::judging::{Verdict, run_command};
use crate::process::{Input, Job, Limits, Runner};
use crate::terminal::{self, escape_path};

pub struct Judge {
    pub command: Vec<OsString>,
    pub limits: Limits,
    pub rule: Rule,
    /// It decides in place of the rule.
    pub checker: Option<Checker>,
    /// Whether stderr is shown under AC too.
    pub always_shows_stderr: bool,
    pub has_ended_in_time: AtomicBool,
    /// It is locked during a second run, so that the next one knows the result.
    pub has_confirmed_tle: Mutex<bool>,
}

impl Judge {
    /// A busy machine can make any run slow, so a TLE gets a second run, alone. But a program that
    /// has never ended in time gets only one, or it would take twice as long to judge.
    pub fn run(&self, runner: &Runner, case: &Case) -> Judgement<Judged> {
        let mut first = self.run_once(runner, case)?;
        if first.verdict != Verdict::Tle {
            return Ok(first);
        }
        let mut has_confirmed =
            self.has_confirmed_tle.lock().unwrap_or_else(PoisonError::into_inner);
        if *has_confirmed && !self.has_ended_in_time.load(Relaxed) {
            first.detail += "    No case has ended in time yet, so this one had no second run.\n";
            return Ok(first);
        }
        let second = runner.alone(|| self.run_once(runner, case))?;
        *has_confirmed |= second.verdict == Verdict::Tle;
        Ok(Judged { slow_at_first: second.verdict != Verdict::Tle, ..second })
    }

    fn run_once(&self, runner: &Runner, case: &Case) -> Judgement<Judged> {
        let input = open(&case.input)?;
        open(&case.answer)?;
        let job = Job::new(&self.command, Input::File(case.input.clone().into()), self.limits);
        let outcome = run_command(runner, &job).map_err(NotJudged::AnyCase)?;
        let failure = Verdict::of_failure(&outcome.ending);
        self.has_ended_in_time.fetch_or(failure != Some(Verdict::Tle), Relaxed);
        let output = || runner.stdout(&outcome).map_err(|error| NotJudged::AnyCase(error.into()));
        let (fault, message) = match &self.checker {
            _ if failure.is_some() => (Some(section("stdout", output()?)), String::new()),
            Some(checker) => match checker.ask(runner, case, output()?)? {
                (true, message) => (None, message),
                (false, message) => (Some(section("stdout", output()?)), message),
            },
            None => (self.compare(case, output)?, String::new()),
        };
        let verdict = failure.unwrap_or(if fault.is_some() { Verdict::Wa } else { Verdict::Ac });
        let mut detail = failure.map_or(String::new(), |_| format!("    {}\n", outcome.ending));
        detail.extend(fault.map(|fault| section("input", decode(input)) + &fault));
        detail += &terminal::section("checker", &message, 5, 5);
        if verdict != Verdict::Ac || self.always_shows_stderr {
            detail += &terminal::section("stderr", &outcome.stderr, 5, 40);
        }
        let (time_ms, memory_kib) = (outcome.time.as_millis(), outcome.memory_kib);
        let name = case.name.clone();
        Ok(Judged { name, verdict, time_ms, memory_kib, message, slow_at_first: false, detail })
    }

    /// How the output is wrong, if it is. `output` reads it from its start.
    fn compare<R: Read>(
        &self,
        case: &Case,
        output: impl Fn() -> Judgement<R>,
    ) -> Judgement<Option<String>> {
        let difference_by = |rule| {
            first_difference(open(&case.answer)?, output()?, rule)
                .map_err(|error| cannot_read(&case.answer, error))
        };
        let Some(difference) = difference_by(self.rule)? else { return Ok(None) };
        let mut detail = difference.to_string();
        if difference.line > 1 {
            detail +=
                &(section("expected", decode(open(&case.answer)?)) + &section("got", output()?));
        }
        if difference_by(Rule::Tokens(None))?.is_none() {
            detail += "    Only white space or letter case differs, so --tokens would pass it.\n";
        }
        Ok(Some(detail))
    }
}

fn open(path: &Path) -> Judgement<File> {
    File::open(path).map_err(|error| cannot_read(path, error))
}

fn cannot_read(path: &Path, error: io::Error) -> NotJudged {
    NotJudged::ThisCase(anyhow!("cannot read {}: {error}", escape_path(path)))
}
