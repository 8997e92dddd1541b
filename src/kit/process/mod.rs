//! Runs programs under limits, and leaves nothing of them behind.
//!
//! A `Runner` runs one `Job` at a time. `watch` is the one loop that enforces the limits, on every
//! system; `os` gives it spawn, wait, memory and kill. Stdout goes to a nameless temporary file,
//! so the kit's own memory does not grow with it.

pub mod interrupt;
mod job;
mod os;
pub mod pool;
mod runner;
pub mod scratch;
mod watch;

pub use job::{Clock, Ending, Error, Input, Job, Limits, Outcome, Output};
pub use os::die_of_closed_pipe;
pub use runner::Runner;
