// To judge your own solution, replace the `impl Solution` block and nothing else.
// The kit needs the three `pub mod` lines and `pub struct Solution;` to build.
// Debug with `eprintln!`, since a `println!` here fails every testcase.
pub mod input;
pub mod position;
pub mod search;

/// LeetCode 3001, Minimum Moves to Capture The Queen.
pub struct Solution;

impl Solution {
    /// The fewest moves in which the rook at (a, b) or the bishop at (c, d)
    /// captures the queen at (e, f). O(1) time and space.
    pub fn min_moves_to_capture_the_queen(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32 {
        let (rook, bishop, queen) = ((a, b), (c, d), (e, f));

        let rook_lined_up = a == e || b == f;
        let bishop_lined_up = (c - e).abs() == (d - f).abs();

        let rook_captures = rook_lined_up && !Self::is_between(bishop, rook, queen);
        let bishop_captures = bishop_lined_up && !Self::is_between(rook, bishop, queen);

        // Two moves always do. A rook that is not lined up has two L-shaped routes,
        // and the bishop can block only one. A blocked rook lets the bishop step aside.
        if rook_captures || bishop_captures { 1 } else { 2 }
    }

    /// Whether, seen from `piece`, the two ends lie in exactly opposite directions.
    fn is_between(piece: (i32, i32), one_end: (i32, i32), other_end: (i32, i32)) -> bool {
        let u = (one_end.0 - piece.0, one_end.1 - piece.1);
        let v = (other_end.0 - piece.0, other_end.1 - piece.1);
        let on_one_line = u.0 * v.1 == u.1 * v.0;
        let on_opposite_sides = u.0 * v.0 + u.1 * v.1 < 0;
        on_one_line && on_opposite_sides
    }
}
