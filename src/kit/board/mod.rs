//! A position as text. Lines trace the moves, a digit ends each, and `[Q]` is the capture.

pub mod situation;
pub mod svg;

use anstyle::{AnsiColor, Style};
use capture_the_queen::position::{Position, Square};
use capture_the_queen::search::{Move, shortest_capture};

use crate::terminal::paint;
use situation::{Direction, Line};

/// The board, with the checks and a shortest capture under it.
pub fn to_text(position: Position) -> String {
    let moves = shortest_capture(position);
    let facts = facts(position, &moves).join("\n");
    let steps = list_moves(position, &moves).join("\n  ");
    format!("{}\n{facts}\n  {steps}\n", draw(position, &moves))
}

pub fn draw(position: Position, moves: &[Move]) -> String {
    let green = AnsiColor::Green.on_default();
    let mut grid = Grid::empty();
    for step in moves {
        grid.trace(step, green);
    }
    for (number, step) in (1..).zip(moves) {
        grid.put(step.to, green.bold(), &format!("{number}"));
    }

    grid.put(position.rook(), Style::new().bold(), "R");
    grid.put(position.bishop(), Style::new().bold(), "B");
    grid.put(position.queen(), AnsiColor::Red.on_default().bold(), "[Q]");

    let mut text = String::from("     1  2  3  4  5  6  7  8\n");
    for (number, row) in (1..).zip(grid.rows) {
        text += &format!("  {number} {}\n", row.concat().trim_end());
    }
    text
}

/// The text of each square, three columns wide.
struct Grid {
    rows: Vec<Vec<String>>,
}

impl Grid {
    fn empty() -> Self {
        Self { rows: vec![vec![String::from(" . "); 8]; 8] }
    }

    fn put(&mut self, square: Square, style: Style, text: &str) {
        let cell = format!("{text:^3}").replace(text, &paint(style, text));
        self.rows[square.row as usize - 1][square.column as usize - 1] = cell;
    }

    /// Draws a stroke on each square that the move passes or reaches.
    fn trace(&mut self, step: &Move, style: Style) {
        let way = Direction::between(step.from, step.to);
        let stroke = match way.line() {
            Line::Row => "-",
            Line::Column => "|",
            Line::Diagonal if way.down == way.right => "\\",
            Line::Diagonal => "/",
        };

        let mut square = step.from;
        while square != step.to {
            square = way.step(square, 1);
            self.put(square, style, stroke);
        }
    }
}

/// Where the pieces stand, the checks, and the answer.
fn facts(position: Position, moves: &[Move]) -> Vec<String> {
    let rook = position.rook();
    let bishop = position.bishop();
    let queen = position.queen();

    let mut lines = vec![format!("Rook R on {rook}, bishop B on {bishop}, queen Q on {queen}.")];
    lines.extend(situation::checks(position));
    lines.push(format!("Answer: {}", moves.len()));
    lines
}

/// A numbered sentence for each move.
fn list_moves(position: Position, moves: &[Move]) -> Vec<String> {
    let mut sentences = Vec::new();
    for (number, &Move { piece, from, to }) in (1..).zip(moves) {
        let action = if to == position.queen() { "captures the queen on" } else { "moves to" };
        sentences
            .push(format!("{number}. The {} on {from} {action} {to}.", situation::name(piece)));
    }
    sentences
}
