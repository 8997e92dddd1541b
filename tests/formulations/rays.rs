// Rays from a table of directions, up to the edge of the board.
fn solve(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
    for (x, y) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
        for n in 1..8 {
            if a + n * x < 1 || a + n * x > 8 || b + n * y < 1 || b + n * y > 8 {
                break;
            }
            if a + n * x == c && b + n * y == d {
                break;
            }
            if a + n * x == e && b + n * y == f {
                return 1;
            }
        }
    }
    for (x, y) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        for n in 1..8 {
            if c + n * x < 1 || c + n * x > 8 || d + n * y < 1 || d + n * y > 8 {
                break;
            }
            if c + n * x == a && d + n * y == b {
                break;
            }
            if c + n * x == e && d + n * y == f {
                return 1;
            }
        }
    }
    2
}
