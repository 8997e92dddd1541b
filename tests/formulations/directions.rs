// One condition for each of the eight directions.
fn solve(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
    if a == e && b < f && !(c == a && d > b && d < f) {
        return 1;
    }
    if a == e && b > f && !(c == a && d < b && d > f) {
        return 1;
    }
    if b == f && a < e && !(d == b && c > a && c < e) {
        return 1;
    }
    if b == f && a > e && !(d == b && c < a && c > e) {
        return 1;
    }
    if e - c == f - d && e > c && !(a - c == b - d && a > c && a < e) {
        return 1;
    }
    if e - c == f - d && e < c && !(a - c == b - d && a < c && a > e) {
        return 1;
    }
    if e - c == d - f && e > c && !(a - c == d - b && a > c && a < e) {
        return 1;
    }
    if e - c == d - f && e < c && !(a - c == d - b && a < c && a > e) {
        return 1;
    }
    2
}
