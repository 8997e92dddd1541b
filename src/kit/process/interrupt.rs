//! Ctrl-C and the like. They are handled on a thread of their own, so they work whatever the
//! rest of the kit is waiting for.

use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;

use super::scratch;

static HAS_COME: AtomicBool = AtomicBool::new(false);
/// Each running job holds this for reading.
static RUNNING: RwLock<()> = RwLock::new(());

/// Ends every job with `cancel_jobs`, waits for that, and removes the temporary files.
/// The caller then ends the kit.
pub(super) fn clean_up(cancel_jobs: impl FnOnce()) {
    HAS_COME.store(true, SeqCst);
    cancel_jobs();

    // This lock is granted once no job runs.
    drop(RUNNING.write());
    scratch::remove_all();
}

/// Runs a job, which an interrupt will wait for. After an interrupt, this never returns.
pub(super) fn delay_during<T>(job: impl FnOnce() -> T) -> T {
    let running = RUNNING.read();
    let result = if HAS_COME.load(SeqCst) { None } else { Some(job()) };
    drop(running);

    halt_if_interrupted();
    result.expect("only an interrupt skips the job")
}

/// After an interrupt, waits for the kit to be ended: what fails meanwhile is not worth reporting.
pub fn halt_if_interrupted() {
    while HAS_COME.load(SeqCst) {
        thread::park();
    }
}
