//! Runs a built solution on some positions. `languages` describes the files that this uses.

use std::ffi::OsString;
use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, bail};
use capture_the_queen::position::Position;
use itertools::Itertools;

use super::{live, stretches};
use crate::check::run::{Failure, Prints, Request, Run, expected};
use crate::judging::Verdict;
use crate::languages::messages::{Tag, code_at, line_in};
use crate::languages::{Program, RunFolder};
use crate::process::{Job, Limits, Output, Runner};
use crate::terminal::excerpt;
use crate::toolchain::{BuildFolder, CompileError};

/// Enough for Python's deep recursion, and little enough that an endless one is RE, not MLE.
const STACK_MIB: u64 = 256;
/// The words that the stack is filled with in turn, to see whether an answer depends on them.
const FILLS: [i32; 4] = [0, 1, 2, -1];
/// How often the position is called with each of them.
const REPEATS: usize = 16;
/// The driver prints this once the user's file has loaded.
const END_OF_LOADING: char = '\x1e';
/// How the runtimes say that the system has refused something.
const REFUSALS: [&str; 5] =
    ["ermission denied", "not permitted", "EACCES", "EPERM", "AccessDenied"];
const CONFINED: &str = "The kit lets a solution write only in its own scratch folder, and keeps it from \
    the network and from other processes. --unconfined lifts that.";

pub struct Driver<'a> {
    /// One for each process that may run at once. The first is the folder's.
    pub runners: &'a [Runner],
    pub folder: &'a BuildFolder<'a>,
    pub program: &'a Program,
    /// One of the program's commands.
    pub command: &'a [OsString],
    pub source: &'a str,
    pub limits: Limits,
    /// Whether a run has crashed or hung.
    pub has_failed: AtomicBool,
}

impl Driver<'_> {
    pub fn run(&self, request: Request<'_>) -> Result<Run> {
        let run = request.serve(self.folder.runner, || self.run_and_explain(request))?;
        if matches!(run.verdict(), Some(Verdict::Re | Verdict::Tle)) {
            self.has_failed.store(true, Relaxed);
        }
        Ok(run)
    }

    /// The engine asks for many positions after a failure only if no position has it alone. Then the
    /// processes may have been in each other's way, so there is just one.
    fn processes(&self) -> usize {
        if self.has_failed.load(Relaxed) { 1 } else { self.runners.len() }
    }

    fn run_and_explain(&self, request: Request<'_>) -> Result<Run> {
        let mut run = self.run_in(self.processes(), request, None)?;
        if let &[position] = request.positions
            && self.program.has_unset_memory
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
        let positions = [position; REPEATS];
        let request = Request::new(&positions, self.limits.seconds);

        for fill in FILLS {
            let other = self.run_in(1, request, Some(fill))?;
            if is_steady(&other) && first_line(&other) != first_line(alone) {
                let same = self.run_in(1, request, None)?;
                return Ok(is_steady(&same) && first_line(&same) == first_line(alone));
            }
        }
        Ok(false)
    }

    /// Runs the request in this many processes. `fill` is a word to fill the stack with.
    fn run_in(&self, processes: usize, request: Request<'_>, fill: Option<i32>) -> Result<Run> {
        let stretches = stretches::divide(request.positions, processes);
        let folders = (0..stretches.len()).map(|at| RunFolder::new(self.folder, at)).collect_vec();

        // All are ready before any starts, so that no order to stop is lost.
        let mut jobs = Vec::new();
        for (folder, positions) in folders.iter().zip(&stretches) {
            jobs.push(self.job(folder, positions, request, fill)?);
        }

        let run_one =
            |at: usize| run_job(&self.runners[at], &jobs[at], &folders[at], stretches[at]);
        let run_all = || stretches::run_all(jobs.len(), run_one, |at| folders[at].stop());
        // Before the answers comes the empty line that says that the file has loaded.
        let mut run = live::follow(self.runners, &stretches, "\n".len(), run_all)?;

        run.prints = self.tidy_prints(&run, &folders[0])?;
        Ok(run)
    }

    /// The job for one stretch. Only a request for one position keeps what the solution prints.
    fn job(
        &self,
        folder: &RunFolder<'_>,
        positions: &[Position],
        request: Request<'_>,
        fill: Option<i32>,
    ) -> Result<Job> {
        let seconds = request.seconds_each;
        let mut job = self.program.job(self.command, folder, positions, request.total_seconds)?;
        job.limits = Limits { seconds, output_mib: None, stack_mib: STACK_MIB, ..self.limits };

        if request.positions.len() == 1 {
            job.output = Output::Abridged;
            job.set("QUEEN_TRACE_SECONDS", (seconds / 4.0).clamp(0.01, 60.0).to_string());
            job.set("PYTHONUNBUFFERED", "1");
        } else {
            job.output = Output::StderrOnly;
            job.can_pause = true;
        }

        if request.has_machine_to_itself {
            job.set("QUEEN_WAS_SLOW", "1");
        }
        if let Some(fill) = fill {
            job.set("QUEEN_FILL", fill.to_string());
        }
        Ok(job)
    }

    /// The run's prints as a report shows them. A run of one position was in the `first` folder.
    fn tidy_prints(&self, run: &Run, first: &RunFolder<'_>) -> Result<Prints> {
        let mut stderr = after_loading(&run.prints.stderr).to_owned();
        if run.failure.is_some() {
            self.folder.ensure_room(1)?;
            stderr = (self.program.tidy_stderr)(&stderr, self.folder, self.source);
        }

        let mut hints = Vec::new();
        if self.folder.is_confined && REFUSALS.iter().any(|words| stderr.contains(words)) {
            hints.push(CONFINED.into());
        }
        if run.is_slow() {
            hints.extend(self.running_line(first));
        }

        Ok(Prints {
            stdout: after_loading(&run.prints.stdout).into(),
            stderr: self.folder.with_users_name(&stderr),
            crash: run.prints.crash.as_ref().map(|text| self.folder.with_users_name(text)),
            line: line_in(&stderr),
            hints,
        })
    }

    fn running_line(&self, folder: &RunFolder<'_>) -> Option<String> {
        let mut places = folder.told(Tag::Running);

        // While Python is stuck in C, only its faulthandler can write, and that knows no tags.
        if let Some((_, dump)) = folder.messages().rsplit_once("Timeout (") {
            places.push(dump.into());
        }

        // Kotlin numbers the lines of an inlined function on from the end of the file, so the
        // latest place may have no code.
        places.iter().rev().find_map(|place| {
            let line = line_in(place)?;
            let code = code_at(self.source, line)?;
            Some(format!("It was still running at line {line}: {}", excerpt(code)))
        })
    }
}

