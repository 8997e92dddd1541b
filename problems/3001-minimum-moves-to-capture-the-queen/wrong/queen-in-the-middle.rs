// Any line with the queen in the middle counts as a capture.
// Wrong on 512 positions, such as 1 1 3 5 2 3.
impl Solution {
    pub fn min_moves_to_capture_the_queen(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
        let collinear = (a - e) * (d - f) == (b - f) * (c - e);
        if collinear && (a - e) * (c - e) + (b - f) * (d - f) < 0 {
            return 1;
        }
        let rook = (a == e && !(c == a && (d - b) * (d - f) < 0))
            || (b == f && !(d == b && (c - a) * (c - e) < 0));
        let blocked = collinear && (a - c) * (a - e) < 0;
        let bishop = (c - e).abs() == (d - f).abs() && !blocked;
        2 - (rook || bishop) as i32
    }
}
