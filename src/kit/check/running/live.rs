//! The line of progress during one long run. It follows the answers as they come.

use std::io::Read;
use std::sync::{Mutex, PoisonError};

use capture_the_queen::input::Newlines;
use capture_the_queen::position::Position;

use crate::check::answers::Answers;
use crate::check::run::expected;
use crate::process::Runner;
use crate::progress::{self, Bar};

/// The most that is read for one line of progress.
const CHUNK_BYTES: usize = 1 << 20;

/// Calls `run`, in which each runner in turn has one of the stretches. Their answers start after
/// `skipped_bytes`.
pub fn follow<T>(
    runners: &[Runner],
    stretches: &[&[Position]],
    skipped_bytes: usize,
    run: impl FnOnce() -> T,
) -> T {
    let mut followers = Vec::new();
    for (runner, positions) in runners.iter().zip(stretches) {
        followers.push(Follower {
            positions,
            output: Newlines::new(runner.peek()),
            bytes_to_skip: skipped_bytes,
            answers: Answers::for_positions(positions.len()),
            right: 0,
        });
    }
    let followers = Mutex::new(followers);
    let bar = Bar::start(stretches.iter().map(|positions| positions.len()).sum());

    let line = || {
        let mut followers = followers.lock().unwrap_or_else(PoisonError::into_inner);
        followers.iter_mut().for_each(Follower::catch_up);

        let mut line = bar.at(followers.iter().map(|it| it.answers.finished().len()).sum());
        if let Some(position) = followers.iter_mut().find_map(Follower::first_wrong) {
            line += &format!("; wrong at {position}");
        }
        line
    };
    progress::with_line(line, run)
}

struct Follower<'a, R> {
    positions: &'a [Position],
    output: R,
    bytes_to_skip: usize,
    answers: Answers,
    /// How many answers from the start are known to be right.
    right: usize,
}

impl<R: Read> Follower<'_, R> {
    fn catch_up(&mut self) {
        let mut chunk = vec![0; CHUNK_BYTES];
        let length = self.output.read(&mut chunk).unwrap_or(0);

        let skipped = self.bytes_to_skip.min(length);
        self.bytes_to_skip -= skipped;
        self.answers.add(&chunk[skipped..length]);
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
