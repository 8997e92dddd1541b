// An answer as soon as a line is found, with both orders of each line spelled out.
fn solve(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
    if c + f == d + e {
        return if a + f == b + e && ((c < a && a < e) || (e < a && a < c)) { 2 } else { 1 };
    }
    if c + d == e + f {
        return if a + b == e + f && ((d < b && b < f) || (f < b && b < d)) { 2 } else { 1 };
    }
    if a == e {
        return if c == e && ((b < d && d < f) || (f < d && d < b)) { 2 } else { 1 };
    }
    if b == f {
        return if d == f && ((a < c && c < e) || (e < c && c < a)) { 2 } else { 1 };
    }
    2
}
