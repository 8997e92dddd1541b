//! Every position in the order of a check, and the search's answers.

use std::sync::LazyLock;
use std::thread;

use capture_the_queen::position::Position;
use capture_the_queen::search::shortest_capture;
use itertools::Itertools;

/// Simplest first: in the smallest corner of the board, then nearest to (1, 1).
pub static POSITIONS: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let mut by_corner_and_sum = vec![vec![Vec::new(); 6 * 8 + 1]; 8 + 1];
    for position in Position::all() {
        let [a, b, c, d, e, f] = position.numbers();
        let (corner, sum) = (a.max(b).max(c).max(d).max(e).max(f), a + b + c + d + e + f);
        by_corner_and_sum[corner as usize][sum as usize].push(position);
    }
    by_corner_and_sum.into_iter().flatten().concat()
});

/// The answer to each of `POSITIONS`.
static EXPECTED: LazyLock<Vec<usize>> =
    LazyLock::new(|| POSITIONS.iter().copied().map(expected).collect());

/// Lets the search work while the user's code does.
pub fn search_in_background() {
    thread::spawn(|| LazyLock::force(&EXPECTED));
}

pub fn expected(position: Position) -> usize {
    shortest_capture(position).len()
}

/// The indices of the wrong ones among the lines of `answers`, which start at `POSITIONS[start]`.
pub fn wrong_answers(start: usize, answers: &str) -> Vec<usize> {
    let is_wrong = |(answer, expected): (&str, &usize)| {
        answer.trim_end_matches([' ', '\t']).as_bytes() != [b'0' + *expected as u8]
    };
    answers.lines().zip(&EXPECTED[start..]).positions(is_wrong).map(|index| start + index).collect()
}
