// Diagonals as sums and differences; "between" by min and max.
fn solve(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
    if a == e && !(a == c && b.min(f) < d && d < b.max(f)) {
        return 1;
    }
    if b == f && !(b == d && a.min(e) < c && c < a.max(e)) {
        return 1;
    }
    if c + d == e + f && !(a + b == c + d && c.min(e) < a && a < c.max(e)) {
        return 1;
    }
    if c - d == e - f && !(a - b == c - d && d.min(f) < b && b < d.max(f)) {
        return 1;
    }
    2
}
