//! The testcases and the wrong solutions, which the kit carries inside its binary.

use capture_the_queen::position::Position;

use crate::one_position::only_position;

/// Names and contents, listed by `build.rs`.
type Files = &'static [(&'static str, &'static [u8])];
pub const WRONG_SOLUTIONS: Files = include!(concat!(env!("OUT_DIR"), "/wrong.rs"));
const TESTCASES: Files = include!(concat!(env!("OUT_DIR"), "/testcases.rs"));

/// The testcases that hold one position each.
pub fn named_positions() -> impl Iterator<Item = (&'static str, Position)> {
    TESTCASES.iter().filter_map(|&(name, bytes)| Some((name, only_position(bytes).ok()?)))
}
