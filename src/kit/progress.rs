//! A progress bar or a spinner, for work that takes a while at a terminal. There is one at a time:
//! work inside other work shows none of its own.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const TICK: Duration = Duration::from_millis(200);

static CURRENT: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn current() -> MutexGuard<'static, Option<ProgressBar>> {
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work`, with a bar that follows `done`.
pub fn with_bar<T>(total: usize, done: impl Fn() -> usize + Sync, work: impl FnOnce() -> T) -> T {
    let bar = hidden("{spinner} {bar:30} {human_pos}/{human_len}, {eta} left");
    bar.set_length(total as u64);
    show_during(&bar, Duration::from_millis(400), || done().min(total), work)
}

/// Runs `work`, with a spinner once it has taken a second.
pub fn with_spinner<T>(message: &str, work: impl FnOnce() -> T) -> T {
    let spinner = hidden("{spinner} {wide_msg}").with_message(message.to_owned());
    show_during(&spinner, Duration::from_secs(1), || 0, work)
}

/// Takes the bar off the screen while `print` runs.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    let bar = current().clone();
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn hidden(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden())
        .with_style(style.tick_chars(r"-\|/ "))
}

fn show_during<T>(
    bar: &ProgressBar,
    delay: Duration,
    position: impl Fn() -> usize + Sync,
    work: impl FnOnce() -> T,
) -> T {
    if !io::stderr().is_terminal() || !claim(bar) {
        return work();
    }
    let result = thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        let position = &position;
        scope.spawn(move || {
            let mut pause = delay;
            while finished.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                if bar.is_hidden() {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                }
                bar.set_position(position() as u64);
                pause = TICK;
            }
        });
        work()
    });
    bar.finish_and_clear();
    *current() = None;
    result
}

fn claim(bar: &ProgressBar) -> bool {
    let mut current = current();
    let is_free = current.is_none();
    current.get_or_insert_with(|| bar.clone());
    is_free
}
