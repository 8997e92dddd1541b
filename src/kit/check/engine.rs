//! The one procedure behind every check: run some positions, try the first failure alone, and
//! narrow down only if it does not fail alone. A position is blamed only once it has failed alone.

use std::cmp::Ordering;
use std::ops::Range;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use capture_the_queen::position::Position;

use super::pattern::Pattern;
use super::report::Report;
use super::run::{EXPECTED, Failure, POSITIONS, Run, wrong_answers};
use crate::judging::Verdict;
use crate::process::{Runner, TIME_TO_SHOW_PACE};
use crate::terminal::{duration, thousands};

/// A failure may cost the whole time limit, and a success little: so many slices, few rounds.
const SLICES: usize = 16;

/// Starts one process on some positions, with so many seconds for each, and so many for all.
type Start<'a> = dyn Fn(&[Position], f64, f64) -> Result<Run> + 'a;

pub struct Engine<'a> {
    pub runner: &'a Runner,
    pub start: &'a Start<'a>,
    pub seconds: f64,
    /// A whole program may skip a line, add one, or lose some in a buffer. A driver does not.
    pub is_whole_program: bool,
}

/// An index of `POSITIONS`, and the run in which that position failed alone.
type Culprit = (usize, Run);
type Fails = fn(&Run, Range<usize>) -> bool;

