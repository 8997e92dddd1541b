//! Ctrl-C and its kin: first clean up, then die of the signal, as the shell expects.

use std::io;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use libc::{SIG_IGN, SIGHUP, SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Returns a socket that turns readable, in every warden, when one of the signals arrives.
pub(super) fn catch() -> io::Result<UnixStream> {
    let (interrupt, alarm) = UnixStream::pair()?;
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        // SAFETY: ignoring a signal runs no code. One that `nohup` ignored stays ignored.
        if signal == SIGHUP && unsafe { libc::signal(SIGHUP, SIG_IGN) } == SIG_IGN {
            continue;
        }
        flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
        low_level::pipe::register(signal, alarm.try_clone()?)?;
    }
    Ok(interrupt)
}

pub fn is_interrupted() -> bool {
    RECEIVED.load(Ordering::SeqCst) != 0
}

pub fn die_if_interrupted() {
    if is_interrupted() {
        die_of(RECEIVED.load(Ordering::SeqCst) as i32);
    }
}

pub fn die_of(signal: i32) {
    let _ = low_level::emulate_default_handler(signal);
}
