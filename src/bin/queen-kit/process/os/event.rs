//! What waiting on a child brings, on every system.

use crate::process::job::Ending;

/// The most that one read takes from a pipe.
pub const BUFFER_BYTES: usize = 1 << 16;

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
