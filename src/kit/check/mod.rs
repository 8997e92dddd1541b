//! `queen-kit check`: compares a user's solution with the search on every position.
//!
//! Its words are defined here. A `Run` is what one process did, and it may end in a `Failure`. From
//! several runs comes a `Report`: the `Finding`, and the `Blame` for it.

mod advice;
mod answer;
mod batch;
mod calls;
pub mod command;
mod csv;
mod driver;
mod file;
mod json;
mod mistake;
mod positions;
mod program;
mod report;
mod several;
mod situations;
mod submissions;
mod summary;
mod table;

use capture_the_queen::position::Position;

use crate::judging::Verdict;
use crate::languages::compile_error::CompileError;
use crate::languages::stderr::Stderr;
use crate::process::Ending;
use answer::Answer;
use mistake::Mistake;
use positions::{POSITIONS, expected};

/// What one process did with some positions.
struct Run {
    /// A line for each position that it got to.
    answers: String,
    /// Whether the answers are a program's output, and not values that a method returned.
    is_output: bool,
    failure: Option<Failure>,
    prints: Prints,
}

#[derive(Clone)]
struct Failure {
    verdict: Verdict,
    cause: String,
}

#[derive(Default)]
struct Prints {
    stdout: String,
    stderr: Stderr,
    /// After a TLE, the line of the user's file that was running, if the runtime can tell.
    running_line: Option<usize>,
}

struct Report {
    finding: Finding,
    blame: Blame,
    /// From the run of the blamed position alone, or else of the run that failed.
    prints: Prints,
    /// Advice, a sentence each.
    notes: Vec<String>,
    /// How the check was weaker than LeetCode's.
    caveat: Option<String>,
    /// A sentence that goes with every verdict.
    warning: Option<&'static str>,
}

enum Finding {
    RightOnAll,
    RightAt(Position),
    DoesNotBuild(CompileError),
    /// It fails before any position has a part in it.
    FailsAtStart(Failure),
    /// Every position got one answer, and these were wrong, perhaps through a known mistake.
    WrongAnswers(Vec<Position>, Option<&'static Mistake>),
    /// The check ended before it had one answer for each position.
    Stopped {
        failure: Failure,
        checked: usize,
        failed: usize,
    },
}

enum Blame {
    /// It fails on this position alone, with this answer if any.
    Position(Position, Option<Answer>),
    /// It failed on this position, but is right on it alone.
    State(Position),
    NoPosition,
}

impl Run {
    /// For a run of one position.
    fn answer(&self) -> Option<Answer> {
        let text = self.answers.strip_suffix('\n').unwrap_or(&self.answers);
        (self.failure.is_none() && !text.is_empty()).then(|| Answer::new(text, self.is_output))
    }

    fn is_right_at(&self, position: Position) -> bool {
        self.answer() == Some(Answer::Number(expected(position) as i64))
    }

    fn ends_in(&self, verdict: Verdict) -> bool {
        self.failure.as_ref().is_some_and(|failure| failure.verdict == verdict)
    }

    fn is_slow(&self) -> bool {
        self.ends_in(Verdict::Tle)
    }
}

impl Failure {
    /// The failure of a run that ended like this, unless it ended well.
    fn of(ending: &Ending) -> Option<Self> {
        Some(Self { verdict: Verdict::of_failure(ending)?, cause: ending.to_string() })
    }

    fn wrong_answer(cause: impl Into<String>) -> Self {
        Self { verdict: Verdict::Wa, cause: cause.into() }
    }
}

impl Finding {
    /// For a line for each position, of which those at the indices `wrong` are wrong.
    fn wrong_answers(answers: &str, wrong: &[usize]) -> Self {
        let positions = wrong.iter().map(|&index| POSITIONS[index]).collect();
        Self::WrongAnswers(positions, mistake::behind(answers, wrong.len()))
    }

    /// How many positions were checked, and how many of them failed.
    fn counts(&self) -> (usize, usize) {
        match *self {
            Self::RightOnAll => (POSITIONS.len(), 0),
            Self::RightAt(_) => (1, 0),
            Self::DoesNotBuild(_) | Self::FailsAtStart(_) => (0, 0),
            Self::WrongAnswers(ref wrong, _) => (POSITIONS.len(), wrong.len()),
            Self::Stopped { checked, failed, .. } => (checked, failed),
        }
    }

    fn failure(&self) -> Option<&Failure> {
        match self {
            Self::FailsAtStart(failure) | Self::Stopped { failure, .. } => Some(failure),
            _ => None,
        }
    }

    fn mistake(&self) -> Option<&'static Mistake> {
        match *self {
            Self::WrongAnswers(_, mistake) => mistake,
            _ => None,
        }
    }
}

impl Report {
    fn new(finding: Finding, prints: Prints) -> Self {
        Self {
            finding,
            blame: Blame::NoPosition,
            prints,
            notes: Vec::new(),
            caveat: None,
            warning: None,
        }
    }

    /// For a failure at `position`. `alone` is a run of that position by itself.
    fn blaming(finding: Finding, position: Position, alone: Run) -> Self {
        if alone.is_right_at(position) {
            return Self { blame: Blame::State(position), ..Self::new(finding, Prints::default()) };
        }
        Self {
            blame: Blame::Position(position, alone.answer()),
            ..Self::new(finding, alone.prints)
        }
    }

    /// For a check that ends with this run of one position, after `checked` in all.
    fn ending_with(position: Position, alone: Run, checked: usize, if_wrong: &str) -> Self {
        let failure = alone.failure.clone().unwrap_or(Failure::wrong_answer(if_wrong));
        Self::blaming(Finding::Stopped { failure, checked, failed: 1 }, position, alone)
    }

    /// For `--at`.
    fn at(position: Position, alone: Run) -> Self {
        if alone.is_right_at(position) {
            return Self::new(Finding::RightAt(position), alone.prints);
        }
        Self::ending_with(position, alone, 1, "a wrong answer")
    }

    /// The runtime's own line for the error, if the solution crashed.
    fn crash_line(&self) -> Option<&str> {
        self.prints.stderr.error.as_deref().filter(|_| self.verdict() == Verdict::Re)
    }

    fn warning_and_notes(&self) -> impl Iterator<Item = &str> {
        self.warning.into_iter().chain(self.notes.iter().map(String::as_str))
    }

    fn verdict(&self) -> Verdict {
        match &self.finding {
            Finding::RightOnAll | Finding::RightAt(_) => Verdict::Ac,
            Finding::DoesNotBuild(_) => Verdict::Ce,
            Finding::WrongAnswers(..) => Verdict::Wa,
            Finding::FailsAtStart(failure) | Finding::Stopped { failure, .. } => failure.verdict,
        }
    }
}
