//! Asks a testlib-style checker whether an output is right, and sees that the checker works.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Path};

use anyhow::{Context, Error, Result, anyhow, ensure};
use itertools::Itertools;

use super::compare::{Rule, first_difference};
use super::pairing::Case;
use super::report::{Judgement, NotJudged};
use crate::judging::run_with_hint;
use crate::process::{Ending, Input, Job, Limits, Outcome, Output, Runner, scratch};
use crate::terminal::{escape_path, quote};

const LIMITS: Limits =
    Limits { seconds: 10.0, memory_mib: 2048.0, output_mib: 1.0, stack_mib: 256 };
const MAX_MESSAGE_CHARACTERS: usize = 2000;
const HINT: &str = "Give the path of a program, or a command in quotes: \"python3 check.py\"";

pub struct Checker {
    command: Vec<OsString>,
    is_trusted: bool,
}

impl Checker {
    /// From the path of a program, or a command as it is typed in a shell.
    pub fn new(given: OsString, is_trusted: bool) -> Result<Self> {
        let is_file = |text: &str| {
            ["", EXE_SUFFIX].iter().any(|end| Path::new(&format!("{text}{end}")).is_file())
        };
        let Some(text) = given.to_str().filter(|text| !is_file(text)) else {
            return Ok(Self { command: vec![given], is_trusted });
        };
        // On Windows a backslash is part of a path, and escapes nothing.
        let text = if cfg!(windows) { &text.replace('\\', r"\\") } else { text };
        let words = shell_words::split(text).context("--checker")?;
        ensure!(!words.is_empty(), "--checker needs a program");
        Ok(Self { command: words.into_iter().map(OsString::from).collect(), is_trusted })
    }

    /// A checker that accepts an empty output, where the answer is not blank, checks nothing.
    pub fn try_empty_output(&self, runner: &Runner, cases: &[Case]) -> Result<()> {
        let has_answer = |case: &&Case| {
            let against_nothing = |file| first_difference(file, io::empty(), Rule::Lines);
            File::open(&case.answer).and_then(against_nothing).is_ok_and(|found| found.is_some())
        };
        if let Some(case) = cases.iter().filter(|_| !self.is_trusted).find(has_answer) {
            let reply = self.run(runner, case, io::empty())?;
            let fault = "accepts an empty output. It must exit with 1 or 2 to reject. \
                         If an empty output is right, pass --trust-checker";
            ensure!(accepts(&reply) != Some(true), failure(case, fault, &reply));
        }
        Ok(())
    }

    /// Whether it accepts the output, and what it said.
    pub fn ask(&self, runner: &Runner, case: &Case, text: impl Read) -> Judgement<(bool, String)> {
        let reply = self.run(runner, case, text).map_err(NotJudged::AnyCase)?;
        let Some(is_right) = accepts(&reply) else {
            // To wait for the time limit on every case would help nobody.
            let is_slow = matches!(reply.ending, Ending::OverTime(_));
            let reach = if is_slow { NotJudged::AnyCase } else { NotJudged::ThisCase };
            return Err(reach(failure(case, "failed to accept or reject the output", &reply)));
        };
        if !is_right && !self.is_trusted {
            self.try_answer_file(runner, case).map_err(NotJudged::AnyCase)?;
        }
        Ok((is_right, reply.stderr.trim().chars().take(MAX_MESSAGE_CHARACTERS).collect()))
    }

    /// A checker that is broken rejects the answer too.
    fn try_answer_file(&self, runner: &Runner, case: &Case) -> Result<()> {
        let reply = self.run(runner, case, File::open(&case.answer)?)?;
        let fault = "does not accept the answer file, so it may be broken. \
                     If that file is only a hint, pass --trust-checker";
        ensure!(accepts(&reply) == Some(true), failure(case, fault, &reply));
        Ok(())
    }

    fn run(&self, runner: &Runner, case: &Case, mut output: impl Read) -> Result<Outcome> {
        let folder = scratch::new_folder()?;
        let copy = folder.path().join("output");
        File::create(&copy)
            .and_then(|mut file| io::copy(&mut output, &mut file))
            .with_context(scratch::cannot_write)?;
        // An absolute path cannot pass for an option.
        let files = [path::absolute(&case.input)?, copy, path::absolute(&case.answer)?];
        let command = self.command.iter().cloned().chain(files.map(OsString::from)).collect_vec();
        let job = Job { output: Output::Abridged, ..Job::new(&command, Input::Nothing, LIMITS) };
        let reply = run_with_hint(runner, &job, |_| Some(HINT.into())).context("the checker")?;
        Ok(Outcome { stderr: [&*reply.stderr, &reply.stdout].concat(), ..reply })
    }
}

/// None if the checker failed, or gave a score: testlib's exit code is then that score.
fn accepts(reply: &Outcome) -> Option<bool> {
    match reply.ending {
        _ if reply.stderr.lines().any(|line| line.starts_with("partially correct")) => None,
        Ending::Exit(code @ 0..=2) => Some(code == 0),
        _ => None,
    }
}

fn failure(case: &Case, fault: &str, reply: &Outcome) -> Error {
    let (input, said) = (escape_path(&case.input), quote(&reply.stderr, 5, 5));
    anyhow!("{input}: the checker {fault} ({})\n{said}", reply.ending)
}
