//! Runs the cases in parallel, and confirms a TLE with the program running alone.
//!
//! A program that always hangs should not take twice as long to judge. So once a TLE is confirmed,
//! the others wait for their second run until some case has ended in time. If none does, they stand.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::judge::Judge;
use super::not_judged::NotJudged;
use super::pairing::Case;
use super::report::Judged;
use crate::judging::verdict::Verdict;
use crate::process::{Runner, pool};
use crate::terminal::{console, progress};

type Judgement = Result<Judged, NotJudged>;

enum Attempt<'a> {
    Final(Judgement),
    /// A TLE that has had no second run.
    Unconfirmed(&'a Case, Judged),
}

struct Schedule<'a> {
    judge: &'a Judge,
    has_ended_in_time: AtomicBool,
    /// It is locked during a second run, so that the next one knows the result.
    has_confirmed_tle: Mutex<bool>,
}

/// Gives `take` the judgement of each case, in their order, until it breaks.
pub fn judge_all<Stop: Send>(
    runners: &[Runner],
    cases: &[Case],
    judge: &Judge,
    mut take: impl FnMut(Judgement) -> ControlFlow<Stop> + Send,
) -> Option<Stop> {
    let schedule =
        Schedule { judge, has_ended_in_time: false.into(), has_confirmed_tle: false.into() };
    let done = AtomicUsize::new(0);
    let mut held = Vec::new();
    let run_all = || {
        let take_or_hold = |attempt| {
            done.fetch_add(1, Relaxed);
            match attempt {
                Attempt::Final(judgement) if held.is_empty() => take(judgement).map_break(Some),
                Attempt::Final(Err(NotJudged::AnyCase(_))) => {
                    held.push(attempt);
                    Break(None)
                }
                _ => {
                    held.push(attempt);
                    Continue(())
                }
            }
        };
        pool::in_order(runners, cases, |runner, case| schedule.attempt(runner, case), take_or_hold)
    };
    let stop = progress::with_bar(cases.len(), || done.load(Relaxed), run_all).flatten();
    if !held.is_empty() && !schedule.has_ended_in_time.load(Relaxed) {
        console::error("no case ended in time, so only one TLE was confirmed by a run alone");
    }
    let finish = |attempt| take(schedule.finish(&runners[0], attempt));
    stop.or_else(|| held.into_iter().try_for_each(finish).break_value())
}

impl Schedule<'_> {
    fn attempt<'a>(&self, runner: &Runner, case: &'a Case) -> Attempt<'a> {
        let first = match self.judge.run(runner, case) {
            Ok(judged) if judged.verdict == Verdict::Tle => judged,
            judgement => return self.in_time(judgement),
        };
        let mut has_confirmed =
            self.has_confirmed_tle.lock().unwrap_or_else(PoisonError::into_inner);
        if *has_confirmed && !self.has_ended_in_time.load(Relaxed) {
            return Attempt::Unconfirmed(case, first);
        }
        match self.run_again(runner, case) {
            Ok(judged) if judged.verdict == Verdict::Tle => {
                *has_confirmed = true;
                Attempt::Final(Ok(judged))
            }
            judgement => self.in_time(judgement),
        }
    }

    fn run_again(&self, runner: &Runner, case: &Case) -> Judgement {
        let judged = runner.alone(|| self.judge.run(runner, case))?;
        Ok(Judged { slow_at_first: judged.verdict != Verdict::Tle, ..judged })
    }

    fn in_time<'a>(&self, judgement: Judgement) -> Attempt<'a> {
        self.has_ended_in_time.store(true, Relaxed);
        Attempt::Final(judgement)
    }

    fn finish(&self, runner: &Runner, attempt: Attempt<'_>) -> Judgement {
        match attempt {
            Attempt::Final(judgement) => judgement,
            Attempt::Unconfirmed(case, _) if self.has_ended_in_time.load(Relaxed) => {
                self.run_again(runner, case)
            }
            Attempt::Unconfirmed(_, first) => Ok(first),
        }
    }
}
