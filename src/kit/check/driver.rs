//! Runs a built solution on some positions. `languages` describes the files that this uses.

use std::fs;
use std::ops::Range;

use anyhow::{Result, bail};
use capture_the_queen::position::Position;

use super::positions::POSITIONS;
use super::{Failure, Finding, Prints, Report, Run};
use crate::files::without_jvm_notice;
use crate::judging::Verdict;
use crate::languages::compile_error::CompileError;
use crate::languages::language::Program;
use crate::languages::message::{self, Tag};
use crate::languages::stderr::Stderr;
use crate::process::{Clock, Ending, Input, Limits, Outcome, Output};
use crate::progress;
use crate::terminal::escape_path;
use crate::toolchain::BuildFolder;

/// A write for each answer would take longer than most solutions do.
pub const ANSWERS_PER_WRITE: usize = 256;
/// Enough for Python's deep recursion, and little enough that an endless one is RE, not MLE.
const STACK_MIB: u64 = 256;
/// Seconds in which any of the runtimes usually starts.
const TIME_TO_START: f64 = 0.25;

pub struct Driver<'a> {
    pub folder: &'a BuildFolder<'a>,
    pub program: Program,
    pub source: &'a str,
    pub limits: Limits,
}

impl Driver<'_> {
    /// Runs it on these of `POSITIONS`, with stdout thrown away. From the index `exact_from` on,
    /// each answer is written at once, so that a failure there has an exact position.
    pub fn run(&self, indices: Range<usize>, exact_from: usize) -> Result<Run> {
        let writes_after = |offset: usize| {
            indices.start + offset + 1 >= exact_from
                || (offset + 1).is_multiple_of(ANSWERS_PER_WRITE)
        };
        let written = || fs::metadata(self.folder.path("answers")).map_or(0, |file| file.len());
        let done = || indices.start + written() as usize / "1\n".len();
        progress::with_bar(POSITIONS.len(), done, || {
            self.start(&POSITIONS[indices.clone()], writes_after, Output::StderrOnly, self.limits)
        })
    }

    /// Runs it with a fraction of the time limit, to see where it is slow. That proves nothing.
    pub fn run_impatiently(&self, indices: Range<usize>) -> Result<Run> {
        let seconds = (self.limits.seconds / 8.0).max(TIME_TO_START).min(self.limits.seconds);
        let limits = Limits { seconds, ..self.limits };
        self.start(&POSITIONS[indices], |_| true, Output::StderrOnly, limits)
    }

    /// Runs it on one position, and keeps what it prints.
    fn run_once(&self, position: Position) -> Result<Run> {
        self.start(&[position], |_| true, Output::Separate, self.limits)
    }

    /// The same, and a TLE is confirmed.
    pub fn run_one(&self, position: Position) -> Result<Run> {
        self.folder.runner.confirmed(|| self.run_once(position), Run::is_slow)
    }

    /// The second run of a position that was slow among others, with nothing beside it.
    pub fn run_one_again(&self, position: Position) -> Result<Run> {
        self.folder.runner.alone(|| self.run_once(position))
    }

    /// Whether the last run got as far as calling the solution.
    pub fn has_loaded(&self) -> bool {
        self.folder.path("answers").exists() && self.compile_error().is_none()
    }

    /// What it said in the last run.
    pub fn message(&self, tag: Tag) -> Option<String> {
        message::find(&self.folder.read("messages")?, tag)
    }

    /// What the driver of an interpreted language found in the last run.
    pub fn compile_error(&self) -> Option<CompileError> {
        let unfit = || self.message(Tag::Unfit).map(|cause| CompileError::unfit(&cause));
        self.message(Tag::Error).map(CompileError::new).or_else(unfit)
    }

    /// The report for a solution that failed, if that may be because its file did not load whole.
    pub fn cut_short(&self) -> Option<Report> {
        let error = self.message(Tag::CutShort)?;
        let stderr =
            (self.program.read_stderr)(&error, self.folder, self.source).renamed(self.folder);
        let line = stderr.line.map_or("an error".into(), |line| format!("line {line}"));
        let cause = format!("{line} stopped the file from loading, and then the solution failed");
        let prints = Prints { stderr, ..Prints::default() };
        let mut report =
            Report::new(Finding::FailsAtStart(Failure { verdict: Verdict::Re, cause }), prints);
        report.notes.push("Remove that line, or move it below all that the solution needs.".into());
        Some(report)
    }

    /// The report for the last run, which did not load.
    pub fn not_loaded(&self, run: Run) -> Result<Report> {
        if let Some(error) = self.compile_error() {
            return Ok(Report::new(Finding::DoesNotBuild(error), Prints::default()));
        }
        let Some(mut failure) = run.failure else { bail!("the driver left no answers") };
        failure.cause += ", while the file was loading";
        Ok(Report::new(Finding::FailsAtStart(failure), run.prints))
    }

    fn start(
        &self,
        positions: &[Position],
        writes_after: impl Fn(usize) -> bool,
        output: Output,
        limits: Limits,
    ) -> Result<Run> {
        let folder = self.folder;
        let mut records = Vec::new();
        for (offset, position) in positions.iter().enumerate() {
            records.extend(position.numbers().iter().map(|&number| number as u8));
            records.push(u8::from(writes_after(offset) || offset + 1 == positions.len()));
        }
        folder.write("positions", records)?;
        // Not empty, so that a driver can tell whether the user's code has tried to read.
        folder.write("stdin", "\n")?;
        for stale in ["answers", "messages"] {
            let _ = fs::remove_file(folder.path(stale));
        }

        let input = Input::File(folder.path("stdin").into());
        let limits = Limits { stack_mib: STACK_MIB, ..limits };
        let mut job = folder.job_of_the_user(&self.program.command, input, limits)?;
        job.output = output;
        job.clock = Clock::EachWrite(folder.path("answers").into());
        job.environment.extend(self.program.environment.iter().cloned());
        if writes_after(0) {
            let seconds = (limits.seconds / 4.0).clamp(0.01, 60.0);
            job.environment.push(("QUEEN_TRACE_SECONDS".into(), seconds.to_string().into()));
        }
        if let (Some(variable), Output::Separate) = (self.program.unbuffered, output) {
            job.environment.push((variable.into(), "1".into()));
        }
        self.read(&folder.runner.run(&job)?, positions.len())
    }

    fn read(&self, outcome: &Outcome, positions: usize) -> Result<Run> {
        let folder = self.folder;
        if let Some(library) = self.message(Tag::Missing) {
            let name = escape_path(folder.original);
            bail!("{name} uses something that LeetCode supplies: {library}");
        }
        let mut answers = folder.read("answers").unwrap_or_default();
        answers.truncate(
            answers
                .split_inclusive('\n')
                .take_while(|line| line.ends_with('\n'))
                .take(positions)
                .map(str::len)
                .sum(),
        );
        let failure = match &outcome.ending {
            Ending::Exit(0) if answers.lines().count() < positions => Some(Failure {
                verdict: Verdict::Re,
                cause: "it exited instead of returning".into(),
            }),
            ending => Failure::of(ending),
        };
        // First, since reading stderr may run another job.
        let stdout = folder.runner.stdout_text(outcome)?;
        let stderr = without_jvm_notice(&outcome.stderr);
        let stderr = if failure.is_some() {
            folder.ensure_room(1)?;
            (self.program.read_stderr)(&stderr, folder, self.source)
        } else {
            Stderr::new(stderr)
        };
        let is_hang = matches!(outcome.ending, Ending::OverTime(_));
        let messages = folder.read("messages").filter(|_| is_hang).unwrap_or_default();
        // Kotlin numbers the lines of an inlined function on from the end of the file.
        let is_in_file = |line: &usize| *line <= self.source.lines().count();
        let running_line = message::running_lines(&messages).into_iter().find(is_in_file);
        let prints = Prints { stdout, stderr: stderr.renamed(folder), running_line };
        Ok(Run { answers, is_output: false, failure, prints })
    }
}
