//! A user's Rust file: finding and removing the items that clash with a judge's own.
//!
//! The kit resolves no names. It finds items by syntax alone, and asks rustc, through `toolchain`,
//! for the rest: whether the code builds, which crates it needs, and what in it is unused.

mod clashes;
mod draft;
mod items;
mod lacking;
mod mentions;
mod method;
pub mod submission;
mod unused;

pub use clashes::{CALL, RENAMED_MAIN, for_driver};
pub use method::{METHOD, SIGNATURE};
