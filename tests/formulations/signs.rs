// "Between" as the same signs from the queen, and nearer.
fn solve(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
    let same = (a - e).signum() == (c - e).signum() && (b - f).signum() == (d - f).signum();
    if (a == e || b == f)
        && !(same && (c - e).abs() + (d - f).abs() < (a - e).abs() + (b - f).abs())
    {
        return 1;
    }
    if (c - e).abs() == (d - f).abs()
        && !(same && (a - e).abs() == (b - f).abs() && (a - e).abs() < (c - e).abs())
    {
        return 1;
    }
    2
}
