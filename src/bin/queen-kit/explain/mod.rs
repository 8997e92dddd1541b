//! `queen-kit explain`: a position on a board, with the checks and a shortest capture.

mod board;
pub mod situation;
mod svg;

use std::io::{self, IsTerminal};

use anyhow::Result;
use capture_the_queen::position::Position;
use capture_the_queen::search::{Move, shortest_capture};

use crate::console;
use crate::text::read_position;

/// Draw a position, go through the checks, and show a shortest capture
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  queen-kit explain 1 1 1 4 1 8\n  \
                        queen-kit explain --svg < testcases/example-1.in > board.svg")]
pub struct Arguments {
    /// a b c d e f, in any form that `queen` reads [default: read from stdin]
    #[arg(allow_negative_numbers = true)]
    position: Vec<String>,
    /// Print an SVG picture
    #[arg(long)]
    svg: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let position = if arguments.position.is_empty() {
        read_position(io::stdin(), io::stdin().is_terminal())?
    } else {
        read_position(arguments.position.join(" ").as_bytes(), false)?
    };
    Ok(console::print(&if arguments.svg { svg::draw(position) } else { to_text(position) })?)
}

pub fn to_text(position: Position) -> String {
    let moves = shortest_capture(position);
    format!("{}\n{}\n", board::draw(position, &moves), prose(position, &moves).join("\n"))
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
