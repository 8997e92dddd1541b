//! Runs the program on one case, and gives the verdict.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow, bail};

use super::checker::Checker;
use super::compare::{Rule, first_difference};
use super::difference::start_of;
use super::judged::{CaseFault, Evidence, Judged, Judgement, NotJudged, Record};
use super::pairing::Case;
use crate::files::decode;
use crate::judging::{Verdict, run_command};
use crate::process::{Input, Job, Limits, Outcome, Runner};
use crate::terminal::escape_path;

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
    pub fn run(&self, runner: &Runner, case: &Case) -> Judgement<Judged> {
        let judgement = self.run_until_sure(runner, case);
        ensure_unchanged(case).map_err(NotJudged::AnyCase)?;
        judgement
    }

    /// A busy machine can make any run slow, so a TLE gets a second run, alone. But a program that
    /// has never ended in time gets only one, or it would take twice as long to judge.
    fn run_until_sure(&self, runner: &Runner, case: &Case) -> Judgement<Judged> {
        let mut first = self.run_once(runner, case)?;
        if first.record.verdict != Verdict::Tle {
            return Ok(first);
        }

        let mut has_confirmed_tle =
            self.has_confirmed_tle.lock().unwrap_or_else(PoisonError::into_inner);
        if *has_confirmed_tle && !self.has_ended_in_time.load(Relaxed) {
            first.had_no_second_run = true;
            return Ok(first);
        }

        let mut second = runner.alone(|| self.run_once(runner, case))?;
        if second.record.verdict == Verdict::Tle {
            *has_confirmed_tle = true;
        } else {
            second.record.slow_at_first = true;
        }
        Ok(second)
    }

    fn run_once(&self, runner: &Runner, case: &Case) -> Judgement<Judged> {
        // A case that cannot be read is not run.
        let input = open(&case.input)?;
        let answer = open(&case.answer)?;

        let job = Job::new(&self.command, Input::File(case.input.clone().into()), self.limits);
        let outcome = run_command(runner, &job).map_err(NotJudged::AnyCase)?;
        let failure = Verdict::of_failure(&outcome.ending);
        if failure != Some(Verdict::Tle) {
            self.has_ended_in_time.store(true, Relaxed);
        }

        let mut message = String::new();
        let fault = if let Some(verdict) = failure {
            let stdout = start_of(stdout(runner, &outcome)?);
            Some(CaseFault::Ended { verdict, ending: outcome.ending.clone(), stdout })
        } else if let Some(checker) = &self.checker {
            let ruling = checker.ask(runner, case, stdout(runner, &outcome)?)?;
            message = ruling.message;
            let stdout = start_of(stdout(runner, &outcome)?);
            if ruling.is_right { None } else { Some(CaseFault::Rejected { stdout }) }
        } else {
            self.compare(runner, case, answer, &outcome)?
        };

        let shows_stderr = fault.is_some() || self.always_shows_stderr;
        let record = Record {
            name: case.name.clone(),
            verdict: fault.as_ref().map_or(Verdict::Ac, CaseFault::verdict),
            time_ms: outcome.time.as_millis(),
            memory_kib: outcome.memory_kib,
            message,
            slow_at_first: false,
        };
        Ok(Judged {
            record,
            evidence: fault.map(|fault| Evidence { input: start_of(decode(input)), fault }),
            stderr: if shows_stderr { outcome.stderr } else { String::new() },
            had_no_second_run: false,
        })
    }

    fn compare(
        &self,
        runner: &Runner,
        case: &Case,
        answer: File,
        outcome: &Outcome,
    ) -> Judgement<Option<CaseFault>> {
        let difference_by = |answer: File, rule: Rule| {
            first_difference(answer, stdout(runner, outcome)?, rule)
                .map_err(|error| cannot_read(&case.answer, error))
        };
        let Some(difference) = difference_by(answer, self.rule)? else { return Ok(None) };

        // A user who has given a tolerance needs no advice on it.
        let has_tolerance = matches!(self.rule, Rule::Tokens(Some(_)));
        let mut passes_by = None;
        for rule in [Rule::Tokens(None), Rule::CloseDecimals] {
            if !has_tolerance && difference_by(open(&case.answer)?, rule)?.is_none() {
                passes_by = Some(rule);
                break;
            }
        }

        Ok(Some(CaseFault::Differs {
            difference,
            answer: start_of(decode(open(&case.answer)?)),
            stdout: start_of(stdout(runner, outcome)?),
            passes_by,
        }))
    }
}

/// A program that writes to the answer file would be compared with its own output.
pub fn ensure_unchanged(case: &Case) -> Result<()> {
    if let Some(file) = case.changed_file() {
        bail!(
            "{} changed during the run, so it may no longer be your testcase. \
             The program must use stdin and stdout, and not the testcase's files",
            escape_path(file)
        );
    }
    Ok(())
}

/// What the program printed, from its start.
fn stdout<'a>(runner: &'a Runner, outcome: &Outcome) -> Judgement<impl Read + use<'a>> {
    runner.stdout(outcome).map_err(|error| NotJudged::AnyCase(error.into()))
}

fn open(path: &Path) -> Judgement<File> {
    File::open(path).map_err(|error| cannot_read(path, error))
}

fn cannot_read(path: &Path, error: io::Error) -> NotJudged {
    NotJudged::ThisCase(anyhow!("cannot read {}: {error}", escape_path(path)))
}
