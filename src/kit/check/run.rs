//! Every position with the search's answer, and what one process did with some of them.

use std::io::{self, Read};
use std::sync::LazyLock;
use std::time::Duration;

use capture_the_queen::position::Position;
use capture_the_queen::search::shortest_capture;

use super::answers::{Answers, OTHER};
use crate::judging::Verdict;
use crate::process::{Ending, Outcome, Runner};

/// How much of the answers is also kept as text.
const TEXT_BYTES: u64 = 1 << 16;

/// Simplest first: in the smallest corner of the board, then nearest to (1, 1).
pub static POSITIONS: LazyLock<Vec<Position>> = LazyLock::new(|| {
    // Every check waits for this, so it fills buckets and does not sort.
    let mut by_corner_and_sum = vec![vec![Vec::new(); 6 * 8 + 1]; 8 + 1];
    for position in Position::all() {
        let numbers = position.numbers();
        let corner = numbers.into_iter().fold(0, i32::max);
        let sum: i32 = numbers.into_iter().sum();
        by_corner_and_sum[corner as usize][sum as usize].push(position);
    }

    by_corner_and_sum.into_iter().flatten().flatten().collect()
});

/// The answer to each of `POSITIONS`.
pub static EXPECTED: LazyLock<Vec<u8>> =
    LazyLock::new(|| POSITIONS.iter().copied().map(expected).collect());

pub fn expected(position: Position) -> u8 {
    shortest_capture(position).len() as u8
}

/// The indices of the wrong ones among the answers to the first positions.
pub fn wrong_answers(answers: &[u8]) -> Vec<usize> {
    (0..answers.len()).filter(|&at| answers[at] != EXPECTED[at]).collect()
}

/// Positions, and the answer that each got.
pub struct Answered {
    pub positions: Vec<Position>,
    pub answers: Vec<u8>,
    pub wrong: Vec<(Position, u8)>,
}

impl Answered {
    /// For the answers to the first of `POSITIONS`.
    pub fn from_start(answers: Vec<u8>) -> Self {
        let wrong = wrong_answers(&answers).into_iter().map(|at| (POSITIONS[at], answers[at]));
        Self { positions: POSITIONS[..answers.len()].into(), wrong: wrong.collect(), answers }
    }

    /// There may be fewer answers than positions.
    pub fn add(&mut self, positions: &[Position], answers: &[u8]) {
        for (&position, &answer) in positions.iter().zip(answers) {
            self.positions.push(position);
            self.answers.push(answer);
            if answer != expected(position) {
                self.wrong.push((position, answer));
            }
        }
    }
}

/// A run to make, on some positions.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub positions: &'a [Position],
    pub seconds_each: f64,
    /// The run is given up once it cannot finish in this time.
    pub total_seconds: Option<f64>,
    /// Whether nothing else may run beside it. That is for the second run of a slow position.
    pub has_machine_to_itself: bool,
}

impl<'a> Request<'a> {
    pub fn new(positions: &'a [Position], seconds_each: f64) -> Self {
        Self { positions, seconds_each, total_seconds: None, has_machine_to_itself: false }
    }

    /// Calls `work`, whose jobs run alone if this request asks for that.
    pub fn serve<T>(self, runner: &Runner, work: impl FnOnce() -> T) -> T {
        if self.has_machine_to_itself { runner.alone(work) } else { work() }
    }
}

/// How a process ended, if it did not end well.
#[derive(Clone, Debug)]
pub struct Failure {
    pub verdict: Verdict,
    pub cause: String,
}

/// What a report shows of a run, apart from its answers.
#[derive(Default)]
pub struct Prints {
    pub stdout: String,
    pub stderr: String,
    /// What was thrown, if the driver could tell that from the rest of stderr.
    pub crash: Option<String>,
    /// The first line of the user's file that stderr names.
    pub line: Option<usize>,
    /// Likely causes of a failure.
    pub hints: Vec<String>,
}

#[derive(Default)]
pub struct Run {
    /// One for each position that it got to.
    pub answers: Vec<u8>,
    /// How many lines of answers it gave. A whole program may give too many.
    pub lines: usize,
    /// The start of those lines, as text.
    pub text: String,
    /// Whether that text is a whole program's output, and not a value that a method returned.
    pub is_output: bool,
    pub failure: Option<Failure>,
    /// Whether it ended before the user's file had loaded, so that no position had a part in it.
    pub never_loaded: bool,
    /// If it was given up as too slow to finish, how long all of its positions would have taken.
    pub time_needed: Option<Duration>,
    /// Whether its one position gets another answer when the stack is filled with other words.
    pub reads_unset_local: bool,
    pub time: Duration,
    pub prints: Prints,
}

impl Run {
    pub fn new(outcome: &Outcome, mut output: impl Read, positions: usize) -> io::Result<Self> {
        let mut start = Vec::new();
        output.by_ref().take(TEXT_BYTES).read_to_end(&mut start)?;
        let answers = Answers::read(start.chain(output), positions)?;

        let failure = Verdict::of_failure(&outcome.ending)
            .map(|verdict| Failure { verdict, cause: outcome.ending.to_string() });

        let mut time_needed = None;
        if outcome.ending == Ending::GivenUp {
            time_needed =
                Some(outcome.time.mul_f64(positions as f64 / answers.lines.max(1) as f64));
        }

        Ok(Self {
            answers: answers.digits,
            lines: answers.lines,
            text: String::from_utf8_lossy(&start).trim_end_matches([' ', '\t', '\r', '\n']).into(),
            failure,
            time_needed,
            time: outcome.time,
            ..Self::default()
        })
    }

    /// For a run of one position.
    pub fn only_answer(&self) -> u8 {
        match self.answers[..] {
            [answer] if self.lines == 1 => answer,
            _ => OTHER,
        }
    }

    /// For a run of one position. A search that finds no way often gives infinity, which counts.
    pub fn is_above_two(&self) -> bool {
        self.text.parse::<f64>().is_ok_and(|answer| answer > 2.0)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.failure.as_ref().map(|failure| failure.verdict)
    }

    pub fn is_slow(&self) -> bool {
        self.verdict() == Some(Verdict::Tle)
    }

    pub fn is_right(&self, expected: &[u8]) -> bool {
        self.failure.is_none() && self.lines == expected.len() && self.answers == expected
    }
}
