//! The solution and the search, on every position.

use cozy_chess::{BitBoard, get_bishop_moves, get_rook_moves};
use itertools::Itertools;

use super::*;
use crate::Solution;

fn solve([a, b, c, d, e, f]: [i32; 6]) -> usize {
    Solution::min_moves_to_capture_the_queen(a, b, c, d, e, f) as usize
}

/// cozy-chess's opinion on a move.
fn can_move(piece: Piece, from: Square, to: Square, others: &[Square]) -> bool {
    let square = |at: Square| cozy_chess::Square::index((8 * at.row + at.column - 9) as usize);
    let blockers: BitBoard = others.iter().map(|&at| square(at)).collect();
    let moves = if piece == Piece::Rook { get_rook_moves } else { get_bishop_moves };
    moves(square(from), blockers).has(square(to))
}

#[test]
fn the_solution_and_the_search_agree() {
    for position in Position::all() {
        assert_eq!(solve(position.numbers()), shortest_capture(position).len(), "{position}");
    }
}

#[test]
fn the_answers_have_their_known_digest() {
    let answers = Position::all().map(|at| format!("{}\n", shortest_capture(at).len())).join("");
    let digest = hmac_sha256::Hash::hash(answers.as_bytes());
    assert_eq!(
        digest.iter().map(|byte| format!("{byte:02x}")).join(""),
        "a0179edae232d6e65927fd873023aaf8a490f1e06932f6ad8d1c48d49cbf5ac5"
    );
}

#[test]
fn a_chess_library_agrees_and_gives_the_known_counts() {
    let counts = Position::all().counts_by(|at| {
        let state = |piece, from, other| match can_move(piece, from, at.queen(), &[]) {
            false => "apart",
            true if can_move(piece, from, at.queen(), &[other]) => "captures",
            true => "blocked",
        };
        let rook = state(Piece::Rook, at.rook(), at.bishop());
        (rook, state(Piece::Bishop, at.bishop(), at.rook()), solve(at.numbers()))
    });
    let known = [
        (("captures", "captures", 1), 7_840),
        (("captures", "apart", 1), 45_920),
        (("apart", "captures", 1), 26_096),
        (("blocked", "apart", 2), 1_792),
        (("apart", "blocked", 2), 784),
        (("apart", "apart", 2), 167_552),
    ];
    assert_eq!(counts, known.into());
}

#[test]
fn every_sequence_is_legal_and_ends_on_the_queen() {
    for position in Position::all() {
        let mut squares = [position.rook(), position.bishop(), position.queen()];
        for step in shortest_capture(position) {
            assert!(squares.iter().all_unique(), "{position}");
            assert_eq!(step.from, squares[step.piece as usize], "{position}");
            assert!(can_move(step.piece, step.from, step.to, &squares), "{position}");
            squares[step.piece as usize] = step.to;
        }
        assert!(squares[..2].contains(&position.queen()), "{position}");
    }
}

#[test]
fn a_bishop_free_to_step_any_way_goes_down_and_right() {
    let moves = shortest_capture(Position::new([4, 1, 4, 4, 4, 8]).unwrap());
    assert_eq!(moves[0].to, Square { row: 5, column: 5 });
}
