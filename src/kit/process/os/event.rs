//! What waiting on a child brings, on every system.

use std::io;
use std::time::Duration;

use crate::process::job::Ending;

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
