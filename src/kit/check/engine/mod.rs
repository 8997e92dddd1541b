//! The one procedure behind every check: run some positions, try the first failure alone, and
//! narrow down only if it does not fail alone. A position is blamed only once it has failed alone.

pub mod finding;
mod sweep;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

use capture_the_queen::position::Position;
use itertools::Itertools;

use crate::built_in::named_positions;
use crate::check::advice::pattern::Pattern;
use crate::check::no_verdict::NoVerdict;
use crate::check::run::{
    Answered, EXPECTED, Failure, POSITIONS, Request, Run, expected, wrong_answers,
};
use crate::judging::Verdict;
use finding::{Circumstance, Culprit, Finding, LineFault, Tally};
use sweep::{Sweep, Unexplained};

/// A slice that fails can take a whole time limit, so split into many slices and recurse less often.
const SLICES: usize = 16;
/// How long the kit's testcases may take, before a check is given up.
const SECONDS_FOR_TESTCASES: f64 = 10.0;

pub struct Engine<'a> {
    /// Makes one run.
    pub start: &'a dyn Fn(Request<'_>) -> anyhow::Result<Run>,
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

/// A position that has failed alone, and that run.
type Confirmed = (Position, Run);

/// A run on the sweep's share that did not end well.
struct FailedRun {
    run: Run,
    failure: Failure,
    /// The first position with no answer, or else the first of the share.
    suspect: usize,
    has_every_answer: bool,
    /// It has the first position with no answer as checked, but not as failed.
    tally: Tally,
}

impl FailedRun {
    fn new(sweep: &Sweep, run: Run, failure: Failure) -> Self {
        let share = sweep.share();
        let answered = share.start + run.answers.len();
        let has_every_answer = answered == share.end;

        let suspect = if has_every_answer { share.start } else { answered };
        let checked = share.end.min(answered + 1);
        let failed = wrong_answers(&sweep.answers_with(&run)).len();
        Self { run, failure, suspect, has_every_answer, tally: Tally { checked, failed } }
    }

    fn blaming_no_position(self, when: Circumstance) -> Finding {
        let Self { tally, failure, run, .. } = self;
        Finding::FailsAnyway { tally, failure, when, prints: run.prints }
    }
}

