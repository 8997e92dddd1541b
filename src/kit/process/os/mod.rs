//! What differs between systems. All of the kit's `unsafe` is here.
//!
//! Each system gives `watch` a `Spawner`, whose `Child` can wait, sample its memory, be killed and
//! be drained. `start` makes the `Worker`s, which are where `watch` runs, and catches interrupts.

#![allow(unsafe_code)]

#[cfg(target_os = "linux")]
mod landlock;
#[cfg(any(target_os = "linux", target_os = "android"))]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(unix)]
mod unix;
#[cfg(unix)]
mod warden;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
mod windows_job;

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::Duration;

use crate::process::job::{Ending, Job, JobError, Outcome};

#[cfg(target_os = "linux")]
pub use landlock::can_confine;
#[cfg(any(target_os = "linux", target_os = "android"))]
use linux as processes;
#[cfg(target_os = "macos")]
use macos as processes;
#[cfg(windows)]
pub use windows::{
    Child, Spawner, Worker, die_of_closed_pipe, read_at, room_for_workers, start, write_all_at,
};
#[cfg(unix)]
pub use {
    unix::{Child, Spawner, read_at, write_all_at},
    warden::{Worker, die_of_closed_pipe, room_for_workers, start},
};

#[cfg(not(target_os = "linux"))]
pub fn can_confine() -> bool {
    false
}

/// A new file that a program writes to while the kit reads it. A read never waits.
pub fn open_channel(path: &Path) -> io::Result<File> {
    let _ = fs::remove_file(path);
    let mut options = File::options();

    // A write to a named pipe takes less than half as long as one to a regular file.
    #[cfg(target_os = "linux")]
    if rustix::fs::mkfifoat(rustix::fs::CWD, path, rustix::fs::Mode::RWXU).is_ok() {
        std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    }

    options.read(true).write(true).create(true).open(path)
}

/// The most that one read takes from a pipe.
pub const BUFFER_BYTES: usize = 1 << 16;

/// A process that outlasts this was not the kit's to end, or is stuck in the kernel.
pub const TIME_TO_DIE: Duration = Duration::from_secs(5);

pub fn cannot_end() -> io::Error {
    io::Error::other("the program left a process that the kit cannot end, such as another user's")
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stream {
    Stdout,
    Stderr,
}

pub enum Event<'a> {
    Printed(Stream, &'a [u8]),
    /// The program itself has ended. What it started may still run.
    Ended(Ending),
    /// The kit was interrupted, or is gone.
    Cancelled,
    Nothing,
}

/// The loop that holds a job to its limits.
type Watch = fn(&Job, &mut Spawner, &File) -> Result<Outcome, JobError>;
