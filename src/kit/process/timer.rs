//! Follows a job's `Clock`: the time that counts against its limit, and whether it can still finish.

use std::time::{Duration, Instant};

use super::job::TIME_TO_SHOW_PACE;

pub struct Timer {
    started: Instant,
    restarted: Instant,
    lines: usize,
    /// The pace is measured from here, since the first line may have taken any time.
    pace_start: Option<Checkpoint>,
}

#[derive(Clone, Copy)]
struct Checkpoint {
    time: Duration,
    lines: usize,
}

impl Timer {
    pub fn start() -> Self {
        let now = Instant::now();
        Self { started: now, restarted: now, lines: 0, pace_start: None }
    }

    pub fn since_start(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time that the limit applies to.
    pub fn on_clock(&self) -> Duration {
        self.restarted.elapsed()
    }

    pub fn lines(&self) -> usize {
        self.lines
    }

    pub fn leave_out(&mut self, pause: Duration) {
        self.started += pause;
        self.restarted += pause;
    }

    /// Restarts the clock if these bytes end a line, and says whether they do.
    pub fn count_lines(&mut self, bytes: &[u8]) -> bool {
        let count = bytes.iter().filter(|&&byte| byte == b'\n').count();
        if count == 0 {
            return false;
        }

        self.lines += count;
        self.restarted = Instant::now();
        true
    }

    /// How many more seconds `wanted` lines will take at the pace so far, once that is known.
    /// Call this only when new lines have been counted.
    pub fn seconds_to_reach(&mut self, wanted: usize) -> Option<f64> {
        if self.lines <= 1 {
            return None;
        }

        let now = Checkpoint { time: self.since_start(), lines: self.lines };
        let start = *self.pace_start.get_or_insert(now);
        if now.time <= TIME_TO_SHOW_PACE || now.lines == start.lines {
            return None;
        }

        let seconds = now.time.saturating_sub(start.time).as_secs_f64();
        let seconds_each = seconds / (now.lines - start.lines) as f64;
        Some(seconds_each * wanted.saturating_sub(now.lines) as f64)
    }
}
