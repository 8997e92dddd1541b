//! The dashed line of a picture: a line that matters to the position, though no move follows it.

use capture_the_queen::position::{Position, Square};
use capture_the_queen::search::{Move, Piece};

use super::situation::{self, Place};

pub struct Guide {
    /// Its ends and corners.
    pub squares: Vec<Square>,
    pub captions: Vec<String>,
}

pub fn of(position: Position, moves: &[Move]) -> Option<Guide> {
    match situation::lined_up(position)[..] {
        [] => Some(other_route(position, moves.first()?.to)),
        [attacker] => crossing(position, attacker),
        _ => None,
    }
}

/// The rook's second L-shaped route, if the first turns at `corner`.
fn other_route(position: Position, corner: Square) -> Guide {
    let (rook, bishop, queen) = (position.rook(), position.bishop(), position.queen());
    let other = Square {
        row: rook.row + queen.row - corner.row,
        column: rook.column + queen.column - corner.column,
    };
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
    let squares = (-7..=7)
        .map(|steps| Square {
            row: through.row + steps * down,
            column: through.column + steps * right,
        })
        .filter(|at| (1..=8).contains(&at.row) && (1..=8).contains(&at.column));
    let line = situation::shared_line(position, attacker)?.crossing();
    let caption = format!("The dashed line is the {owner}'s {line}.");
    Some(Guide { squares: squares.collect(), captions: vec![caption] })
}
