// Slopes are compared by integer division.
// Wrong on 224 positions, such as 3 2 1 1 5 5.
impl Solution {
    pub fn min_moves_to_capture_the_queen(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
        let rook = (a == e && !(c == a && (d - b) * (d - f) < 0))
            || (b == f && !(d == b && (c - a) * (c - e) < 0));
        let same_slope = a != e && c != e && (b - f) / (a - e) == (d - f) / (c - e);
        let blocked = same_slope && (a - c) * (a - e) < 0 && (b - d) * (b - f) < 0;
        let bishop = (c - e).abs() == (d - f).abs() && !blocked;
        2 - (rook || bishop) as i32
    }
}
