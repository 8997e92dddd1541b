//! The explanation as a picture. It brings its own background, to suit light and dark pages.

use std::fmt::Display;

use capture_the_queen::position::{Position, Square};
use capture_the_queen::search::{Move, Piece, shortest_capture};
use itertools::Itertools;

use super::situation::{self, Direction, Place};
use super::{facts, list_moves};

const SQUARE: i32 = 40;
/// A board with its numbers and margins.
const PANEL: usize = 380;
const LINE_HEIGHT: usize = 23;
/// Where the sentences under the boards start.
const PROSE_TOP: usize = 388;
const PROSE_LEFT: usize = 20;
const MOVES_LEFT: usize = 32;
const PIECE_RADIUS: i32 = 14;
const NUMBER_RADIUS: i32 = 8;
const INK: &str = "#26221c";
const ARROW: &str = "#14683c";
const GUIDE: &str = "#a3281b";

pub fn draw(position: Position) -> String {
    let moves = shortest_capture(position);
    let guide = guide(position, &moves);
    let boards = boards(position, &moves, guide.as_ref());
    let prose = prose(position, &moves, guide);

    let title = situation::Situation::of(position, [true; 2]).describe();
    asset!("board.svg")
        .replace("WIDTH", &(boards.len() * PANEL + 60).to_string())
        .replace("HEIGHT", &(PROSE_TOP + prose.len() * LINE_HEIGHT).to_string())
        .replace("TITLE", &format!("{position}: {title}"))
        .replace("BOARDS", &boards.join("\n"))
        .replace("PROSE", &prose.join("\n"))
}

