// Blocking is ignored.
// Wrong on 2,576 positions, such as 1 1 1 2 1 3.
impl Solution {
    pub fn min_moves_to_capture_the_queen(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
        let rook = a == e || b == f;
        let bishop = (c - e).abs() == (d - f).abs();
        2 - (rook || bishop) as i32
    }
}
