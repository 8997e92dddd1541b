//! The line of progress during one long run. It follows the answers as they come.

use std::sync::{Mutex, PoisonError};

use capture_the_queen::position::Position;

use super::run::{Answers, expected};
use crate::process::Runner;
use crate::progress::{self, Bar};

/// The most that is read for one line of progress.
const CHUNK_BYTES: usize = 1 << 20;

/// Calls `run`, which runs a job on these positions. The answers start after `skipped_bytes`.
pub fn follow<T>(
    runner: &Runner,
    positions: &[Position],
    skipped_bytes: u64,
    run: impl FnOnce() -> T,
) -> T {
    let bar = Bar::start(positions.len());
    let follower = Mutex::new(Follower {
        positions,
        offset: skipped_bytes,
        answers: Answers::for_positions(positions.len()),
        right: 0,
    });

    let line = || {
        let mut follower = follower.lock().unwrap_or_else(PoisonError::into_inner);
        follower.catch_up(runner);

        let mut line = bar.at(follower.answers.finished().len());
        if let Some(position) = follower.first_wrong() {
            line += &format!("; wrong at {position}");
        }
        line
    };
    progress::with_line(line, run)
}

struct Follower<'a> {
    positions: &'a [Position],
    /// Where the output that has not been read yet starts.
    offset: u64,
    answers: Answers,
    /// How many answers from the start are known to be right.
    right: usize,
}

impl Follower<'_> {
    fn catch_up(&mut self, runner: &Runner) {
        let mut chunk = vec![0; CHUNK_BYTES];
        let length = runner.peek(self.offset, &mut chunk).unwrap_or(0);

        self.offset += length as u64;
        self.answers.read(&chunk[..length]);
    }

    fn first_wrong(&mut self) -> Option<Position> {
        while let Some(&answer) = self.answers.finished().get(self.right) {
            let position = self.positions[self.right];
            if answer != expected(position) {
                return Some(position);
            }
            self.right += 1;
        }
        None
    }
}
