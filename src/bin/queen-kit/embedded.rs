//! The files that the kit carries inside its binary.

use capture_the_queen::position::Position;

use crate::text::only_position;

/// The text of a file in the problem's folder.
macro_rules! problem_file {
    ($path:expr) => {
        include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/problems/3001-minimum-moves-to-capture-the-queen/",
            $path
        ))
    };
}
pub(crate) use problem_file;

/// Names and contents, listed by `build.rs`.
type Files = &'static [(&'static str, &'static [u8])];
pub const WRONG_SOLUTIONS: Files = include!(concat!(env!("OUT_DIR"), "/wrong.rs"));
const TESTCASES: Files = include!(concat!(env!("OUT_DIR"), "/testcases.rs"));

/// The testcases that hold one position each.
pub fn named_positions() -> impl Iterator<Item = (&'static str, Position)> {
    TESTCASES.iter().filter_map(|&(name, bytes)| Some((name, only_position(bytes).ok()?)))
}
