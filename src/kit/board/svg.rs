//! The explanation as a picture. It brings its own background, to suit light and dark pages.

use capture_the_queen::position::{Position, Square};
use capture_the_queen::search::{Move, Piece, shortest_capture};
use itertools::Itertools;

use super::situation::{self, Place};

const SQUARE: i32 = 40;
/// A board with its numbers and margins.
const PANEL: usize = 380;
const LINE_HEIGHT: usize = 23;
const INK: &str = "#26221c";
const ARROW: &str = "#14683c";
const GUIDE: &str = "#a3281b";

pub fn draw(position: Position) -> String {
    let moves = shortest_capture(position);
    let guide = guide(position, &moves);
    let numbered = (1..).zip(moves.iter().copied()).collect_vec();

    // Each piece's moves get a board of their own, so that no move seems to jump over a piece.
    let mut white = [position.rook(), position.bishop()];
    let mut boards = Vec::new();
    for turn in numbered.chunk_by(|(_, one), (_, next)| one.piece == next.piece) {
        let left = boards.len() * PANEL + 62;
        let drawing = board(white, position.queen(), turn, guide.as_ref());
        let group = format!(r#"<g transform="translate({left} 36)" text-anchor="middle">"#);
        boards.push(format!("{group}\n{drawing}\n</g>"));
        turn.iter().for_each(|(_, step)| white[step.piece as usize] = step.to);
    }

    let facts = super::facts(position, &moves).into_iter().map(|line| (20, line));
    let steps = super::list_moves(position, &moves).into_iter().map(|line| (32, line));
    let captions = guide.into_iter().flat_map(|guide| guide.captions).map(|line| (20, line));
    let lines = (388..).step_by(LINE_HEIGHT).zip(facts.chain(steps).chain(captions));
    let prose =
        lines.map(|(y, (x, line))| format!(r#"<text x="{x}" y="{y}">{line}</text>"#)).collect_vec();
    let title = situation::Situation::of(position, [true; 2]).describe();
    asset!("board.svg")
        .replace("WIDTH", &(boards.len() * PANEL + 60).to_string())
        .replace("HEIGHT", &(388 + prose.len() * LINE_HEIGHT).to_string())
        .replace("TITLE", &format!("{position}: {title}"))
        .replace("BOARDS", &boards.join("\n"))
        .replace("PROSE", &prose.join("\n"))
}

fn board(white: [Square; 2], queen: Square, moves: &[(u8, Move)], guide: Option<&Guide>) -> String {
    let mut parts =
        vec![r##"<rect width="320" height="320" fill="url(#squares)" stroke="#6b5b45"/>"##.into()];
    for number in 1..=8 {
        for (row, column) in [(0, number), (number, 0)] {
            parts.push(label(centre(Square { row, column }), 13, INK, number));
        }
    }
    if let Some(guide) = guide {
        let points =
            guide.squares.iter().map(|&at| centre(at)).map(|(x, y)| format!("{x},{y}")).join(" ");
        parts.push(format!(
            r#"<polyline points="{points}" fill="none" stroke="{GUIDE}" stroke-width="3" stroke-dasharray="7 6"/>"#
        ));
    }
    parts.extend(moves.iter().map(|(_, step)| arrow(step, step.to == queen)));
    parts.push(disc(centre(white[0]), 14, "#fff", INK, 'R'));
    parts.push(disc(centre(white[1]), 14, "#fff", INK, 'B'));
    parts.push(disc(centre(queen), 14, INK, "#fff", 'Q'));
    for (number, step) in moves {
        let ((x, y), corner) = (centre(step.to), if step.to == queen { 12.0 } else { 0.0 });
        parts.push(disc((x + corner, y - corner), 8, ARROW, "#fff", number));
    }
    parts.join("\n")
}

/// It stops short of the queen, or of the number that ends the move.
fn arrow(step: &Move, is_capture: bool) -> String {
    let ((x1, y1), (x, y)) = (centre(step.from), centre(step.to));
    let gap = if is_capture { 20.0 } else { 16.0 } / (x - x1).hypot(y - y1);
    let (x2, y2) = (x - (x - x1) * gap, y - (y - y1) * gap);
    format!(
        r#"<path d="M{x1} {y1}L{x2:.0} {y2:.0}" stroke="{ARROW}" stroke-width="4" marker-end="url(#head)"/>"#
    )
}

fn centre(square: Square) -> (f64, f64) {
    let middle = |coordinate: i32| f64::from(coordinate * SQUARE - SQUARE / 2);
    (middle(square.column), middle(square.row))
}

fn label((x, y): (f64, f64), size: i32, colour: &str, text: impl ToString) -> String {
    let (y, text) = (y + f64::from(size) * 0.35, text.to_string());
    format!(
        r#"<text x="{x}" y="{y:.0}" font-size="{size}" font-weight="bold" fill="{colour}">{text}</text>"#
    )
}

fn disc((x, y): (f64, f64), radius: i32, fill: &str, colour: &str, text: impl ToString) -> String {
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
    let (rook, bishop, queen) = (position.rook(), position.bishop(), position.queen());
    let row = rook.row + queen.row - corner.row;
    let other = Square { row, column: rook.column + queen.column - corner.column };
    let is_within = |one: i32, x: i32, other: i32| one.min(other) <= x && x <= one.max(other);
    let has_bishop = |end: Square| {
        is_within(end.row, bishop.row, other.row)
            && is_within(end.column, bishop.column, other.column)
    };
    let mut captions = vec!["The dashed line is the rook's other route.".into()];
    if has_bishop(rook) || has_bishop(queen) {
        captions.push("The bishop blocks that route.".into());
    }
    Guide { squares: vec![rook, other, queen], captions }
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
    let (down, right) =
        ((other.row - through.row).signum(), (other.column - through.column).signum());
    let step = |n: i32| Square { row: through.row + n * down, column: through.column + n * right };
    let is_on_board = |at: &Square| (1..=8).contains(&at.row) && (1..=8).contains(&at.column);
    let squares = (-7..=7).map(step).filter(is_on_board);
    let line = situation::shared_line(position, attacker)?.crossing();
    let caption = format!("The dashed line is the {owner}'s {line}.");
    Some(Guide { squares: squares.collect(), captions: vec![caption] })
}
