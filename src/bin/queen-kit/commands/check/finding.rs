//! What a check found. `report` turns it into text, and `json` into JSON.

use anyhow::Result;
use capture_the_queen::position::Position;

use super::positions::expected;
use crate::commands::Status;
use crate::process::Ending;
use crate::verdict::Verdict;

pub struct Report {
    pub finding: Finding,
    /// From the run of one position alone, or else of the run that failed.
    pub prints: Prints,
    /// Advice, a sentence each.
    pub notes: Vec<String>,
    /// How the check was weaker than LeetCode's.
    pub caveat: Option<String>,
}

pub enum Finding {
    RightOnAll,
    RightAt(Position),
    DoesNotBuild {
        message: String,
    },
    /// Every position got one answer, and these were wrong.
    WrongAnswers {
        wrong: Vec<Position>,
        blame: Blame,
    },
    /// The check ended before it had one answer for each position.
    Stopped {
        failure: Failure,
        checked: usize,
        failed: usize,
        blame: Blame,
    },
}

#[derive(Clone)]
pub struct Failure {
    pub verdict: Verdict,
    pub cause: String,
}

pub enum Blame {
    /// It fails on this position alone, with this answer if any.
    Position {
        position: Position,
        got: Option<String>,
    },
    /// It failed on this position, but is right on it alone.
    State(Position),
    NoPosition,
}

#[derive(Default)]
pub struct Prints {
    pub stdout: String,
    pub stderr: String,
}

/// A run on one position, in a process of its own.
pub struct Trial {
    pub position: Position,
    pub got: Option<String>,
    pub failure: Option<Failure>,
    pub prints: Prints,
}

impl Report {
    pub fn new(finding: Finding, prints: Prints) -> Self {
        Self { finding, prints, notes: Vec::new(), caveat: None }
    }

    pub fn verdict(&self) -> Verdict {
        match &self.finding {
            Finding::RightOnAll | Finding::RightAt(_) => Verdict::Ac,
            Finding::DoesNotBuild { .. } => Verdict::Ce,
            Finding::WrongAnswers { .. } => Verdict::Wa,
            Finding::Stopped { failure, .. } => failure.verdict,
        }
    }

    pub fn status(&self) -> Status {
        if self.verdict() == Verdict::Ac { Status::Passed } else { Status::Failed }
    }

    pub fn blame(&self) -> &Blame {
        match &self.finding {
            Finding::WrongAnswers { blame, .. } | Finding::Stopped { blame, .. } => blame,
            _ => &Blame::NoPosition,
        }
    }
}

impl Failure {
    /// The failure of a run that ended like this, unless it ended well.
    pub fn of(ending: &Ending) -> Option<Self> {
        Some(Self { verdict: Verdict::of_failure(ending)?, cause: ending.to_string() })
    }

    /// Whether a stall of the machine, or a cold start, could be the cause. One run cannot tell.
    pub fn may_be_stall(&self) -> bool {
        self.verdict == Verdict::Tle
    }

    pub fn wrong_answer(cause: impl Into<String>) -> Self {
        Self { verdict: Verdict::Wa, cause: cause.into() }
    }
}

/// Calls `run`, and once more if its `failure` may have been a stall.
pub fn rerun_if_stalled<T>(
    run: impl Fn() -> Result<T>,
    failure: fn(&T) -> &Option<Failure>,
) -> Result<T> {
    let first = run()?;
    if failure(&first).as_ref().is_some_and(Failure::may_be_stall) { run() } else { Ok(first) }
}

impl Trial {
    pub fn is_right(&self) -> bool {
        self.failure.is_none() && self.got == Some(expected(self.position).to_string())
    }

    /// Who is to blame for a failure on this position, and what was printed for it.
    pub fn into_blame(self) -> (Blame, Prints) {
        if self.is_right() {
            return (Blame::State(self.position), Prints::default());
        }
        let got = self.got.filter(|_| self.failure.is_none());
        (Blame::Position { position: self.position, got }, self.prints)
    }

    /// The report of `--at`.
    pub fn into_report(self) -> Report {
        if self.is_right() {
            return Report::new(Finding::RightAt(self.position), self.prints);
        }
        self.into_stop(1, "a wrong answer")
    }

    /// The report of a check that this trial failed. `if_wrong` is the cause if it did answer.
    pub fn into_stop(self, checked: usize, if_wrong: &str) -> Report {
        let failure = self.failure.clone().unwrap_or(Failure::wrong_answer(if_wrong));
        let (blame, prints) = self.into_blame();
        Report::new(Finding::Stopped { failure, checked, failed: 1, blame }, prints)
    }
}
