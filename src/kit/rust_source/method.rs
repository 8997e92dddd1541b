//! LeetCode's method in Rust.

pub const METHOD: &str = "min_moves_to_capture_the_queen";
pub const SIGNATURE: &str = "impl Solution { pub fn min_moves_to_capture_the_queen\
                             (a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 }";
