// This goes into the module that has the method, so that even a private one can be named.
impl crate::queen_kit_driver::User {
    pub const METHOD: fn(i32, i32, i32, i32, i32, i32) -> i32 =
        Solution::min_moves_to_capture_the_queen;
}
