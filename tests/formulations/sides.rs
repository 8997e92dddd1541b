// A line is free when both ends lie on one side of the other piece.
fn solve(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
    if a == e && (a != c || (b < d) == (f < d)) {
        return 1;
    }
    if b == f && (b != d || (a < c) == (e < c)) {
        return 1;
    }
    if c + d == e + f && (a + b != e + f || (c < a) == (e < a)) {
        return 1;
    }
    if d - c == f - e && (b - a != f - e || (c < a) == (e < a)) {
        return 1;
    }
    2
}