/// Each piece's moves get a board of their own, so that no move seems to jump over a piece.
fn boards(position: Position, moves: &[Move], guide: Option<&Guide>) -> Vec<String> {
    let numbered = (1..).zip(moves.iter().copied()).collect_vec();
    let mut white = [position.rook(), position.bishop()];

    let mut boards = Vec::new();
    for turn in numbered.chunk_by(|(_, one), (_, next)| one.piece == next.piece) {
        let left = boards.len() * PANEL + 62;
        let group = format!(r#"<g transform="translate({left} 36)" text-anchor="middle">"#);
        let drawing = board(white, position.queen(), turn, guide);
        boards.push(format!("{group}\n{drawing}\n</g>"));

        for (_, step) in turn {
            white[step.piece as usize] = step.to;
        }
    }
    boards
}

/// An element for each sentence under the boards.
fn prose(position: Position, moves: &[Move], guide: Option<Guide>) -> Vec<String> {
    let paragraphs = [
        (PROSE_LEFT, facts(position, moves)),
        (MOVES_LEFT, list_moves(position, moves)),
        (PROSE_LEFT, guide.map(|guide| guide.captions).unwrap_or_default()),
    ];

    let mut elements = Vec::new();
    for (x, sentences) in paragraphs {
        for sentence in sentences {
            let y = PROSE_TOP + elements.len() * LINE_HEIGHT;
            elements.push(format!(r#"<text x="{x}" y="{y}">{sentence}</text>"#));
        }
    }
    elements
}

fn board(white: [Square; 2], queen: Square, moves: &[(u8, Move)], guide: Option<&Guide>) -> String {
    let mut parts =
        vec![r##"<rect width="320" height="320" fill="url(#squares)" stroke="#6b5b45"/>"##.into()];
    for number in 1..=8 {
        parts.push(label(centre(Square { row: 0, column: number }), 13, INK, number));
        parts.push(label(centre(Square { row: number, column: 0 }), 13, INK, number));
    }

    if let Some(guide) = guide {
        parts.push(dashed_line(&guide.squares));
    }
    for (_, step) in moves {
        parts.push(arrow(step, step.to == queen));
    }

    let [rook, bishop] = white;
    parts.push(disc(centre(rook), PIECE_RADIUS, "#fff", INK, 'R'));
    parts.push(disc(centre(bishop), PIECE_RADIUS, "#fff", INK, 'B'));
    parts.push(disc(centre(queen), PIECE_RADIUS, INK, "#fff", 'Q'));

    for (number, step) in moves {
        // A capture's number moves to the corner, so that it does not hide the queen.
        let shift = if step.to == queen { 12.0 } else { 0.0 };
        let (x, y) = centre(step.to);
        parts.push(disc((x + shift, y - shift), NUMBER_RADIUS, ARROW, "#fff", number));
    }
    parts.join("\n")
}

fn dashed_line(squares: &[Square]) -> String {
    let points = squares.iter().map(|&at| centre(at)).map(|(x, y)| format!("{x},{y}")).join(" ");
    format!(
        r#"<polyline points="{points}" fill="none" stroke="{GUIDE}" stroke-width="3" stroke-dasharray="7 6"/>"#
    )
}

/// It stops short of the queen, or of the number that ends the move.
fn arrow(step: &Move, is_capture: bool) -> String {
    let (x1, y1) = centre(step.from);
    let (x, y) = centre(step.to);

    let gap = if is_capture { 20.0 } else { 16.0 };
    let share = gap / (x - x1).hypot(y - y1);
    let x2 = x - (x - x1) * share;
    let y2 = y - (y - y1) * share;
    format!(
        r#"<path d="M{x1} {y1}L{x2:.0} {y2:.0}" stroke="{ARROW}" stroke-width="4" marker-end="url(#head)"/>"#
    )
}

fn centre(square: Square) -> (f64, f64) {
    let middle = |coordinate: i32| f64::from(coordinate * SQUARE - SQUARE / 2);
    (middle(square.column), middle(square.row))
}

fn label((x, y): (f64, f64), size: i32, colour: &str, text: impl Display) -> String {
    let baseline = y + f64::from(size) * 0.35;
    format!(
        r#"<text x="{x}" y="{baseline:.0}" font-size="{size}" font-weight="bold" fill="{colour}">{text}</text>"#
    )
}

fn disc((x, y): (f64, f64), radius: i32, fill: &str, colour: &str, text: impl Display) -> String {
    let label = label((x, y), radius + 3, colour, text);
    format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{INK}"/>{label}"#)
}

struct Guide {
    /// Its ends and corners.
    squares: Vec<Square>,
    captions: Vec<String>,
}

/// The dashed line: one that matters to the position, though no move follows it.
fn guide(position: Position, moves: &[Move]) -> Option<Guide> {
    match situation::lined_up(position) {
        (None, _) => Some(other_route(position, moves.first()?.to)),
        (Some(attacker), None) => crossing(position, attacker),
        _ => None,
    }
}

/// The rook's second L-shaped route, if the first turns at `corner`.
fn other_route(position: Position, corner: Square) -> Guide {
    let rook = position.rook();
    let queen = position.queen();
    let other_corner = Square {
        row: rook.row + queen.row - corner.row,
        column: rook.column + queen.column - corner.column,
    };

    let mut captions = vec!["The dashed line is the rook's other route.".into()];
    let bishop = position.bishop();
    if is_on_leg(bishop, rook, other_corner) || is_on_leg(bishop, other_corner, queen) {
        captions.push("The bishop blocks that route.".into());
    }
    Guide { squares: vec![rook, other_corner, queen], captions }
}

/// For two ends that share a row or a column.
fn is_on_leg(square: Square, from: Square, to: Square) -> bool {
    let rows = from.row.min(to.row)..=from.row.max(to.row);
    let columns = from.column.min(to.column)..=from.column.max(to.column);
    rows.contains(&square.row) && columns.contains(&square.column)
}

/// The line through the other white piece that crosses the attacker's, from edge to edge.
fn crossing(position: Position, attacker: Piece) -> Option<Guide> {
    let (through, owner) = match situation::place(position, attacker) {
        Place::CrossingAtQueen => (position.queen(), "queen"),
        Place::CrossingAtAttacker => {
            (situation::square_of(position, attacker), situation::name(attacker))
        }
        _ => return None,
    };

    let other = situation::square_of(position, situation::other(attacker));
    let way = Direction::between(through, other);
    let squares = (-7..=7).map(|times| way.step(through, times));
    let squares = squares.filter(|at| (1..=8).contains(&at.row) && (1..=8).contains(&at.column));

    let line = situation::shared_line(position, attacker)?.crossing();
    let caption = format!("The dashed line is the {owner}'s {line}.");
    Some(Guide { squares: squares.collect(), captions: vec![caption] })
}
