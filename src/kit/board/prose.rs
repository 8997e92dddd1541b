//! The sentences under a board.

use capture_the_queen::position::Position;
use capture_the_queen::search::Move;

use super::situation;

/// Where the pieces stand, the checks, and the answer.
pub fn facts(position: Position, moves: &[Move]) -> Vec<String> {
    let (rook, bishop, queen) = (position.rook(), position.bishop(), position.queen());
    let mut lines = vec![format!("Rook R on {rook}, bishop B on {bishop}, queen Q on {queen}.")];
    lines.extend(situation::checks(position));
    lines.push(format!("Answer: {}", moves.len()));
    lines
}

/// A numbered sentence for each move.
pub fn moves(position: Position, moves: &[Move]) -> Vec<String> {
    let sentence = |(number, &Move { piece, from, to })| {
        let action = if to == position.queen() { "captures the queen on" } else { "moves to" };
        format!("{number}. The {} on {from} {action} {to}.", situation::name(piece))
    };
    (1..).zip(moves).map(sentence).collect()
}