impl Engine<'_> {
    /// A busy machine can make any run slow. So a position that `was_slow`, or is now, has a
    /// second run with nothing beside it.
    pub fn alone(&self, position: Position, was_slow: bool) -> Result<Run> {
        let run = || (self.start)(&[position], self.seconds, f64::MAX);
        match (!was_slow).then(run).transpose()? {
            Some(first) if !first.is_slow() => Ok(first),
            _ => self.runner.alone(run),
        }
    }

    /// One process takes every position, as on LeetCode, unless memory piles up.
    pub fn check_all(&self, total_seconds: f64) -> Result<Report> {
        let (mut answers, mut size, mut spent) = (Vec::new(), POSITIONS.len(), Duration::ZERO);
        // Where and how this share of the positions has failed already, with none to blame.
        let mut earlier: Option<(usize, Failure, String)> = None;
        while answers.len() < POSITIONS.len() {
            let share = answers.len()..POSITIONS.len().min(answers.len() + size);
            let time_left = total_seconds - spent.as_secs_f64();
            let run = (self.start)(&POSITIONS[share.clone()], self.seconds, time_left)?;
            spent += run.time;
            let (checked, all) = (share.start + run.answers.len(), POSITIONS.len());
            let needed = spent.mul_f64(all as f64 / checked.max(1) as f64);
            // The watch over one process cannot see the pace of many.
            let has_pace = share.start > 0 && spent > TIME_TO_SHOW_PACE;
            let is_hopeless = has_pace && checked < all && needed.as_secs_f64() > total_seconds;
            if run.is_given_up || is_hopeless && run.failure.is_none() {
                return self.give_up(&[answers, run.answers].concat(), needed);
            }
            let Some(failure) = run.failure.clone() else {
                // A stall of the machine looks like a hang, but nothing looks like a crash.
                if let Some((_, Failure { verdict, cause }, stderr)) = earlier.take() {
                    let reason =
                        format!("cannot tell: it crashed once ({cause}), but not when run again");
                    ensure!(verdict == Verdict::Tle, "{reason}\n{stderr}");
                }
                if self.is_whole_program {
                    return self.judge_answers(run);
                }
                answers.extend(run.answers);
                continue;
            };
            let failed = wrong_answers(&[&answers[..], &run.answers].concat()).len();
            if self.is_whole_program && checked == share.end && failed == 0 {
                return Ok(Report::stopped(run, ", after a line for every position", checked, 0));
            }
            let index = if checked < share.end { checked } else { share.start };
            let checked = share.end.min(checked + 1);
            if let Some((index, alone)) = self.find_failure(index, &run)? {
                return Ok(Report::of_position(POSITIONS[index], alone, checked, failed));
            }
            if failure.verdict == Verdict::Mle && !self.is_whole_program && share.len() > 1 {
                // LeetCode makes far fewer calls, so memory that merely piles up is no fault.
                size = run.answers.len().div_ceil(2).max(1);
            } else if earlier.is_none() {
                earlier = Some((index, failure, run.stderr));
            } else if self.is_whole_program {
                let detail = "; no position does that alone";
                return Ok(Report::stopped(run, detail, checked - 1, failed));
            } else {
                let is_steady = !run.is_slow() || earlier.is_some_and(|(first, ..)| first == index);
                let reason = format!("cannot tell: it fails only now and then ({})", failure.cause);
                ensure!(is_steady && index > share.start, reason);
                let report = Report::stopped(run, "", checked, failed + 1);
                return Ok(report.keeping_state(POSITIONS[index]));
            }
        }
        self.judge_answers(Run { lines: answers.len(), answers, ..Run::default() })
    }

    /// For a check that cannot finish in time. All of the positions would take `needed`.
    fn give_up(&self, answers: &[u8], needed: Duration) -> Result<Report> {
        ensure!(
            !answers.is_empty(),
            "too slow to finish: it answered no position in that time. To wait, raise --total-time"
        );
        let (wrong, count) = (wrong_answers(answers), thousands(answers.len()));
        let cause =
            format!("all would take about {}. To wait, raise --total-time", duration(needed));
        let Some(&first) = wrong.first() else {
            bail!("too slow to finish: right on {count} positions, but {cause}")
        };
        let alone = self.alone(POSITIONS[first], false)?;
        let culprit = (!alone.is_right(&EXPECTED[first..=first])).then_some((first, alone));
        let mut report = Report::wrong_answers(answers, &wrong, culprit);
        report.notes.push(format!("The check stopped early: {cause}."));
        report.cause.get_or_insert(format!("a wrong answer, and too slow to finish: {cause}"));
        Ok(report)
    }

    /// `index` is the first position that `run` did not answer.
    fn find_failure(&self, index: usize, run: &Run) -> Result<Option<Culprit>> {
        let alone = self.alone(POSITIONS[index], run.is_slow())?;
        let reason = "cannot tell: it loaded once, but not again";
        ensure!(run.never_loaded || !alone.never_loaded, "{reason}\n{}", alone.stderr);
        if alone.failure.is_some() || !self.is_whole_program {
            return Ok(alone.failure.is_some().then_some((index, alone)));
        }
        // A short limit finds a plain hang quickly, and the run alone then confirms it.
        let short = self.seconds.min(0.05 + 3.0 * alone.time.as_secs_f64());
        let narrow =
            |seconds| self.narrow(0..POSITIONS.len(), seconds, |run, _| run.failure.is_some());
        match run.is_slow().then(|| narrow(short)).transpose()? {
            Some(Some(culprit)) => Ok(Some(culprit)),
            _ => narrow(self.seconds),
        }
    }

    /// For a run that ended well.
    fn judge_answers(&self, run: Run) -> Result<Report> {
        let (all, wrong) = (POSITIONS.len(), wrong_answers(&run.answers));
        if run.lines == all && wrong.is_empty() {
            return Ok(Report::right_on_all());
        }
        let first = wrong.first().copied().unwrap_or(run.lines.min(all - 1));
        let is_wrong: Fails = |run, slice| !run.is_right(&EXPECTED[slice]);
        let mut culprit = self.narrow(first..first + 1, self.seconds, is_wrong)?;
        if culprit.is_none() && self.is_whole_program {
            // A line that is skipped or added shifts all that follow it.
            culprit = self.narrow(0..first, self.seconds, is_wrong)?;
        }
        // A line that comes even with no position, such as a prompt, is no position's fault.
        let lines_alone = culprit.as_ref().map_or(1, |(_, alone)| alone.lines);
        if lines_alone > 1 && (self.start)(&[], self.seconds, f64::MAX)?.lines > 0 {
            culprit = None;
        }
        let counts =
            format!("{} for {} positions, a line each", thousands(run.lines), thousands(all));
        let cause = match run.lines.cmp(&all) {
            Ordering::Less => format!("too few answers: {counts}"),
            Ordering::Greater => format!("too many answers: {counts}"),
            _ if lines_alone != 1 && self.is_whole_program => {
                "some positions get no answer, and others several".into()
            }
            _ => return Ok(Report::wrong_answers(&run.answers, &wrong, culprit)),
        };
        let count = usize::from(culprit.is_some());
        let run = Run { failure: Some(Failure { verdict: Verdict::Wa, cause }), ..run };
        let report = Report::stopped(run, "", first + count, count);
        Ok(match culprit {
            Some((index, alone)) => report.blaming(POSITIONS[index], alone, &Pattern::default()),
            None => report,
        })
    }

    /// Runs ever smaller slices, to find a position that fails alone.
    fn narrow(&self, indices: Range<usize>, seconds: f64, fails: Fails) -> Result<Option<Culprit>> {
        let size = indices.len().div_ceil(SLICES).max(1);
        for start in indices.clone().step_by(size) {
            let slice = start..indices.end.min(start + size);
            let mut run = (self.start)(&POSITIONS[slice.clone()], seconds, f64::MAX)?;
            if slice.len() == 1 && run.is_slow() {
                run = self.alone(POSITIONS[start], true)?;
            }
            match (fails(&run, slice.clone()), slice.len()) {
                (false, _) => {}
                (true, 1) => return Ok(Some((start, run))),
                (true, _) => return self.narrow(slice, seconds, fails),
            }
        }
        Ok(None)
    }
}
