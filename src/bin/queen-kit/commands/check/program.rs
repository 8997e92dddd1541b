//! `check -- COMMAND`: a whole program, with a process for each position.

use std::ffi::OsString;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use capture_the_queen::position::Position;
use itertools::Itertools;

use super::finding::{Blame, Failure, Finding, Prints, Report, Trial, rerun_if_stalled};
use super::positions::POSITIONS;
use crate::console;
use crate::embedded::named_positions;
use crate::process::{Input, Job, Limits, Outcome, Runner, pool};
use crate::text::{with_newlines, without_numbers};
use crate::user_command::run_command;
use crate::verdict::Verdict;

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

    fn run_on(&self, runner: &Runner, position: Option<Position>) -> Result<Outcome> {
        let input = Input::Text(self.input(position.as_slice()));
        run_command(runner, &Job::new(self.command, input, self.limits))
    }

    pub fn run_alone(&self, runner: &Runner, position: Position) -> Result<Trial> {
        rerun_if_stalled(|| self.run_once(runner, position), |trial| &trial.failure)
    }

    fn run_once(&self, runner: &Runner, position: Position) -> Result<Trial> {
        let outcome = self.run_on(runner, Some(position))?;
        let stdout = tidy(&runner.stdout_text(&outcome)?);
        let failure = Failure::of(&outcome.ending);
        let got = Some(stdout.clone()).filter(|text| !text.is_empty());
        // One line that is taken as the answer need not be shown as a print too.
        let is_answer = failure.is_none() && !stdout.contains('\n');
        let stdout = if is_answer { String::new() } else { stdout };
        Ok(Trial { position, got, failure, prints: Prints { stdout, stderr: outcome.stderr } })
    }

    /// Takes the blame off the position if the program crashes whatever its input.
    pub fn excuse_position(&self, runner: &Runner, mut report: Report) -> Result<Report> {
        if let Finding::Stopped { failure, checked, failed, blame } = &mut report.finding
            && failure.verdict == Verdict::Re
            && matches!(blame, Blame::Position { .. })
            && self.always_crashes_with(runner, &report.prints.stderr)?
        {
            failure.cause += ", even with no position to answer";
            *checked = 0;
            *failed = 0;
            *blame = Blame::NoPosition;
        }
        Ok(report)
    }

    /// Numbers do not count, so two different faults may read alike. Hence it must also crash so
    /// on positions of every kind.
    fn always_crashes_with(&self, runner: &Runner, stderr: &str) -> Result<bool> {
        let controls = CONTROLS.into_iter().flat_map(Position::new).map(Some);
        for input in [None].into_iter().chain(controls) {
            let outcome = self.run_on(runner, input)?;
            if Verdict::of_failure(&outcome.ending) != Some(Verdict::Re)
                || without_numbers(&outcome.stderr) != without_numbers(stderr)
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
        let run = |runner: &Runner, &position: &Position| self.run_once(runner, position);
        let take = |trial: Result<Trial>| {
            checked.fetch_add(1, Relaxed);
            if trial.as_ref().is_ok_and(Trial::is_right) { Continue(()) } else { Break(trial) }
        };
        console::with_progress(positions.len(), done, |_| {
            while let Some(trial) = pool::in_order(runners, &positions[done()..], run, take) {
                let mut trial = trial?;
                // The pool has stopped, so a second run has the machine to itself.
                if trial.failure.as_ref().is_some_and(Failure::may_be_stall) {
                    trial = self.run_once(&runners[0], trial.position)?;
                }
                if !trial.is_right() {
                    let if_wrong = "a wrong answer (with --batch, every position is tried)";
                    return Ok(trial.into_stop(done(), if_wrong));
                }
            }
            Ok(Report::new(Finding::RightOnAll, Prints::default()))
        })
    }
}

/// Output without what `test` forgives at its end, and with `\n` line ends.
pub fn tidy(output: &str) -> String {
    with_newlines(output).trim_end_matches([' ', '\t', '\n']).into()
}
