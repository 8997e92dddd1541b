//! `check -- COMMAND`: a whole program, with a process for each position.

use std::ffi::OsString;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use capture_the_queen::position::Position;
use itertools::Itertools;

use super::positions::POSITIONS;
use super::{Blame, Failure, Finding, Prints, Report, Run};
use crate::built_in::named_positions;
use crate::files::{with_newlines, without_numbers};
use crate::judging::{Verdict, run_command};
use crate::languages::stderr::Stderr;
use crate::process::{self, Input, Job, Limits, Runner};
use crate::progress;

/// Neither piece is lined up; both capture; the rook is blocked; the bishop is blocked.
const CONTROLS: [[i32; 6]; 4] =
    [[2, 3, 7, 4, 5, 7], [5, 3, 3, 4, 5, 2], [1, 1, 1, 4, 1, 8], [3, 3, 1, 1, 8, 8]];

pub struct WholeProgram<'a> {
    pub command: &'a [OsString],
    pub limits: Limits,
    /// Whether its input starts with the number of positions.
    pub count: bool,
}

impl WholeProgram<'_> {
    pub fn input(&self, positions: &[Position]) -> String {
        let count = self.count.then(|| format!("{}\n", positions.len()));
        count.into_iter().chain(positions.iter().map(|position| format!("{position}\n"))).collect()
    }

    /// Runs it on an input that has these positions.
    pub fn run(&self, runner: &Runner, positions: &[Position]) -> Result<Run> {
        let job = Job::new(self.command, Input::Text(self.input(positions)), self.limits);
        Self::run_job(runner, &job)
    }

    pub fn run_job(runner: &Runner, job: &Job) -> Result<Run> {
        let outcome = run_command(runner, job)?;
        // What `test` forgives at the end of an output is forgiven here.
        let stdout = with_newlines(&runner.stdout_text(&outcome)?);
        Ok(Run {
            answers: stdout.trim_end_matches([' ', '\t', '\n']).into(),
            is_output: true,
            failure: Failure::of(&outcome.ending),
            prints: Prints { stderr: Stderr::new(outcome.stderr), ..Prints::default() },
        })
    }

    /// Runs it on one position, and keeps what it prints.
    pub fn run_one(&self, runner: &Runner, position: Position) -> Result<Run> {
        runner.confirmed(|| self.run(runner, &[position]), Run::is_slow).map(with_stdout_shown)
    }

    /// Takes the blame off the position if the program crashes whatever its input.
    pub fn excuse_position(&self, runner: &Runner, report: Report) -> Result<Report> {
        match (&report.finding, &report.blame) {
            (Finding::Stopped { failure, .. }, Blame::Position(..))
                if failure.verdict == Verdict::Re
                    && self.always_crashes_with(runner, &report.prints.stderr.text)? =>
            {
                let cause = format!("{}, even with no position to answer", failure.cause);
                let failure = Failure { verdict: Verdict::Re, cause };
                Ok(Report::new(Finding::FailsAtStart(failure), report.prints))
            }
            _ => Ok(report),
        }
    }

    /// Numbers do not count, so two different faults may read alike. Hence it must also crash so
    /// on positions of every kind.
    fn always_crashes_with(&self, runner: &Runner, stderr: &str) -> Result<bool> {
        let controls = CONTROLS.into_iter().flat_map(Position::new).map(Some);
        for input in [None].into_iter().chain(controls) {
            let run = self.run(runner, input.as_slice())?;
            if !run.ends_in(Verdict::Re)
                || without_numbers(&run.prints.stderr.text) != without_numbers(stderr)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Tries the named testcases first, and stops at the first failure.
    pub fn check_each(&self, runners: &[Runner]) -> Result<Report> {
        let named = named_positions().map(|(_, position)| position);
        let positions = named.chain(POSITIONS.iter().copied()).unique().collect_vec();
        let checked = AtomicUsize::new(0);
        let done = || checked.load(Relaxed);
        let run = |runner: &Runner, &at: &Position| (at, self.run(runner, &[at]));
        let take = |(position, run): (Position, Result<Run>)| {
            checked.fetch_add(1, Relaxed);
            let is_right = run.as_ref().is_ok_and(|run| run.is_right_at(position));
            if is_right { Continue(()) } else { Break((position, run)) }
        };
        progress::with_bar(positions.len(), done, || {
            while let Some((position, run)) =
                process::in_order(runners, &positions[done()..], run, take)
            {
                let mut run = run?;
                if run.is_slow() {
                    run = runners[0].alone(|| self.run(&runners[0], &[position]))?;
                }
                if !run.is_right_at(position) {
                    let if_wrong = "a wrong answer (with --batch, every position is tried)";
                    return Ok(Report::ending_with(
                        position,
                        with_stdout_shown(run),
                        done(),
                        if_wrong,
                    ));
                }
            }
            Ok(Report::new(Finding::RightOnAll, Prints::default()))
        })
    }
}

/// One line that is taken as the answer need not be shown as a print too.
fn with_stdout_shown(mut run: Run) -> Run {
    if run.failure.is_some() || run.answers.contains('\n') {
        run.prints.stdout.clone_from(&run.answers);
    }
    run
}
