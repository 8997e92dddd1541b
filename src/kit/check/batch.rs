//! `check --batch -- COMMAND`: a whole program, with every position in one input.
//!
//! A line that is skipped, added or lost in a buffer shifts all that follow. So where a line fails
//! says little, and a position is blamed only once it has failed alone.

use std::cmp::Ordering;
use std::fs;
use std::ops::Range;

use anyhow::{Context, Result};
use capture_the_queen::position::Position;

use super::positions::{POSITIONS, wrong_answers};
use super::program::WholeProgram;
use super::{Blame, Failure, Finding, Prints, Report, Run};
use crate::process::{Clock, Input, Job, Runner, scratch};
use crate::progress;
use crate::terminal::thousands;

/// A failure may cost the whole time limit, and a success little: so many slices, few rounds.
const SLICES: usize = 16;

pub fn check(runner: &Runner, program: &WholeProgram<'_>) -> Result<Report> {
    let batch = Batch { runner, program };
    let run = runner.confirmed(|| batch.run(0..POSITIONS.len()), Run::is_slow)?;
    match run.failure.clone() {
        Some(failure) => batch.after_failure(run, failure),
        None => batch.after_clean_exit(run),
    }
}

struct Batch<'a> {
    runner: &'a Runner,
    program: &'a WholeProgram<'a>,
}

/// A position, and the run in which it failed alone.
type Culprit = (Position, Run);

impl Batch<'_> {
    fn run(&self, indices: Range<usize>) -> Result<Run> {
        // As `Input::Text`, these megabytes would pass through the warden and count as the program's.
        let folder = scratch::new_folder()?;
        let path = folder.path().join("input");
        let input = self.program.input(&POSITIONS[indices.clone()]);
        fs::write(&path, input).with_context(scratch::cannot_write)?;
        let job = Job {
            clock: Clock::EachLine(indices.len()),
            ..Job::new(self.program.command, Input::File(path.into()), self.program.limits)
        };
        let done = || self.runner.printed() / "1\n".len();
        progress::with_bar(indices.len(), done, || WholeProgram::run_job(self.runner, &job))
    }

    fn after_clean_exit(&self, run: Run) -> Result<Report> {
        let (all, lines) = (POSITIONS.len(), run.answers.lines().count());
        let wrong = wrong_answers(0, &run.answers);
        if lines == all && wrong.is_empty() {
            return Ok(Report::new(Finding::RightOnAll, Prints::default()));
        }
        let first_bad = wrong.first().copied().unwrap_or(lines.min(all));
        let culprit = self.find_bad_line(first_bad)?;
        let has_one_line = |(_, alone): &Culprit| alone.answers.lines().count() == 1;
        if lines == all && culprit.as_ref().is_none_or(has_one_line) {
            let finding = Finding::wrong_answers(&run.answers, &wrong);
            return Ok(match culprit {
                Some((position, alone)) => Report::blaming(finding, position, alone),
                None => Report {
                    blame: Blame::State(POSITIONS[first_bad]),
                    ..Report::new(finding, Prints::default())
                },
            });
        }
        let counts = format!("{} for {} positions, a line each", thousands(lines), thousands(all));
        let failure = Failure::wrong_answer(match lines.cmp(&all) {
            Ordering::Less => format!("too few answers: {counts}"),
            Ordering::Greater => format!("too many answers: {counts}"),
            Ordering::Equal => "some positions get no answer, and others several".into(),
        });
        Ok(stopped(failure, (first_bad, 0), culprit, run.prints))
    }

    fn after_failure(&self, run: Run, mut failure: Failure) -> Result<Report> {
        let answered = run.answers.lines().count().min(POSITIONS.len());
        let failed = wrong_answers(0, &run.answers).len();
        if answered == POSITIONS.len() && failed == 0 {
            failure.cause += ", after a line for every position";
            return Ok(stopped(failure, (answered, failed), None, run.prints));
        }
        let culprit = self.find_crash(answered)?;
        if culprit.is_none() {
            failure.cause += "; no position does that alone";
        }
        Ok(stopped(failure, (answered, failed), culprit, run.prints))
    }

    /// The first position without an answer is the cause whenever the program does not buffer.
    fn find_crash(&self, answered: usize) -> Result<Option<Culprit>> {
        let next = POSITIONS.len().min(answered + 1);
        for indices in [answered..next, next..POSITIONS.len(), 0..answered] {
            if let Some(culprit) = self.find(indices, |run, _| run.failure.is_some())? {
                return Ok(Some(culprit));
            }
        }
        Ok(None)
    }

    /// A position, at or before the first line that is wrong, whose output is wrong alone.
    fn find_bad_line(&self, first_bad: usize) -> Result<Option<Culprit>> {
        let end = POSITIONS.len().min(first_bad + 1);
        let is_bad = |run: &Run, slice: Range<usize>| {
            run.failure.is_some()
                || run.answers.lines().count() != slice.len()
                || !wrong_answers(slice.start, &run.answers).is_empty()
        };
        let culprit = match self.find(first_bad..end, is_bad)? {
            None => self.find(0..first_bad, is_bad)?,
            found => found,
        };
        // A line that comes even with no position, such as a prompt, is no position's fault.
        let has_spare_line = culprit.as_ref().is_some_and(|(_, it)| it.answers.contains('\n'));
        Ok(if has_spare_line && !self.run(0..0)?.answers.is_empty() { None } else { culprit })
    }

    /// Runs the program on ever smaller slices, to find a position that it fails alone.
    fn find(
        &self,
        indices: Range<usize>,
        fails: fn(&Run, Range<usize>) -> bool,
    ) -> Result<Option<Culprit>> {
        let size = indices.len().div_ceil(SLICES).max(1);
        for start in indices.clone().step_by(size) {
            let slice = start..indices.end.min(start + size);
            if slice.len() == 1 {
                let alone = self.program.run_one(self.runner, POSITIONS[start])?;
                if fails(&alone, slice) {
                    return Ok(Some((POSITIONS[start], alone)));
                }
            } else if fails(&self.run(slice.clone())?, slice.clone()) {
                return self.find(slice, fails);
            }
        }
        Ok(None)
    }
}

/// The report after so many answers were `checked`. With no culprit, the whole run's prints show.
fn stopped(
    failure: Failure,
    (checked, failed): (usize, usize),
    culprit: Option<Culprit>,
    prints: Prints,
) -> Report {
    let Some((position, alone)) = culprit else {
        return Report::new(Finding::Stopped { failure, checked, failed }, prints);
    };
    let checked = POSITIONS.len().min(checked + 1);
    Report::blaming(Finding::Stopped { failure, checked, failed: failed + 1 }, position, alone)
}
