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
use super::difference::section;
use super::pairing::Case;
use super::report::{Judged, Judgement, NotJudged};
use crate::files::decode;
use crate::judging::{Verdict, run_command};
use crate::process::{Input, Job, Limits, Outcome, Runner};
use crate::terminal::{self, Kept, escape_path};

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

/// The verdict on one run, and why.
struct Assessment {
    verdict: Verdict,
    /// The indented lines that show how the output is wrong.
    evidence: String,
    checkers_message: String,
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
        if first.verdict != Verdict::Tle {
            return Ok(first);
        }

        let mut has_confirmed_tle =
            self.has_confirmed_tle.lock().unwrap_or_else(PoisonError::into_inner);
        if *has_confirmed_tle && !self.has_ended_in_time.load(Relaxed) {
            first.detail += "    No case has ended in time yet, so this one had no second run.\n";
            return Ok(first);
        }

        let mut second = runner.alone(|| self.run_once(runner, case))?;
        if second.verdict == Verdict::Tle {
            *has_confirmed_tle = true;
        } else {
            second.slow_at_first = true;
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

        let mut detail = String::new();
        let Assessment { verdict, evidence, checkers_message } = if let Some(verdict) = failure {
            detail += &format!("    {}\n", outcome.ending);
            let evidence = section("stdout", stdout(runner, &outcome)?);
            Assessment { verdict, evidence, checkers_message: String::new() }
        } else if let Some(checker) = &self.checker {
            ask(checker, runner, case, &outcome)?
        } else {
            self.compare(runner, case, answer, &outcome)?
        };

        if verdict != Verdict::Ac {
            detail += &section("input", decode(input));
            detail += &evidence;
        }
        detail += &terminal::section("checker", &checkers_message, Kept { head: 5, tail: 5 });
        if verdict != Verdict::Ac || self.always_shows_stderr {
            detail += &terminal::section("stderr", &outcome.stderr, Kept { head: 5, tail: 40 });
        }

        Ok(Judged {
            name: case.name.clone(),
            verdict,
            time_ms: outcome.time.as_millis(),
            memory_kib: outcome.memory_kib,
            message: checkers_message,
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
    ) -> Judgement<Assessment> {
        let difference_by = |answer: File, rule: Rule| {
            first_difference(answer, stdout(runner, outcome)?, rule)
                .map_err(|error| cannot_read(&case.answer, error))
        };

        let Some(difference) = difference_by(answer, self.rule)? else {
            let evidence = String::new();
            return Ok(Assessment {
                verdict: Verdict::Ac,
                evidence,
                checkers_message: String::new(),
            });
        };

        let mut evidence = difference.to_string();
        if difference.line > 1 {
            evidence += &section("expected", decode(open(&case.answer)?));
            evidence += &section("got", stdout(runner, outcome)?);
        }
        if difference_by(open(&case.answer)?, Rule::Tokens(None))?.is_none() {
            evidence += "    Only white space or letter case differs, so --tokens would pass it.\n";
        }
        Ok(Assessment { verdict: Verdict::Wa, evidence, checkers_message: String::new() })
    }
}

fn ask(
    checker: &Checker,
    runner: &Runner,
    case: &Case,
    outcome: &Outcome,
) -> Judgement<Assessment> {
    let ruling = checker.ask(runner, case, stdout(runner, outcome)?)?;
    Ok(Assessment {
        verdict: if ruling.is_right { Verdict::Ac } else { Verdict::Wa },
        evidence: section("stdout", stdout(runner, outcome)?),
        checkers_message: ruling.message,
    })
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
