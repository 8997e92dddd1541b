// A line is free when the other piece is outside its range.
fn solve(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
    if a == e {
        if c != e || d < b.min(f) || d > b.max(f) {
            return 1;
        }
    }
    if b == f {
        if d != f || c < a.min(e) || c > a.max(e) {
            return 1;
        }
    }
    if (e - c).abs() == (f - d).abs() {
        if (a - c) * (f - d) != (b - d) * (e - c) || a < c.min(e) || a > c.max(e) {
            return 1;
        }
    }
    2
}
