// Cross and dot products, seen from the queen.
fn solve(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
    let same_ray =
        (a - e) * (d - f) == (b - f) * (c - e) && (a - e) * (c - e) + (b - f) * (d - f) > 0;
    let rook_nearer = (a - e).abs().max((b - f).abs()) < (c - e).abs().max((d - f).abs());
    if (a - e) * (b - f) == 0 && (!same_ray || rook_nearer) {
        return 1;
    }
    if (c - e) * (c - e) == (d - f) * (d - f) && !(same_ray && rook_nearer) {
        return 1;
    }
    2
}
