// "Between" as distances that add up.
fn solve(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
    let rook_free = (a - c).abs() + (b - d).abs() + (c - e).abs() + (d - f).abs()
        != (a - e).abs() + (b - f).abs();
    let on_both = (a - c).abs() == (b - d).abs() && (a - e).abs() == (b - f).abs();
    let bishop_blocked = on_both && (a - c).abs() + (a - e).abs() == (c - e).abs();
    if (a == e || b == f) && rook_free {
        return 1;
    }
    if (c - e).abs() == (d - f).abs() && !bishop_blocked {
        return 1;
    }
    2
}
