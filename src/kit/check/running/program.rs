//! `check -- COMMAND`: a whole program, with a process for each position, or with `--batch`, one
//! for all of them.

use std::ffi::OsString;
use std::ops::ControlFlow::{Break, Continue};
use std::{fs, slice};

use anyhow::{Context, Result};
use capture_the_queen::position::Position;
use itertools::Itertools;

use super::live;
use crate::built_in::named_positions;
use crate::check::engine::finding::{Circumstance, Finding, Tally};
use crate::check::engine::{Engine, Solver};
use crate::check::no_verdict::NoVerdict;
use crate::check::run::{POSITIONS, Request, Run, expected};
use crate::files::words;
use crate::judging::{Verdict, run_command};
use crate::process::{Clock, Input, Job, Limits, Outcome, Runner, scratch};
use crate::worklist::Worklist;

/// Neither piece is lined up; both capture; the rook is blocked; the bishop is blocked.
const CONTROLS: [[i32; 6]; 4] =
    [[2, 3, 7, 4, 5, 7], [5, 3, 3, 4, 5, 2], [1, 1, 1, 4, 1, 8], [3, 3, 1, 1, 8, 8]];

/// How the program gets its positions.
#[derive(Clone, Copy, PartialEq)]
pub enum Feed {
    Only(Position),
    Batch,
    OneAtATime,
}

pub struct WholeProgram<'a> {
    pub command: &'a [OsString],
    pub limits: Limits,
    /// Whether its input starts with the number of positions.
    pub count: bool,
}

impl WholeProgram<'_> {
    pub fn check(&self, runners: &[Runner], feed: Feed) -> Result<Finding, NoVerdict> {
        let runner = &runners[0];
        let engine = Engine {
            start: &|request| self.run(runner, request),
            seconds: self.limits.seconds,
            solver: Solver::WholeProgram,
        };

        let finding = match feed {
            Feed::Only(position) => engine.check_one(position),
            Feed::Batch => engine.check_all(None),
            Feed::OneAtATime => self.check_each(runners, &engine),
        }?;

        if finding.verdict() == Verdict::Re
            && let Some(culprit) = finding.culprit()
            && let Some(instead) = self.crash_at_start(runner, &culprit.prints.stderr)?
        {
            return Ok(instead);
        }
        Ok(finding)
    }

    fn run(&self, runner: &Runner, request: Request<'_>) -> Result<Run> {
        let outcome = request.serve(runner, || self.start(runner, request))?;

        let mut run = Run::new(&outcome, runner.stdout(&outcome)?, request.positions.len())?;
        run.is_output = true;
        run.prints.stderr = outcome.stderr;

        // One line that is taken as the answer need not be shown as a print too.
        if request.positions.len() <= 1 && (run.failure.is_some() || run.lines > 1) {
            run.prints.stdout = run.text.clone();
        }
        Ok(run)
    }

    fn start(&self, runner: &Runner, request: Request<'_>) -> Result<Outcome> {
        let positions = request.positions;
        let limits = Limits { seconds: request.seconds_each, ..self.limits };
        let input = self.input_for(positions);
        if positions.len() <= 1 {
            return run_command(runner, &Job::new(self.command, Input::Text(input), limits));
        }

        // As `Input::Text`, megabytes would pass through the warden and count as the program's.
        let folder = scratch::new_folder()?;
        let path = folder.path().join("input");
        fs::write(&path, input).with_context(scratch::cannot_write)?;

        let mut job = Job::new(self.command, Input::File(path.into()), limits);
        job.clock = Clock::EachLine(positions.len());
        live::follow(slice::from_ref(runner), &[positions], 0, || run_command(runner, &job))
    }

    fn input_for(&self, positions: &[Position]) -> String {
        let mut input = String::new();
        if self.count {
            input += &format!("{}\n", positions.len());
        }
        input.extend(positions.iter().map(|position| format!("{position}\n")));
        input
    }

    /// Tries the named testcases first, and stops at the first failure.
    fn check_each(&self, runners: &[Runner], engine: &Engine<'_>) -> Result<Finding, NoVerdict> {
        let named = named_positions().map(|(_, position)| position);
        let positions = named.chain(POSITIONS.iter().copied()).unique().collect_vec();
        let list = Worklist::new(&positions);

        while let Some((position, run)) = self.next_failure(runners, &list) {
            let mut run = run?;
            if run.is_slow() {
                run = engine.alone_on_idle_machine(position)?;
            }

            if !run.is_right(&[expected(position)]) {
                let others = Tally { checked: list.taken(), failed: 0 };
                return Ok(Finding::of_position(position, run, others));
            }
        }
        Ok(Finding::RightOnAll)
    }

    fn next_failure(
        &self,
        runners: &[Runner],
        list: &Worklist<'_, Position>,
    ) -> Option<(Position, Result<Run>)> {
        list.in_order(
            runners,
            |runner, &position| self.run(runner, Request::new(&[position], self.limits.seconds)),
            |_, &position, run| match run {
                Ok(run) if run.is_right(&[expected(position)]) => Continue(()),
                other => Break((position, other)),
            },
        )
    }

    /// The finding, if positions of every kind crash with this message, and so does an empty input.
    fn crash_at_start(&self, runner: &Runner, stderr: &str) -> Result<Option<Finding>> {
        for position in CONTROLS.into_iter().flat_map(Position::new) {
            let run = self.run(runner, Request::new(&[position], self.limits.seconds))?;
            if !crashes_with(&run, stderr) {
                return Ok(None);
            }
        }

        let run = self.run(runner, Request::new(&[], self.limits.seconds))?;
        if !crashes_with(&run, stderr) {
            return Ok(None);
        }

        let when = Circumstance::WithNoPosition;
        let prints = run.prints;
        Ok(run.failure.map(|failure| Finding::FailsAnyway {
            tally: Tally::NOTHING,
            failure,
            when,
            prints,
        }))
    }
}

fn crashes_with(run: &Run, stderr: &str) -> bool {
    run.verdict() == Some(Verdict::Re) && steady_words(&run.prints.stderr).eq(steady_words(stderr))
}

/// Ids and addresses differ from run to run, so words that have a digit are left out.
fn steady_words(message: &str) -> impl Iterator<Item = &str> {
    words(message).filter(|word| !word.contains(char::is_numeric))
}
