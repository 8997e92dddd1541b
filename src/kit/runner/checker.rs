//! Asks a testlib-style checker whether an output is right, and sees that the checker works.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path};

use anyhow::{Context, Error, Result, anyhow, ensure};

use super::judged::{Judgement, NotJudged};
use super::pairing::Case;
use super::spoil::{self, Change};
use crate::files::decode;
use crate::judging::run_with_hint;
use crate::process::{Ending, Input, Job, Limits, Output, Runner, scratch};
use crate::terminal::{Kept, escape_path, quote};

const LIMITS: Limits =
    Limits { seconds: 10.0, memory_mib: 2048.0, output_mib: Some(1.0), stack_mib: 256 };
const MAX_MESSAGE_CHARACTERS: usize = 2000;
const HINT: &str = "Give the path of a program, or a command in quotes: \"python3 check.py\"";

pub struct Checker {
    command: Vec<OsString>,
    is_trusted: bool,
}

/// What the checker makes of an output.
pub struct Ruling {
    pub is_right: bool,
    pub message: String,
}

impl Checker {
    /// From the path of a program, or a command as it is typed in a shell.
    pub fn new(given: &OsStr, is_trusted: bool) -> Result<Self> {
        let command = match given.to_str() {
            Some(text) if !is_program(text) => split_command(text)?,
            _ => vec![given.into()],
        };
        Ok(Self { command, is_trusted })
    }

    /// A checker that only prints its verdict passes everything. So it is given outputs that are
    /// wrong, for the first case whose answer is not blank.
    pub fn try_wrong_outputs(&self, runner: &Runner, cases: &[Case]) -> Result<()> {
        if self.is_trusted {
            return Ok(());
        }
        let Some((case, changes)) = cases.iter().find_map(with_changes) else { return Ok(()) };

        let reply = self.run(runner, case, io::empty())?;
        let fault = "accepts an empty output. It must exit with 1 or 2 to reject. \
                     If an empty output is right, pass --trust-checker";
        ensure!(reply.accepts() != Some(true), reply.to_error(case, fault));

        let mut last_reply = reply;
        for change in changes {
            last_reply = self.run(runner, case, change.apply(|| open_answer(case))?)?;
            if last_reply.accepts() != Some(true) {
                return Ok(());
            }
        }
        let fault = "accepts the answer with its first or last word changed. It must exit with 1 \
                     or 2 to reject. If such an output is right, pass --trust-checker";
        Err(last_reply.to_error(case, fault))
    }

    pub fn ask(&self, runner: &Runner, case: &Case, output: impl Read) -> Judgement<Ruling> {
        let reply = self.run(runner, case, output).map_err(NotJudged::AnyCase)?;
        let Some(is_right) = reply.accepts() else {
            let error = reply.to_error(case, "failed to accept or reject the output");
            return Err(match reply.ending {
                // To wait for the time limit on every case would help nobody.
                Ending::OverTime(_) => NotJudged::AnyCase(error),
                _ => NotJudged::ThisCase(error),
            });
        };

        if !is_right && !self.is_trusted {
            self.try_answer_file(runner, case).map_err(NotJudged::AnyCase)?;
        }

        let message = reply.printed.trim().chars().take(MAX_MESSAGE_CHARACTERS).collect();
        Ok(Ruling { is_right, message })
    }

    /// A checker that is broken rejects the answer too.
    fn try_answer_file(&self, runner: &Runner, case: &Case) -> Result<()> {
        let reply = self.run(runner, case, File::open(&case.answer)?)?;
        let fault = "does not accept the answer file, so it may be broken. \
                     If that file is only a hint, pass --trust-checker";
        ensure!(reply.accepts() == Some(true), reply.to_error(case, fault));
        Ok(())
    }

    fn run(&self, runner: &Runner, case: &Case, mut output: impl Read) -> Result<Reply> {
        let folder = scratch::new_folder()?;
        let copy = folder.path().join("output");
        File::create(&copy)
            .and_then(|mut file| io::copy(&mut output, &mut file))
            .with_context(scratch::cannot_write)?;

        // An absolute path cannot pass for an option.
        let files = [path::absolute(&case.input)?, copy, path::absolute(&case.answer)?];
        let mut job = Job::new(&self.command, Input::Nothing, LIMITS);
        job.command.extend(files.map(OsString::from));
        job.output = Output::Abridged;

        let outcome = run_with_hint(runner, &job, |_| Some(HINT.into())).context("the checker")?;
        Ok(Reply { ending: outcome.ending, printed: outcome.stderr + &outcome.stdout })
    }
}

fn is_program(text: &str) -> bool {
    Path::new(text).is_file() || Path::new(&format!("{text}{EXE_SUFFIX}")).is_file()
}

fn split_command(text: &str) -> Result<Vec<OsString>> {
    // On Windows a backslash is part of a path, and escapes nothing.
    let text = if cfg!(windows) { &text.replace('\\', r"\\") } else { text };
    let words = shell_words::split(text).context("--checker")?;

    ensure!(!words.is_empty(), "--checker needs a program");
    Ok(words.into_iter().map(OsString::from).collect())
}

/// None if the answer is blank, or cannot be read.
fn with_changes(case: &Case) -> Option<(&Case, Vec<Change>)> {
    let changes = open_answer(case).and_then(spoil::changes_to).ok()?;
    if changes.is_empty() { None } else { Some((case, changes)) }
}

fn open_answer(case: &Case) -> io::Result<impl Read> {
    File::open(&case.answer).map(decode)
}

/// One run of the checker.
struct Reply {
    ending: Ending,
    /// Its stderr, and then its stdout.
    printed: String,
}

impl Reply {
    /// None if the checker failed, or gave a score: testlib's exit code is then that score.
    fn accepts(&self) -> Option<bool> {
        if self.printed.lines().any(|line| line.starts_with("partially correct")) {
            return None;
        }

        match self.ending {
            Ending::Exit(0) => Some(true),
            Ending::Exit(1 | 2) => Some(false),
            _ => None,
        }
    }

    fn to_error(&self, case: &Case, fault: &str) -> Error {
        let input = escape_path(&case.input);
        let said = quote(&self.printed, Kept { head: 5, tail: 5 });
        anyhow!("{input}: the checker {fault} ({})\n{said}", self.ending)
    }
}
