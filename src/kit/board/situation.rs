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

pub fn other(piece: Piece) -> Piece {
    match piece {
        Piece::Rook => Piece::Bishop,
        Piece::Bishop => Piece::Rook,
    }
}

pub fn square_of(position: Position, piece: Piece) -> Square {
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
pub enum Place {
    Between,
    Behind,
    Beyond,
    CrossingAtQueen,
    CrossingAtAttacker,
    Elsewhere,
}

pub fn place(position: Position, attacker: Piece) -> Place {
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

#[derive(Clone, Copy)]
pub enum Line {
    Row,
    Column,
    Diagonal,
}

impl Line {
    fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Diagonal => "diagonal",
        }
    }

    pub fn crossing(self) -> &'static str {
        match self {
            Self::Row => "column",
            Self::Column => "row",
            Self::Diagonal => "other diagonal",
        }
    }
}

/// The line of its own that `piece` shares with the queen.
pub fn shared_line(position: Position, piece: Piece) -> Option<Line> {
    match (piece, offset(position, piece, position.queen())) {
        (Piece::Rook, (0, _)) => Some(Line::Row),
        (Piece::Rook, (_, 0)) => Some(Line::Column),
        (Piece::Bishop, (down, right)) if down.abs() == right.abs() => Some(Line::Diagonal),
        _ => None,
    }
}

/// The white pieces that share one of their lines with the queen.
pub fn lined_up(position: Position) -> Vec<Piece> {
    PIECES.into_iter().filter(|&piece| shared_line(position, piece).is_some()).collect()
}

/// What follows "the bishop" or "the rook" to say where the attacker's companion stands.
fn describe_other(position: Position, attacker: Piece, line: Line) -> String {
    let (name, crossing) = (name(attacker), line.crossing());
    match place(position, attacker) {
        Place::Between => "blocks it".into(),
        Place::Behind => format!("is behind the {name}"),
        Place::Beyond => "is beyond the queen".into(),
        Place::CrossingAtQueen => format!("is on the queen's {crossing}"),
        Place::CrossingAtAttacker => format!("is on the {name}'s {crossing}"),
        Place::Elsewhere => format!("is off that {}", line.name()),
    }
}

/// A sentence for each white piece: can it capture now? Then, if only one can and the other stands
/// where solutions mistake it for a blocker, a sentence for that.
pub fn checks(position: Position) -> Vec<String> {
    let mut sentences = Vec::from(PIECES.map(|piece| check(position, piece)));
    if let [attacker] = lined_up(position)[..]
        && let Some(line) = shared_line(position, attacker)
        && !matches!(place(position, attacker), Place::Between | Place::Elsewhere)
    {
        let (other, place) = (name(other(attacker)), describe_other(position, attacker, line));
        sentences.push(format!("The {other} {place}."));
    }
    sentences
}

fn check(position: Position, piece: Piece) -> String {
    let (name, other) = (name(piece), name(other(piece)));
    match shared_line(position, piece).map(Line::name) {
        None if piece == Piece::Rook => "The rook shares no row or column with the queen.".into(),
        None => "The bishop shares no diagonal with the queen.".into(),
        Some(line) if place(position, piece) == Place::Between => {
            format!("The {other} blocks the {name}'s {line} to the queen.")
        }
        Some(line) => format!("The {name} has a clear {line} to the queen."),
    }
}

/// The kind of position this is, in words that are the same for all of its kind. They fit in the
/// 63 columns that a report's table has for them.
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
    let other =
        format!("the {} {}", name(other(attacker)), describe_other(position, attacker, line));
    let (name, line) = (name(attacker), line.name());
    match (place(position, attacker), attacker) {
        (Place::Between, _) => format!("the {name} is on the queen's {line}, but {other}"),
        (_, Piece::Rook) => format!("the rook captures on a {line}; {other}"),
        (_, Piece::Bishop) => format!("the bishop captures; {other}"),
    }
}