/// What one process did. Its prints are as it wrote them.
fn run_job(
    runner: &Runner,
    job: &Job,
    folder: &RunFolder<'_>,
    positions: &[Position],
) -> Result<Run> {
    let outcome = runner.run(job)?;
    if let Some(reason) = folder.told_text(Tag::NoVerdict) {
        bail!(folder.build.with_users_name(&reason));
    }

    let mut answers = runner.stdout(&outcome)?;
    let never_loaded = answers.read(&mut [0])? == 0;
    let mut run = Run { never_loaded, ..Run::new(&outcome, answers, positions.len())? };

    if run.failure.is_none() && (never_loaded || run.lines < positions.len()) {
        let cause = "it exited instead of returning".into();
        run.failure = Some(Failure { verdict: Verdict::Re, cause });
    }

    run.prints.stdout = outcome.stdout;
    run.prints.stderr = outcome.stderr;
    run.prints.crash = folder.told_text(Tag::Crash);
    Ok(run)
}

/// Python and JavaScript compile as they load, and some drivers look for the method only then. So
/// a run that failed may have met a compile error. This is the one from the last run of one position.
pub fn late_compile_error(build: &BuildFolder<'_>) -> Option<CompileError> {
    let folder = RunFolder::new(build, 0);
    if let Some(error) = folder.told_text(Tag::Error) {
        return Some(CompileError::Code(error));
    }
    folder.told_text(Tag::WrongSignature).map(CompileError::WrongSignature)
}

/// Whether each call of a run gave the same answer, or else the first call crashed.
fn is_steady(run: &Run) -> bool {
    match run.verdict() {
        None => run.answers.iter().all_equal(),
        Some(verdict) => verdict == Verdict::Re && run.answers.is_empty(),
    }
}

fn first_line(run: &Run) -> Option<&str> {
    run.text.lines().next()
}

fn after_loading(prints: &str) -> &str {
    prints.split_once(END_OF_LOADING).map_or(prints, |(_, after)| after)
}
