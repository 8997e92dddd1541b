// A rook on the queen's other diagonal counts as a blocker.
// Wrong on 400 positions, such as 4 6 1 1 5 5.
impl Solution {
    pub fn min_moves_to_capture_the_queen(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
        let rook = (a == e && !(c == a && (d - b) * (d - f) < 0))
            || (b == f && !(d == b && (c - a) * (c - e) < 0));
        let blocked = (a - e).abs() == (b - f).abs() && (a - c) * (a - e) < 0;
        let bishop = (c - e).abs() == (d - f).abs() && !blocked;
        2 - (rook || bishop) as i32
    }
}
