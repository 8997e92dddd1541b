// A walk towards the queen, in the direction that the signs give.
fn solve(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
    if (a == e || b == f)
        && (1..(a - e).abs().max((b - f).abs()))
            .all(|n| a + n * (e - a).signum() != c || b + n * (f - b).signum() != d)
    {
        return 1;
    }
    if (c - e).abs() == (d - f).abs()
        && (1..(c - e).abs())
            .all(|n| c + n * (e - c).signum() != a || d + n * (f - d).signum() != b)
    {
        return 1;
    }
    2
}
