//! A user's Rust file: finding and removing the items that clash with a judge's own.
//!
//! The kit resolves no names. It finds `items` by syntax alone, and asks rustc for the rest: whether
//! the code builds, and which crates it needs. A `submission` starts as a `draft` without its
//! `clashes`, and then loses its `spare` items until it compiles.

mod clashes;
mod draft;
mod items;
mod needed;
mod online_judge;
mod prints;
mod refusal;
mod spare;
pub mod submission;

pub use clashes::{CALL, RENAMED_MAIN, WithDriver, for_driver};
pub use online_judge::OnlineJudge;

pub const METHOD: &str = "min_moves_to_capture_the_queen";
pub const SIGNATURE: &str = "impl Solution { pub fn min_moves_to_capture_the_queen\
                             (a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 }";
