//! `check -- COMMAND`: a whole program, with a process for each position, or with `--batch`, one
//! for all of them.

use std::ffi::OsString;
use std::fs;
use std::ops::ControlFlow::{Break, Continue};

use anyhow::{Context, Result};
use capture_the_queen::position::Position;
use itertools::Itertools;

use super::engine::Engine;
use super::live;
use super::report::Report;
use super::run::{POSITIONS, Run, expected};
use crate::built_in::named_positions;
use crate::files::words;
use crate::judging::{Verdict, run_command};
use crate::process::{Clock, Input, Job, Limits, Runner, scratch};
use crate::worklist::Worklist;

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
    pub fn check(&self, runners: &[Runner], at: Option<Position>, batch: bool) -> Result<Report> {
        let (runner, seconds) = (&runners[0], self.limits.seconds);
        let start = &|positions: &[Position], seconds, _| self.run(runner, positions, seconds);
        let engine = Engine { runner, start, seconds, is_whole_program: true };
        let report = match at {
            Some(position) => Report::of_position(position, engine.alone(position, false)?, 1, 0),
            None if batch => engine.check_all(f64::MAX)?,
            None => self.check_each(runners, &engine)?,
        };
        let blames_a_crash = report.verdict == Verdict::Re && report.counterexample.is_some();
        if blames_a_crash && let Some(run) = self.startup_crash(runner, &report.message)? {
            return Ok(Report::stopped(run, ", even with no position to answer", 0, 0));
        }
        Ok(report)
    }

    fn run(&self, runner: &Runner, positions: &[Position], seconds: f64) -> Result<Run> {
        let count = self.count.then(|| format!("{}\n", positions.len()));
        let text = count.into_iter().chain(positions.iter().map(|at| format!("{at}\n"))).collect();
        let mut job = Job::new(self.command, Input::Nothing, Limits { seconds, ..self.limits });
        let outcome = if positions.len() > 1 {
            // As `Input::Text`, megabytes would pass through the warden and count as the program's.
            let folder = scratch::new_folder()?;
            let path = folder.path().join("input");
            fs::write(&path, text).with_context(scratch::cannot_write)?;
            (job.input, job.clock) = (Input::File(path.into()), Clock::EachLine(positions.len()));
            live::follow(runner, positions, 0, || run_command(runner, &job))?
        } else {
            run_command(runner, &Job { input: Input::Text(text), ..job })?
        };
        let run = Run::new(&outcome, runner.stdout(&outcome)?, positions.len())?;
        // One line that is taken as the answer need not be shown as a print too.
        let is_shown = positions.len() <= 1 && (run.failure.is_some() || run.lines > 1);
        let stdout = if is_shown { run.text.clone() } else { String::new() };
        Ok(Run { is_output: true, stdout, stderr: outcome.stderr, ..run })
    }

    /// Tries the named testcases first, and stops at the first failure.
    fn check_each(&self, runners: &[Runner], engine: &Engine<'_>) -> Result<Report> {
        let named = named_positions().map(|(_, position)| position);
        let positions = named.chain(POSITIONS.iter().copied()).unique().collect_vec();
        let list = Worklist::new(&positions);
        let work = |runner: &Runner, &at: &Position| self.run(runner, &[at], self.limits.seconds);
        let take = |&position: &Position, run: Result<Run>| {
            let is_right = run.as_ref().is_ok_and(|run| run.is_right(&[expected(position)]));
            if is_right { Continue(()) } else { Break((position, run)) }
        };
        while let Some((at, run)) = list.in_order(runners, work, take) {
            let run =
                if run.as_ref().is_ok_and(Run::is_slow) { engine.alone(at, true) } else { run };
            let mut report = Report::of_position(at, run?, list.taken(), 0);
            if report.verdict == Verdict::Wa {
                report.headline += " (with --batch, every position is tried)";
            }
            if report.verdict != Verdict::Ac {
                return Ok(report);
            }
        }
        Ok(Report::right_on_all())
    }

    /// A run with no position, if it crashes with this message, and so do positions of every kind.
    /// Ids and addresses differ from run to run, so words that have a digit do not count.
    fn startup_crash(&self, runner: &Runner, stderr: &str) -> Result<Option<Run>> {
        let words =
            |text: &str| words(text).filter(|word| !word.contains(char::is_numeric)).join(" ");
        let mut last = None;
        for input in CONTROLS.into_iter().flat_map(Position::new).map(Some).chain([None]) {
            let run = self.run(runner, input.as_slice(), self.limits.seconds)?;
            if run.verdict() != Some(Verdict::Re) || words(&run.stderr) != words(stderr) {
                return Ok(None);
            }
            last = Some(run);
        }
        Ok(last)
    }
}
