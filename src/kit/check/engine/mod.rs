//! The one procedure behind every check: run some positions, try the first failure alone, and
//! narrow down only if it does not fail alone. A position is blamed only once it has failed alone.

#[cfg(test)]
mod tests;

use std::ops::Range;
use std::time::Duration;

use capture_the_queen::position::Position;

use super::doubt::Doubt;
use super::finding::{Circumstance, Culprit, Finding, LineFault, Tally};
use super::pattern::Pattern;
use super::run::{EXPECTED, Failure, POSITIONS, Request, Run, wrong_answers};
use crate::judging::Verdict;
use crate::process::TIME_TO_SHOW_PACE;
use crate::toolchain::BuildResult;

/// A slice that fails can take a whole time limit, so split into many slices and recurse less often.
const SLICES: usize = 16;

pub struct Engine<'a> {
    /// Makes one run.
    pub start: &'a dyn Fn(Request<'_>) -> BuildResult<Run>,
    /// The time limit for one position.
    pub seconds: f64,
    pub solver: Solver,
}

/// What answers the positions.
#[derive(Clone, Copy, PartialEq)]
pub enum Solver {
    /// The kit's driver writes one line for each position, at once.
    Method,
    /// It may skip a line, add one, or lose some in a buffer.
    WholeProgram,
}

/// How far a check of all positions has come. One run takes them all, unless memory piles up.
/// Then each takes a share.
struct Sweep {
    /// Those of the shares that ended well.
    answers: Vec<u8>,
    share_size: usize,
    spent: Duration,
    /// Set if the current share has failed once already, with no position to blame.
    first_failure: Option<Unexplained>,
}

impl Sweep {
    fn share(&self) -> Range<usize> {
        let start = self.answers.len();
        start..POSITIONS.len().min(start + self.share_size)
    }

    /// The answers so far, with those of a run on the current share.
    fn answers_with(&self, run: &Run) -> Vec<u8> {
        [&self.answers[..], &run.answers].concat()
    }

    /// How long all positions would take, at the pace so far.
    fn time_needed(&self, run: &Run) -> Duration {
        let for_share = run.time_needed.unwrap_or(run.time);
        let up_to_its_end = self.spent - run.time + for_share;
        up_to_its_end.mul_f64(POSITIONS.len() as f64 / self.share().end as f64)
    }

    /// Each run checks only its own pace, so this checks the overall pace too.
    fn is_too_slow(&self, run: &Run, total_seconds: Option<f64>) -> bool {
        if run.time_needed.is_some() {
            return true;
        }
        let Some(total_seconds) = total_seconds else { return false };

        let has_shown_pace = !self.answers.is_empty() && self.spent > TIME_TO_SHOW_PACE;
        let has_more_to_do = self.answers.len() + run.answers.len() < POSITIONS.len();
        let would_overrun = self.time_needed(run).as_secs_f64() > total_seconds;
        run.failure.is_none() && has_shown_pace && has_more_to_do && would_overrun
    }
}

/// A failure that no position causes alone.
struct Unexplained {
    /// The first position that had no answer.
    index: usize,
    failure: Failure,
    stderr: String,
}

/// A position that has failed alone, and that run.
type Confirmed = (Position, Run);

/// What `narrow` looks for.
#[derive(Clone, Copy)]
enum Sought {
    /// A crash, or a broken limit.
    Failure,
    /// That, or a wrong output.
    AnyFault,
}

