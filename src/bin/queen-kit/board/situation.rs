//! A position in words: who is lined up with the queen, and where the other piece stands.

use capture_the_queen::position::{Position, Square};
use capture_the_queen::search::Piece;

const PIECES: [Piece; 2] = [Piece::Rook, Piece::Bishop];

pub fn name(piece: Piece) -> &'static str {
    match piece {
        Piece::Rook => "rook",
        Piece::Bishop => "bishop",
    }
}

fn other(piece: Piece) -> Piece {
    match piece {
        Piece::Rook => Piece::Bishop,
        Piece::Bishop => Piece::Rook,
    }
}

fn square_of(position: Position, piece: Piece) -> Square {
    match piece {
        Piece::Rook => position.rook(),
        Piece::Bishop => position.bishop(),
    }
}

/// The rows and columns from a piece to `square`.
fn offset(position: Position, piece: Piece, square: Square) -> (i32, i32) {
    let from = square_of(position, piece);
    (square.row - from.row, square.column - from.column)
}

/// Where the other white piece stands, seen along a line from the attacker to the queen.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Between,
    Behind,
    Beyond,
    CrossingAtQueen,
    CrossingAtAttacker,
    Elsewhere,
}

fn place(position: Position, attacker: Piece) -> Place {
    let companion = square_of(position, other(attacker));
    let line = offset(position, attacker, position.queen());
    let other = offset(position, attacker, companion);
    // How far along the line the other piece and the queen are, in one unit.
    let (along, length) = (line.0 * other.0 + line.1 * other.1, line.0 * line.0 + line.1 * line.1);
    match line.0 * other.1 == line.1 * other.0 {
        true if along < 0 => Place::Behind,
        true if along > length => Place::Beyond,
        true => Place::Between,
        false if along == length => Place::CrossingAtQueen,
        false if along == 0 => Place::CrossingAtAttacker,
        false => Place::Elsewhere,
    }
}

/// The line of its own that `piece` shares with the queen.
fn shared_line(position: Position, piece: Piece) -> Option<&'static str> {
    match (piece, offset(position, piece, position.queen())) {
        (Piece::Rook, (0, _)) => Some("row"),
        (Piece::Rook, (_, 0)) => Some("column"),
        (Piece::Bishop, (down, right)) if down.abs() == right.abs() => Some("diagonal"),
        _ => None,
    }
}

fn describe_other(position: Position, attacker: Piece, line: &str) -> String {
    let crossing = match line {
        "row" => "column",
        "column" => "row",
        _ => "other diagonal",
    };
    let (name, other) = (name(attacker), name(other(attacker)));
    match place(position, attacker) {
        Place::Between => format!("the {other} blocks it"),
        Place::Behind => format!("the {other} is behind it"),
        Place::Beyond => format!("the {other} is beyond the queen"),
        Place::CrossingAtQueen => format!("the {other} is on the queen's {crossing}"),
        Place::CrossingAtAttacker => format!("the {other} is on the {name}'s {crossing}"),
        Place::Elsewhere => format!("the {other} is off that {line}"),
    }
}

/// A sentence for each white piece: can it capture now?
pub fn checks(position: Position) -> [String; 2] {
    PIECES.map(|piece| match shared_line(position, piece) {
        None if piece == Piece::Rook => "The rook shares no row or column with the queen.".into(),
        None => "The bishop shares no diagonal with the queen.".into(),
        Some(line) => {
            let (name, other) = (name(piece), describe_other(position, piece, line));
            match place(position, piece) {
                Place::Between => {
                    format!("The {name} shares a {line} with the queen, but {other}.")
                }
                _ => format!("The {name} has a clear {line} to the queen: {other}."),
            }
        }
    })
}

/// The kind of position this is, in words that are the same for all of its kind.
pub fn describe(position: Position) -> String {
    let (attacker, line) = match PIECES.map(|piece| shared_line(position, piece)) {
        [Some(_), Some(_)] => return "both pieces capture".into(),
        [Some(line), None] => (Piece::Rook, line),
        [None, Some(line)] => (Piece::Bishop, line),
        [None, None] if place(position, Piece::Rook) == Place::Beyond => {
            return "neither piece is lined up, and the queen is right between them".into();
        }
        [None, None] => return "neither piece is lined up".into(),
    };
    let (name, other) = (name(attacker), describe_other(position, attacker, line));
    match (place(position, attacker), attacker) {
        (Place::Between, _) => format!("the {name} is on the queen's {line}, but {other}"),
        (_, Piece::Rook) => format!("the rook captures along a {line}, and {other}"),
        (_, Piece::Bishop) => format!("the bishop captures, and {other}"),
    }
}
