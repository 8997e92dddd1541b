// One loop for each of the eight directions, each with its own edges.
fn solve(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
    for n in 1..8 {
        if b + n > 8 || (a == c && b + n == d) {
            break;
        }
        if a == e && b + n == f {
            return 1;
        }
    }
    for n in 1..8 {
        if b - n < 1 || (a == c && b - n == d) {
            break;
        }
        if a == e && b - n == f {
            return 1;
        }
    }
    for n in 1..8 {
        if a + n > 8 || (a + n == c && b == d) {
            break;
        }
        if a + n == e && b == f {
            return 1;
        }
    }
    for n in 1..8 {
        if a - n < 1 || (a - n == c && b == d) {
            break;
        }
        if a - n == e && b == f {
            return 1;
        }
    }
    for n in 1..8 {
        if c + n > 8 || d + n > 8 || (c + n == a && d + n == b) {
            break;
        }
        if c + n == e && d + n == f {
            return 1;
        }
    }
    for n in 1..8 {
        if c + n > 8 || d - n < 1 || (c + n == a && d - n == b) {
            break;
        }
        if c + n == e && d - n == f {
            return 1;
        }
    }
    for n in 1..8 {
        if c - n < 1 || d + n > 8 || (c - n == a && d + n == b) {
            break;
        }
        if c - n == e && d + n == f {
            return 1;
        }
    }
    for n in 1..8 {
        if c - n < 1 || d - n < 1 || (c - n == a && d - n == b) {
            break;
        }
        if c - n == e && d - n == f {
            return 1;
        }
    }
    2
}
