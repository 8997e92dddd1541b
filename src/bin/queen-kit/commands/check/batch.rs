//! `check --batch -- COMMAND`: a whole program, with every position in one input.
//!
//! A line that is skipped, added or lost in a buffer shifts all that follow. So where a line fails
//! says little, and a position is blamed only once it has failed alone.

use std::cmp::Ordering;
use std::fs;
use std::ops::Range;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::finding::{Blame, Failure, Finding, Prints, Report, Trial, rerun_if_stalled};
use super::positions::{POSITIONS, wrong_answers};
use super::program::{WholeProgram, tidy};
use crate::console::{self, thousands};
use crate::process::{Clock, Input, Job, Runner, scratch};
use crate::user_command::run_command;

/// A failure may cost the whole time limit, and a success little: so many slices, few rounds.
const SLICES: usize = 16;

pub fn check(runner: &Runner, program: &WholeProgram<'_>) -> Result<Report> {
    let batch = Batch { runner, program };
    let all = POSITIONS.len();
    let run = rerun_if_stalled(|| batch.run(0..all), |run| &run.failure)?;
    if let Some(failure) = run.failure.clone() {
        return batch.after_failure(run, failure);
    }
    if run.lines == all && run.wrong.is_empty() {
        return Ok(Report::new(Finding::RightOnAll, Prints::default()));
    }
    let first_bad = run.wrong.first().copied().unwrap_or(run.lines.min(all));
    let culprit = batch.find_bad_line(first_bad)?;
    let has_one_line = |trial: &Trial| trial.got.as_ref().is_some_and(|got| !got.contains('\n'));
    if run.lines == all && culprit.as_ref().is_none_or(has_one_line) {
        let state = || (Blame::State(POSITIONS[first_bad]), Prints::default());
        let (blame, prints) = culprit.map_or_else(state, Trial::into_blame);
        let wrong = run.wrong.iter().map(|&index| POSITIONS[index]).collect();
        return Ok(Report::new(Finding::WrongAnswers { wrong, blame }, prints));
    }
    let counts = format!("{} for {} positions, a line each", thousands(run.lines), thousands(all));
    let failure = Failure::wrong_answer(match run.lines.cmp(&all) {
        Ordering::Less => format!("too few answers: {counts}"),
        Ordering::Greater => format!("too many answers: {counts}"),
        Ordering::Equal => "some positions get no answer, and others several".into(),
    });
    Ok(stopped(failure, first_bad, 0, culprit, run.stderr))
}

/// `checked` and `failed` count the answers before the culprit's.
fn stopped(
    failure: Failure,
    checked: usize,
    failed: usize,
    culprit: Option<Trial>,
    stderr: String,
) -> Report {
    let culprits = usize::from(culprit.is_some());
    let nobody = (Blame::NoPosition, Prints { stderr, ..Prints::default() });
    let (blame, prints) = culprit.map_or(nobody, Trial::into_blame);
    let checked = POSITIONS.len().min(checked + culprits);
    Report::new(Finding::Stopped { failure, checked, failed: failed + culprits, blame }, prints)
}

struct Batch<'a> {
    runner: &'a Runner,
    program: &'a WholeProgram<'a>,
}

/// A run on some of `POSITIONS`.
struct Run {
    failure: Option<Failure>,
    lines: usize,
    /// The indices at which the line differs from the answer.
    wrong: Vec<usize>,
    stderr: String,
}

impl Batch<'_> {
    fn run(&self, indices: Range<usize>) -> Result<Run> {
        let folder = scratch::new_folder()?;
        let path = folder.path().join("input");
        let input = self.program.input(&POSITIONS[indices.clone()]);
        fs::write(&path, input).with_context(scratch::cannot_write)?;
        let job = Job {
            clock: Clock::EachLine(indices.len()),
            ..Job::new(self.program.command, Input::File(path.into()), self.program.limits)
        };
        let done = || self.runner.printed() / "1\n".len();
        let outcome =
            console::with_progress(indices.len(), done, |_| run_command(self.runner, &job))?;
        let output = tidy(&self.runner.stdout_text(&outcome)?);
        let answers = output.lines().take(indices.len()).map(|it| it.trim_end_matches([' ', '\t']));
        Ok(Run {
            failure: Failure::of(&outcome.ending),
            lines: output.lines().count(),
            wrong: wrong_answers(indices.start, &answers.collect_vec()),
            stderr: outcome.stderr,
        })
    }

    fn after_failure(&self, run: Run, mut failure: Failure) -> Result<Report> {
        let all = POSITIONS.len();
        let answered = run.lines.min(all);
        let fails = |run: &Run, _count: usize| run.failure.is_some();
        let mut culprit = None;
        if answered == all && run.wrong.is_empty() {
            failure.cause += ", after a line for every position";
        } else {
            // The first without an answer is the cause whenever the program does not buffer.
            let next = all.min(answered + 1);
            for indices in [answered..next, next..all, 0..answered] {
                if culprit.is_none() {
                    culprit = self.find(indices, fails)?;
                }
            }
            if culprit.is_none() {
                failure.cause += "; no position does that alone";
            }
        }
        Ok(stopped(failure, answered, run.wrong.len(), culprit, run.stderr))
    }

    /// A position, at or before the first line that is wrong, whose output is wrong alone.
    fn find_bad_line(&self, first_bad: usize) -> Result<Option<Trial>> {
        let end = POSITIONS.len().min(first_bad + 1);
        let is_bad = |run: &Run, count: usize| {
            run.failure.is_some() || run.lines != count || !run.wrong.is_empty()
        };
        let culprit = match self.find(first_bad..end, is_bad)? {
            None => self.find(0..first_bad, is_bad)?,
            found => found,
        };
        // A line that comes even with no position, such as a prompt, is no position's fault.
        let has_spare_line =
            culprit.as_ref().and_then(|it| it.got.as_ref()).is_some_and(|it| it.contains('\n'));
        Ok(if has_spare_line && self.run(0..0)?.lines > 0 { None } else { culprit })
    }

    /// Runs the program on ever smaller slices, to find a position that it fails alone.
    fn find(&self, indices: Range<usize>, fails: fn(&Run, usize) -> bool) -> Result<Option<Trial>> {
        let size = indices.len().div_ceil(SLICES).max(1);
        for start in indices.clone().step_by(size) {
            let slice = start..indices.end.min(start + size);
            if !fails(&self.run(slice.clone())?, slice.len()) {
                continue;
            }
            if slice.len() > 1 {
                return self.find(slice, fails);
            }
            let trial = self.program.run_alone(self.runner, POSITIONS[start])?;
            return Ok(Some(trial).filter(|trial| !trial.is_right()));
        }
        Ok(None)
    }
}
