//! What differs between systems. All of the kit's `unsafe` is here.
//!
//! Each system gives `watch` a `Spawner`, whose `Child` can wait, sample its memory, be killed and
//! be drained. `start` makes the `Worker`s, which are where `watch` runs, and catches interrupts.

#![allow(unsafe_code)]

mod event;
#[cfg(any(target_os = "linux", target_os = "android"))]
#[path = "linux.rs"]
mod processes;
#[cfg(target_os = "macos")]
#[path = "macos.rs"]
mod processes;
#[cfg(unix)]
mod unix;
#[cfg(unix)]
mod warden;
#[cfg(windows)]
mod windows;
#[cfg(windows)]
mod windows_job;

#[cfg(windows)]
pub use windows::{Spawner, Worker, die_of_closed_pipe, room_for_workers, start};
#[cfg(unix)]
pub use {
    unix::Spawner,
    warden::{Worker, die_of_closed_pipe, room_for_workers, start},
};

pub use event::{Event, Stream};
