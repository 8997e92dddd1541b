//! How far a check of all positions has come, and whether it can finish in time.

use std::ops::Range;
use std::time::Duration;

use crate::check::run::{Failure, POSITIONS, Run};
use crate::process::TIME_TO_SHOW_PACE;

/// One run takes all positions, unless memory piles up. Then each takes a share.
pub struct Sweep {
    /// Those of the shares that ended well.
    pub answers: Vec<u8>,
    pub share_size: usize,
    pub spent: Duration,
    /// Set if the current share has failed once already, with no position to blame.
    pub first_failure: Option<Unexplained>,
}

impl Sweep {
    pub fn new() -> Self {
        let share_size = POSITIONS.len();
        Self { answers: Vec::new(), share_size, spent: Duration::ZERO, first_failure: None }
    }

    pub fn share(&self) -> Range<usize> {
        let start = self.answers.len();
        start..POSITIONS.len().min(start + self.share_size)
    }

    /// The answers so far, with those of a run on the current share.
    pub fn answers_with(&self, run: &Run) -> Vec<u8> {
        [&self.answers[..], &run.answers].concat()
    }

    /// How long all positions would take, at the pace so far.
    pub fn time_needed(&self, run: &Run) -> Duration {
        let for_share = run.time_needed.unwrap_or(run.time);
        let up_to_its_end = self.spent - run.time + for_share;
        up_to_its_end.mul_f64(POSITIONS.len() as f64 / self.share().end as f64)
    }

    /// Each run checks only its own pace, so this checks the overall pace too.
    pub fn is_too_slow(&self, run: &Run, total_seconds: Option<f64>) -> bool {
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
pub struct Unexplained {
    /// The first position that had no answer.
    pub index: usize,
    pub failure: Failure,
    pub stderr: String,
}
