fn main() {
    let _: i32 = Solution::min_moves_to_capture_the_queen(1i32, 1i32, 8i32, 8i32, 2i32, 3i32);
}