/// What follows from a `FailedRun`.
enum NextStep {
    Report(Box<Finding>),
    TakeSmallerShares(usize),
    TryAgain(Unexplained),
}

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
    fn alone(&self, position: Position) -> Result<Run, NoVerdict> {
        let first = (self.start)(Request::new(&[position], self.seconds))?;
        if !first.is_slow() {
            return Ok(first);
        }
        self.alone_on_idle_machine(position)
    }

    /// The second run of a position that was slow.
    pub fn alone_on_idle_machine(&self, position: Position) -> Result<Run, NoVerdict> {
        let positions = [position];
        let request = Request::new(&positions, self.seconds);
        Ok((self.start)(Request { has_machine_to_itself: true, ..request })?)
    }

    pub fn check_one(&self, position: Position) -> Result<Finding, NoVerdict> {
        let alone = self.alone(position)?;
        Ok(Finding::of_position(position, alone, Tally { checked: 1, failed: 0 }))
    }

    pub fn check_all(&self, total_seconds: Option<f64>) -> Result<Finding, NoVerdict> {
        let mut sweep = Sweep::new();
        while !sweep.share().is_empty() {
            let run = self.run_share(&mut sweep, total_seconds)?;
            if sweep.is_too_slow(&run, total_seconds) {
                return self.give_up(sweep.answers_with(&run), sweep.time_needed(&run));
            }

            if let Some(failure) = run.failure.clone() {
                let failed = FailedRun::new(&sweep, run, failure);
                match self.explain_failure(&sweep, failed)? {
                    NextStep::Report(finding) => return Ok(*finding),
                    NextStep::TakeSmallerShares(size) => sweep.share_size = size,
                    NextStep::TryAgain(failure) => sweep.first_failure = Some(failure),
                }
                continue;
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

    fn run_share(&self, sweep: &mut Sweep, total_seconds: Option<f64>) -> Result<Run, NoVerdict> {
        let mut request = Request::new(&POSITIONS[sweep.share()], self.seconds);
        request.total_seconds = total_seconds.map(|total| total - sweep.spent.as_secs_f64());

        let run = (self.start)(request)?;
        sweep.spent += run.time;
        Ok(run)
    }

    /// For a check that cannot finish in time.
    fn give_up(&self, answers: Vec<u8>, time_needed: Duration) -> Result<Finding, NoVerdict> {
        let right = answers.len();
        let mut answered = Answered::from_start(answers);

        // The first positions all lie in one corner, and the testcases lie all over the board.
        if answered.wrong.is_empty()
            && let Some(finding) = self.try_testcases(&mut answered)?
        {
            return Ok(finding);
        }

        let Some(&(position, _)) = answered.wrong.first() else {
            return Err(NoVerdict::TooSlowToFinish { right, time_needed });
        };
        let alone = self.alone(position)?;
        let is_right_alone = alone.is_right(&[expected(position)]);
        let culprit = if is_right_alone { None } else { Some((position, alone)) };
        Ok(Finding::of_wrong_answers(&answered, culprit, Some(time_needed)))
    }

    /// Adds the answers to the kit's testcases. There is a finding if one crashes or hangs first.
    fn try_testcases(&self, answered: &mut Answered) -> Result<Option<Finding>, NoVerdict> {
        let named: HashSet<Position> = named_positions().map(|(_, position)| position).collect();
        let unanswered = POSITIONS[answered.positions.len()..].iter().copied();
        let testcases = unanswered.filter(|position| named.contains(position)).collect_vec();

        let mut request = Request::new(&testcases, self.seconds);
        request.total_seconds = Some(SECONDS_FOR_TESTCASES);
        let run = (self.start)(request)?;
        answered.add(&testcases, &run.answers);

        let has_failed = run.failure.is_some() && run.time_needed.is_none();
        if has_failed
            && answered.wrong.is_empty()
            && let Some(&suspect) = testcases.get(run.answers.len())
            && let Some((position, alone)) = self.find_failure(suspect, &run)?
        {
            let tally = Tally { checked: answered.positions.len() + 1, failed: 0 };
            return Ok(Some(Finding::of_position(position, alone, tally)));
        }
        Ok(None)
    }

    /// Tries the causes from the plainest on.
    fn explain_failure(&self, sweep: &Sweep, failed: FailedRun) -> Result<NextStep, NoVerdict> {
        // A whole program may fail once its work is done.
        let has_done_its_work = failed.has_every_answer && failed.tally.failed == 0;
        if self.solver == Solver::WholeProgram && has_done_its_work {
            let finding = failed.blaming_no_position(Circumstance::AfterEveryAnswer);
            return Ok(NextStep::Report(finding.into()));
        }

        // Most often, one position fails alone.
        let suspect = POSITIONS[failed.suspect];
        if let Some((position, alone)) = self.find_failure(suspect, &failed.run)? {
            let finding = Finding::of_position(position, alone, failed.tally);
            return Ok(NextStep::Report(finding.into()));
        }

        // LeetCode makes far fewer calls, so memory that merely piles up is no fault.
        let may_pile_up = self.solver == Solver::Method && sweep.share().len() > 1;
        if failed.failure.verdict == Verdict::Mle && may_pile_up {
            let half_of_what_fits = failed.run.answers.len().div_ceil(2).max(1);
            return Ok(NextStep::TakeSmallerShares(half_of_what_fits));
        }

        // Any other failure counts only if it comes twice.
        let Some(first) = &sweep.first_failure else {
            let FailedRun { suspect, failure, run, .. } = failed;
            let stderr = run.prints.stderr;
            return Ok(NextStep::TryAgain(Unexplained { index: suspect, failure, stderr }));
        };
        let finding = self.explain_second_failure(failed, first, sweep.share().start)?;
        Ok(NextStep::Report(finding.into()))
    }

    /// The share has failed twice, and no position fails alone.
    fn explain_second_failure(
        &self,
        mut failed: FailedRun,
        first: &Unexplained,
        start_of_share: usize,
    ) -> Result<Finding, NoVerdict> {
        if self.solver == Solver::WholeProgram {
            failed.tally.checked -= 1;
            return Ok(failed.blaming_no_position(Circumstance::OnlyWithManyPositions));
        }

        // Two stalls at different places may be the machine's, and a first call has no state to meet.
        let FailedRun { run, failure, suspect, mut tally, .. } = failed;
        let may_be_stalls = run.is_slow() && first.index != suspect;
        if may_be_stalls || suspect == start_of_share {
            return Err(NoVerdict::FailsNowAndThen(failure));
        }

        tally.failed += 1;
        let position = POSITIONS[suspect];
        Ok(Finding::FailsAfterOthers { tally, failure, position, prints: run.prints })
    }

    /// Looks for a position that fails alone, starting with the one where the `run` failed.
    fn find_failure(&self, position: Position, run: &Run) -> Result<Option<Confirmed>, NoVerdict> {
        let alone = if run.is_slow() {
            self.alone_on_idle_machine(position)?
        } else {
            self.alone(position)?
        };
        if alone.never_loaded && !run.never_loaded {
            return Err(NoVerdict::LoadedOnlyOnce { stderr: alone.prints.stderr });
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
    fn judge_answers(&self, run: Run) -> Result<Finding, NoVerdict> {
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
            let answered = Answered::from_start(run.answers);
            return Ok(Finding::of_wrong_answers(&answered, confirmed, None));
        };

        // Past a missing or extra line the answers mean nothing, so only the culprit counts.
        let culprit =
            confirmed.map(|(at, alone)| Culprit::with_advice(at, alone, &Pattern::default()));
        let failed = usize::from(culprit.is_some());
        let tally = Tally { checked: suspect + failed, failed };
        Ok(Finding::WrongLines { tally, lines, culprit, prints: run.prints })
    }

    fn find_wrong_output(&self, suspect: usize) -> Result<Option<Confirmed>, NoVerdict> {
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
    ) -> Result<Option<Confirmed>, NoVerdict> {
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
fn forgive(earlier: Option<Unexplained>) -> Result<(), NoVerdict> {
    match earlier {
        Some(Unexplained { failure, stderr, .. }) if failure.verdict != Verdict::Tle => {
            Err(NoVerdict::CrashedOnlyOnce { failure, stderr })
        }
        _ => Ok(()),
    }
}
