//! A position in words, as text and as a picture.

mod grid;
pub mod situation;
pub mod svg;

use capture_the_queen::position::Position;
use capture_the_queen::search::{Move, shortest_capture};

/// The board, with the checks and a shortest capture under it.
pub fn to_text(position: Position) -> String {
    let moves = shortest_capture(position);
    format!("{}\n{}\n", grid::draw(position, &moves), prose(position, &moves).join("\n"))
}

/// The lines that go under the board.
fn prose(position: Position, moves: &[Move]) -> Vec<String> {
    let (rook, bishop, queen) = (position.rook(), position.bishop(), position.queen());
    let mut lines = vec![format!("Rook R on {rook}, bishop B on {bishop}, queen Q on {queen}.")];
    lines.extend(situation::checks(position));
    lines.push(format!("Answer: {}", moves.len()));
    for (number, &Move { piece, from, to }) in (1..).zip(moves) {
        let action = if to == queen { "captures the queen on" } else { "moves to" };
        lines.push(format!("  {number}. The {} on {from} {action} {to}.", situation::name(piece)));
    }
    lines
}
