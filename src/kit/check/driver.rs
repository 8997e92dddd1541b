//! Runs a built solution on some positions. `languages` describes the files that this uses.

use std::io::Read;

use anyhow::{Result, bail};
use capture_the_queen::position::Position;
use itertools::Itertools;

use super::live;
use super::run::{Failure, Run, expected};
use crate::judging::Verdict;
use crate::languages::Program;
use crate::languages::messages::{Tag, line_in};
use crate::process::{Limits, Output};
use crate::terminal::excerpt;
use crate::toolchain::{BuildFolder, CompileError};

/// Enough for Python's deep recursion, and little enough that an endless one is RE, not MLE.
const STACK_MIB: u64 = 256;
/// The words that the stack is filled with in turn, to see whether an answer depends on them.
const FILLS: [i32; 4] = [0, 1, 2, -1];
const REPEATS: usize = 16;
/// How the runtimes say that the system has refused something.
const REFUSALS: [&str; 5] =
    ["ermission denied", "not permitted", "EACCES", "EPERM", "AccessDenied"];
const CONFINED: &str = "The kit lets a solution write only in its own scratch folder, and keeps it from \
    the network and from other processes. --unconfined lifts that.";

pub struct Driver<'a> {
    pub folder: &'a BuildFolder<'a>,
    pub program: Program,
    pub source: &'a str,
    pub limits: Limits,
}

impl Driver<'_> {
    /// Only a run of one position keeps what the solution prints. If the driver finds that the
    /// file does not compile, the error is a `CompileError`.
    pub fn run(&self, positions: &[Position], seconds: f64, total: f64) -> Result<Run> {
        let mut run = self.run_with_fill(positions, seconds, total, None)?;

        if let &[position] = positions
            && self.program.fills_stack
            && matches!(run.verdict(), None | Some(Verdict::Re))
            && !run.never_loaded
            && !run.is_right(&[expected(position)])
        {
            run.reads_unset_local = self.depends_on_fill(position, &run)?;
        }
        Ok(run)
    }

    /// Whether the position fares otherwise than in `alone` when the stack holds another word.
    /// Each word gets many calls that must agree, so that chance cannot pass for an unset local.
    fn depends_on_fill(&self, position: Position, alone: &Run) -> Result<bool> {
        let is_steady = |run: &Run| match run.verdict() {
            None => run.answers.iter().all_equal(),
            Some(verdict) => verdict == Verdict::Re && run.answers.is_empty(),
        };
        let repeat =
            |fill| self.run_with_fill(&[position; REPEATS], self.limits.seconds, f64::MAX, fill);

        for fill in FILLS {
            let other = repeat(Some(fill))?;
            if is_steady(&other) && other.text.lines().next() != alone.text.lines().next() {
                let same = repeat(None)?;
                return Ok(
                    is_steady(&same) && same.text.lines().next() == alone.text.lines().next()
                );
            }
        }
        Ok(false)
    }

    fn run_with_fill(
        &self,
        positions: &[Position],
        seconds: f64,
        total: f64,
        fill: Option<i32>,
    ) -> Result<Run> {
        let folder = self.folder;
        let numbers = positions.iter().flat_map(|position| position.numbers().map(|n| n as u8));
        let mut job = self.program.job(folder, &Vec::from_iter(numbers), total)?;
        job.limits = Limits { seconds, output_mib: None, stack_mib: STACK_MIB, ..self.limits };
        (job.output, job.can_pause) = (Output::StderrOnly, true);
        if positions.len() == 1 {
            (job.output, job.can_pause) = (Output::Abridged, false);
            job.set("QUEEN_TRACE_SECONDS", (seconds / 4.0).clamp(0.01, 60.0).to_string());
            job.set("PYTHONUNBUFFERED", "1");
        }
        if let Some(fill) = fill {
            job.set("QUEEN_FILL", fill.to_string());
        }
        let outcome = live::follow(folder.runner, positions, 1, || folder.runner.run(&job))?;
        self.ensure_compiled()?;

        let mut answers = folder.runner.stdout(&outcome)?;
        let never_loaded = answers.read(&mut [0])? == 0;
        let mut run = Run { never_loaded, ..Run::new(&outcome, answers, positions.len())? };
        if run.failure.is_none() && (never_loaded || run.lines < positions.len()) {
            let cause = "it exited instead of returning".into();
            run.failure = Some(Failure { verdict: Verdict::Re, cause });
        }
        let after_loading =
            |text: &str| text.split_once('\x1e').map_or(text, |pair| pair.1).to_owned();
        let mut stderr = after_loading(&outcome.stderr);
        if run.failure.is_some() {
            folder.ensure_room(1)?;
            stderr = (self.program.tidy_stderr)(&stderr, folder, self.source);
        }
        let is_refused = REFUSALS.iter().any(|words| stderr.contains(words));
        run.hints.extend((folder.is_confined && is_refused).then(|| CONFINED.into()));
        run.hints.extend(self.running_line().filter(|_| run.is_slow()));
        let (line, stderr) = (line_in(&stderr), folder.with_users_name(&stderr));
        Ok(Run { stdout: after_loading(&outcome.stdout), stderr, line, ..run })
    }

    /// What the driver said in the last run, a line each.
    pub fn told(&self, tag: Tag) -> Vec<String> {
        let (messages, start) = (self.folder.read("messages"), format!("{tag:?} "));
        messages.lines().filter_map(|line| line.strip_prefix(&start)).map(String::from).collect()
    }

    fn ensure_compiled(&self) -> Result<()> {
        let text = |tag| Some(self.told(tag).join("\n")).filter(|text| !text.is_empty());
        match [Tag::NotJudged, Tag::Error, Tag::WrongSignature].map(text) {
            [Some(reason), ..] => bail!(self.folder.with_users_name(&reason)),
            [_, Some(error), _] => bail!(CompileError::Code(error)),
            [.., Some(cause)] => bail!(CompileError::WrongSignature(cause)),
            _ => Ok(()),
        }
    }

    fn running_line(&self) -> Option<String> {
        // While Python is stuck in C, only its faulthandler can write, and that knows no tags.
        let (messages, places) = (self.folder.read("messages"), self.told(Tag::Running));
        let dump = messages.rsplit_once("Timeout (").map(|(_, dump)| dump);
        let latest_first = dump.into_iter().chain(places.iter().rev().map(String::as_str));
        // Kotlin numbers the lines of an inlined function on from the end of the file.
        latest_first.filter_map(line_in).find_map(|line| {
            let code = self.source.lines().nth(line.checked_sub(1)?)?;
            Some(format!("It was still running at line {line}: {}", excerpt(code.trim())))
        })
    }
}