impl Engine<'_> {
    /// A busy machine can make any run slow, so a slow one is repeated with nothing beside it.
    fn alone(&self, position: Position) -> BuildResult<Run> {
        let first = (self.start)(Request::new(&[position], self.seconds))?;
        if !first.is_slow() {
            return Ok(first);
        }
        self.alone_on_idle_machine(position)
    }

    /// The second run of a position that was slow.
    pub fn alone_on_idle_machine(&self, position: Position) -> BuildResult<Run> {
        let positions = [position];
        (self.start)(Request {
            has_machine_to_itself: true,
            ..Request::new(&positions, self.seconds)
        })
    }

    pub fn check_one(&self, position: Position) -> BuildResult<Finding> {
        let alone = self.alone(position)?;
        Ok(Finding::of_position(position, alone, Tally { checked: 1, failed: 0 }))
    }

    pub fn check_all(&self, total_seconds: Option<f64>) -> BuildResult<Finding> {
        let mut sweep = Sweep {
            answers: Vec::new(),
            share_size: POSITIONS.len(),
            spent: Duration::ZERO,
            first_failure: None,
        };

        while !sweep.share().is_empty() {
            let run = self.run_share(&mut sweep, total_seconds)?;
            if sweep.is_too_slow(&run, total_seconds) {
                return self.give_up(&sweep.answers_with(&run), sweep.time_needed(&run));
            }

            if let Some(failure) = run.failure.clone() {
                match self.explain_failure(&mut sweep, run, failure)? {
                    Some(finding) => return Ok(finding),
                    None => continue,
                }
            }

            forgive(sweep.first_failure.take())?;
            if self.solver == Solver::WholeProgram {
                return self.judge_answers(run);
            }
            sweep.answers.extend(run.answers);
        }

        let answers = sweep.answers;
        self.judge_answers(Run { lines: answers.len(), answers, ..Run::default() })
    }

    fn run_share(&self, sweep: &mut Sweep, total_seconds: Option<f64>) -> BuildResult<Run> {
        let mut request = Request::new(&POSITIONS[sweep.share()], self.seconds);
        request.total_seconds = total_seconds.map(|total| total - sweep.spent.as_secs_f64());

        let run = (self.start)(request)?;
        sweep.spent += run.time;
        Ok(run)
    }

    /// For a check that cannot finish in time.
    fn give_up(&self, answers: &[u8], time_needed: Duration) -> BuildResult<Finding> {
        if answers.is_empty() {
            return Err(Doubt::TooSlowForOneAnswer.into());
        }
        let Some(&first) = wrong_answers(answers).first() else {
            return Err(Doubt::TooSlowToFinish { right: answers.len(), time_needed }.into());
        };

        let alone = self.alone(POSITIONS[first])?;
        let is_right_alone = alone.is_right(&[EXPECTED[first]]);
        let culprit = if is_right_alone { None } else { Some((POSITIONS[first], alone)) };
        Ok(Finding::of_wrong_answers(answers, culprit, Some(time_needed)))
    }

    /// For a run that did not end well. `None` means that the share is to be run again.
    fn explain_failure(
        &self,
        sweep: &mut Sweep,
        run: Run,
        failure: Failure,
    ) -> BuildResult<Option<Finding>> {
        let share = sweep.share();
        let answered = share.start + run.answers.len();
        let failed = wrong_answers(&sweep.answers_with(&run)).len();

        if self.solver == Solver::WholeProgram && answered == share.end && failed == 0 {
            let tally = Tally { checked: answered, failed };
            let when = Circumstance::AfterEveryAnswer;
            return Ok(Some(Finding::FailsAnyway { tally, failure, when, prints: run.prints }));
        }

        // The suspect is the first position with no answer, or else the first of all.
        let suspect = if answered < share.end { answered } else { share.start };
        let tally = Tally { checked: share.end.min(answered + 1), failed };
        if let Some((position, alone)) = self.find_failure(suspect, &run)? {
            return Ok(Some(Finding::of_position(position, alone, tally)));
        }

        // LeetCode makes far fewer calls, so memory that merely piles up is no fault.
        if failure.verdict == Verdict::Mle && self.solver == Solver::Method && share.len() > 1 {
            sweep.share_size = run.answers.len().div_ceil(2).max(1);
            return Ok(None);
        }

        let Some(earlier) = &sweep.first_failure else {
            sweep.first_failure =
                Some(Unexplained { index: suspect, failure, stderr: run.prints.stderr });
            return Ok(None);
        };

        // The share has failed twice, and no position fails alone.
        if self.solver == Solver::WholeProgram {
            let tally = Tally { checked: tally.checked - 1, failed };
            let when = Circumstance::OnlyWithManyPositions;
            return Ok(Some(Finding::FailsAnyway { tally, failure, when, prints: run.prints }));
        }

        // Two stalls at different places may be the machine's, and a first call has no state to meet.
        let may_be_stalls = run.is_slow() && earlier.index != suspect;
        if may_be_stalls || suspect == share.start {
            return Err(Doubt::FailsNowAndThen(failure).into());
        }

        let tally = Tally { failed: failed + 1, ..tally };
        let position = POSITIONS[suspect];
        Ok(Some(Finding::FailsAfterOthers { tally, failure, position, prints: run.prints }))
    }

    /// Looks for a position that fails alone, starting with the `suspect` of the failed `run`.
    fn find_failure(&self, suspect: usize, run: &Run) -> BuildResult<Option<Confirmed>> {
        let position = POSITIONS[suspect];
        let alone = if run.is_slow() {
            self.alone_on_idle_machine(position)?
        } else {
            self.alone(position)?
        };
        if alone.never_loaded && !run.never_loaded {
            return Err(Doubt::LoadedOnlyOnce { stderr: alone.prints.stderr }.into());
        }

        if alone.failure.is_some() {
            return Ok(Some((position, alone)));
        }
        if self.solver == Solver::Method {
            return Ok(None);
        }

        // A whole program may have lost answers in a buffer, so any position may be the one.
        let all = 0..POSITIONS.len();
        if run.is_slow() {
            // A short limit finds a plain hang quickly, and the run alone then confirms it.
            let short = self.seconds.min(0.05 + 3.0 * alone.time.as_secs_f64());
            if let Some(confirmed) = self.narrow(all.clone(), short, Sought::Failure)? {
                return Ok(Some(confirmed));
            }
        }
        self.narrow(all, self.seconds, Sought::Failure)
    }

    /// For a run over all positions that ended well.
    fn judge_answers(&self, run: Run) -> BuildResult<Finding> {
        let first_wrong = wrong_answers(&run.answers).first().copied();
        if run.lines == POSITIONS.len() && first_wrong.is_none() {
            return Ok(Finding::RightOnAll);
        }

        // With no wrong answer, it is the first position with no line, or the last of all.
        let suspect = first_wrong.unwrap_or(run.lines.min(POSITIONS.len() - 1));
        let mut confirmed = self.find_wrong_output(suspect)?;

        // A line that comes even with no position, such as a prompt, is no position's fault.
        let lines_alone = confirmed.as_ref().map_or(1, |(_, alone)| alone.lines);
        if lines_alone > 1 && (self.start)(Request::new(&[], self.seconds))?.lines > 0 {
            confirmed = None;
        }

        let Some(lines) = self.line_fault(run.lines, lines_alone) else {
            return Ok(Finding::of_wrong_answers(&run.answers, confirmed, None));
        };

        // Past a missing or extra line the answers mean nothing, so only the culprit counts.
        let culprit =
            confirmed.map(|(at, alone)| Culprit::with_advice(at, alone, &Pattern::default()));
        let failed = usize::from(culprit.is_some());
        let tally = Tally { checked: suspect + failed, failed };
        Ok(Finding::WrongLines { tally, lines, culprit, prints: run.prints })
    }

    fn find_wrong_output(&self, suspect: usize) -> BuildResult<Option<Confirmed>> {
        let confirmed = self.narrow(suspect..suspect + 1, self.seconds, Sought::AnyFault)?;
        if confirmed.is_some() || self.solver == Solver::Method {
            return Ok(confirmed);
        }

        // A line that is skipped or added shifts all that follow it, so the cause may lie earlier.
        self.narrow(0..suspect, self.seconds, Sought::AnyFault)
    }

    /// `lines` is the count for all positions, and `lines_alone` for the one that is wrong alone.
    fn line_fault(&self, lines: usize, lines_alone: usize) -> Option<LineFault> {
        if lines < POSITIONS.len() {
            Some(LineFault::TooFew(lines))
        } else if lines > POSITIONS.len() {
            Some(LineFault::TooMany(lines))
        } else if lines_alone != 1 && self.solver == Solver::WholeProgram {
            Some(LineFault::Uneven)
        } else {
            None
        }
    }

    /// Runs ever smaller slices, to find a position that fails alone.
    fn narrow(
        &self,
        indices: Range<usize>,
        seconds: f64,
        sought: Sought,
    ) -> BuildResult<Option<Confirmed>> {
        let size = indices.len().div_ceil(SLICES).max(1);

        for start in indices.clone().step_by(size) {
            let slice = start..indices.end.min(start + size);
            let mut run = (self.start)(Request::new(&POSITIONS[slice.clone()], seconds))?;
            if slice.len() == 1 && run.is_slow() {
                run = self.alone_on_idle_machine(POSITIONS[start])?;
            }

            let has_it = match sought {
                Sought::Failure => run.failure.is_some(),
                Sought::AnyFault => !run.is_right(&EXPECTED[slice.clone()]),
            };
            if has_it && slice.len() == 1 {
                return Ok(Some((POSITIONS[start], run)));
            }
            if has_it {
                return self.narrow(slice, seconds, sought);
            }
        }
        Ok(None)
    }
}

/// For a share that has now ended well. An earlier hang may have been a stall of the machine, but
/// the machine causes no crash.
fn forgive(earlier: Option<Unexplained>) -> Result<(), Doubt> {
    match earlier {
        Some(Unexplained { failure, stderr, .. }) if failure.verdict != Verdict::Tle => {
            Err(Doubt::CrashedOnlyOnce { failure, stderr })
        }
        _ => Ok(()),
    }
}
