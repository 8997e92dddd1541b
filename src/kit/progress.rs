//! A line of progress, for work that takes a while at a terminal. There is one at a time: work
//! inside other work shows none of its own.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::terminal::{duration, set_status_line, thousands};

const TICK: Duration = Duration::from_millis(200);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Runs `work`, with a bar that follows `done`.
pub fn with_bar<T>(total: usize, done: impl Fn() -> usize + Sync, work: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let line = || {
        let done = done().min(total);
        let bar = "#".repeat(30 * done / total.max(1));
        let left = started.elapsed().mul_f64((total - done) as f64 / done.max(1) as f64);
        let left = if done > 0 { format!(", {} left", duration(left)) } else { String::new() };
        format!("[{bar:30}] {}/{}{left}", thousands(done), thousands(total))
    };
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
        let (_working, finished) = mpsc::channel::<()>();
        let line = &line;
        scope.spawn(move || {
            let (mut pause, mut spinner) = (wait, r"-\|/".chars().cycle());
            while finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                set_status_line(&format!("{} {}", spinner.next().unwrap_or('-'), line()));
                pause = TICK;
            }
        });
        work()
    });
    set_status_line("");
    IS_TAKEN.store(false, SeqCst);
    result
}
