//! A position as text. Lines trace the moves, a digit ends each, and `[Q]` is the capture.

pub mod situation;
pub mod svg;

use anstyle::{AnsiColor, Style};
use capture_the_queen::position::{Position, Square};
use capture_the_queen::search::{Move, shortest_capture};

use crate::terminal::paint;

/// The board, with the checks and a shortest capture under it.
pub fn to_text(position: Position) -> String {
    let moves = shortest_capture(position);
    let facts = facts(position, &moves).join("\n");
    let steps = list_moves(position, &moves).join("\n  ");
    format!("{}\n{facts}\n  {steps}\n", draw(position, &moves))
}

pub fn draw(position: Position, moves: &[Move]) -> String {
    let (mark, white) = (AnsiColor::Green.on_default(), Style::new().bold());
    let mut cells = vec![vec![String::from(" . "); 8]; 8];
    let mut put = |at: Square, style: Style, text: &str| {
        cells[at.row as usize - 1][at.column as usize - 1] =
            format!("{text:^3}").replace(text, &paint(style, text));
    };
    for &Move { from, to, .. } in moves {
        let (down, right) = ((to.row - from.row).signum(), (to.column - from.column).signum());
        let stroke = match (down, right) {
            (0, _) => "-",
            (_, 0) => "|",
            _ if down == right => "\\",
            _ => "/",
        };
        let mut at = from;
        while at != to {
            at = Square { row: at.row + down, column: at.column + right };
            put(at, mark, stroke);
        }
    }
    for (number, step) in (1..).zip(moves) {
        put(step.to, mark.bold(), &format!("{number}"));
    }
    put(position.rook(), white, "R");
    put(position.bishop(), white, "B");
    put(position.queen(), AnsiColor::Red.on_default().bold(), "[Q]");

    let mut text = String::from("     1  2  3  4  5  6  7  8\n");
    for (number, row) in (1..).zip(cells) {
        text += &format!("  {number} {}\n", row.concat().trim_end());
    }
    text
}

/// Where the pieces stand, the checks, and the answer.
fn facts(position: Position, moves: &[Move]) -> Vec<String> {
    let (rook, bishop, queen) = (position.rook(), position.bishop(), position.queen());
    let mut lines = vec![format!("Rook R on {rook}, bishop B on {bishop}, queen Q on {queen}.")];
    lines.extend(situation::checks(position));
    lines.push(format!("Answer: {}", moves.len()));
    lines
}

/// A numbered sentence for each move.
fn list_moves(position: Position, moves: &[Move]) -> Vec<String> {
    let sentence = |(number, &Move { piece, from, to })| {
        let action = if to == position.queen() { "captures the queen on" } else { "moves to" };
        format!("{number}. The {} on {from} {action} {to}.", situation::name(piece))
    };
    (1..).zip(moves).map(sentence).collect()
}
