//! A line of progress, for work that takes a while at a terminal. There is one at a time: work
//! inside other work shows none of its own.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::terminal::{duration, set_status_line, thousands};

const TICK: Duration = Duration::from_millis(200);
/// It leaves room for a wrong position on a screen of 80 columns.
const BAR_COLUMNS: usize = 20;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Bar {
    total: usize,
    started: Instant,
}

impl Bar {
    pub fn start(total: usize) -> Self {
        Self { total, started: Instant::now() }
    }

    /// The bar, the count, and the time that is left.
    pub fn at(&self, done: usize) -> String {
        let done = done.min(self.total);
        let filled = "#".repeat(BAR_COLUMNS * done / self.total.max(1));
        let line = format!("[{filled:BAR_COLUMNS$}] {}/{}", thousands(done), thousands(self.total));
        if done == 0 {
            return line;
        }

        let left = self.started.elapsed().mul_f64((self.total - done) as f64 / done as f64);
        format!("{line}, {} left", duration(left))
    }
}

/// Runs `work`, and asks `line` for the text to show at each tick.
pub fn with_line<T>(line: impl Fn() -> String + Sync, work: impl FnOnce() -> T) -> T {
    show_during(2 * TICK, line, work)
}

/// Runs `work`, with a spinner once it has taken a second.
pub fn with_spinner<T>(message: &str, work: impl FnOnce() -> T) -> T {
    show_during(5 * TICK, || message.into(), work)
}

fn show_during<T>(wait: Duration, line: impl Fn() -> String + Sync, work: impl FnOnce() -> T) -> T {
    if !console::user_attended_stderr() || console::is_dumb() || IS_TAKEN.swap(true, SeqCst) {
        return work();
    }

    let result = thread::scope(|scope| {
        // Dropping `_working` tells the thread that the work has ended.
        let (_working, finished) = mpsc::channel();
        scope.spawn(|| show_until(finished, wait, &line));
        work()
    });

    set_status_line("");
    IS_TAKEN.store(false, SeqCst);
    result
}

fn show_until(finished: Receiver<()>, first_wait: Duration, line: impl Fn() -> String) {
    let mut wait = first_wait;
    for spinner in r"-\|/".chars().cycle() {
        if finished.recv_timeout(wait) != Err(RecvTimeoutError::Timeout) {
            return;
        }
        set_status_line(&format!("{spinner} {}", line()));
        wait = TICK;
    }
}
