//! A position in words: who is lined up with the queen, and where the other piece stands.

use capture_the_queen::position::{Position, Square};
use capture_the_queen::search::Piece;

pub const PIECES: [Piece; 2] = [Piece::Rook, Piece::Bishop];

pub fn name(piece: Piece) -> &'static str {
    if piece == Piece::Rook { "rook" } else { "bishop" }
}

pub fn other(piece: Piece) -> Piece {
    if piece == Piece::Rook { Piece::Bishop } else { Piece::Rook }
}

pub fn square_of(position: Position, piece: Piece) -> Square {
    if piece == Piece::Rook { position.rook() } else { position.bishop() }
}

/// The rows and columns from a piece to some square.
#[derive(Clone, Copy)]
struct Offset {
    down: i32,
    right: i32,
}

impl Offset {
    fn of(position: Position, piece: Piece, square: Square) -> Self {
        let from = square_of(position, piece);
        Self { down: square.row - from.row, right: square.column - from.column }
    }

    fn dot(self, other: Self) -> i32 {
        self.down * other.down + self.right * other.right
    }

    fn is_parallel_to(self, other: Self) -> bool {
        self.down * other.right == self.right * other.down
    }
}

/// Where the other white piece stands, seen along a line from the attacker to the queen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    Between,
    Behind,
    Beyond,
    Elsewhere,
    /// These two are on the line that crosses at a right angle where that piece stands.
    CrossingAtAttacker,
    CrossingAtQueen,
}

pub fn place(position: Position, attacker: Piece) -> Place {
    let to_queen = Offset::of(position, attacker, position.queen());
    let to_other = Offset::of(position, attacker, square_of(position, other(attacker)));

    // How far along the line the other piece and the queen are, in one unit.
    let along = to_queen.dot(to_other);
    let length = to_queen.dot(to_queen);

    if to_queen.is_parallel_to(to_other) {
        if along < 0 {
            Place::Behind
        } else if along > length {
            Place::Beyond
        } else {
            Place::Between
        }
    } else if along == length {
        Place::CrossingAtQueen
    } else if along == 0 {
        Place::CrossingAtAttacker
    } else {
        Place::Elsewhere
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Line {
    Column,
    Diagonal,
    Row,
}

impl Line {
    pub fn name(self) -> &'static str {
        match self {
            Self::Row => "row",
            Self::Column => "column",
            Self::Diagonal => "diagonal",
        }
    }

    /// The name of the line at a right angle to it.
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
    let Offset { down, right } = Offset::of(position, piece, position.queen());
    match piece {
        Piece::Rook if down == 0 => Some(Line::Row),
        Piece::Rook if right == 0 => Some(Line::Column),
        Piece::Bishop if down.abs() == right.abs() => Some(Line::Diagonal),
        _ => None,
    }
}

/// Whether `piece` is lined up with the queen, and the other white piece stands in between.
pub fn is_blocked(position: Position, piece: Piece) -> bool {
    shared_line(position, piece).is_some() && place(position, piece) == Place::Between
}

/// The first and the second white piece that shares one of its lines with the queen.
pub fn lined_up(position: Position) -> (Option<Piece>, Option<Piece>) {
    let mut pieces = PIECES.into_iter().filter(|&piece| shared_line(position, piece).is_some());
    (pieces.next(), pieces.next())
}

/// One step along a line. Each number is -1, 0 or 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Direction {
    pub down: i32,
    pub right: i32,
}

impl Direction {
    pub fn between(from: Square, to: Square) -> Self {
        Self { down: (to.row - from.row).signum(), right: (to.column - from.column).signum() }
    }

    pub fn opposite(self) -> Self {
        Self { down: -self.down, right: -self.right }
    }

    pub fn step(self, from: Square, times: i32) -> Square {
        Square { row: from.row + times * self.down, column: from.column + times * self.right }
    }

    pub fn name(self) -> &'static str {
        match (self.down, self.right) {
            (-1, -1) => "up-left",
            (-1, 0) => "up",
            (-1, _) => "up-right",
            (0, -1) => "left",
            (0, _) => "right",
            (_, -1) => "down-left",
            (_, 0) => "down",
            _ => "down-right",
        }
    }

    pub fn line(self) -> Line {
        match (self.down, self.right) {
            (0, _) => Line::Row,
            (_, 0) => Line::Column,
            _ => Line::Diagonal,
        }
    }

    /// The code that tests whether the piece and the queen share this line.
    pub fn test(self) -> &'static str {
        match self.line() {
            Line::Row => "a == e",
            Line::Column => "b == f",
            Line::Diagonal if self.down == self.right => "c - d == e - f",
            Line::Diagonal => "c + d == e + f",
        }
    }
}

/// The way that a piece that is lined up goes to the queen.
pub fn direction(position: Position, piece: Piece) -> Direction {
    Direction::between(square_of(position, piece), position.queen())
}

/// How many squares a piece that is lined up goes to the queen.
pub fn distance(position: Position, piece: Piece) -> i32 {
    let Offset { down, right } = Offset::of(position, piece, position.queen());
    down.abs().max(right.abs())
}

/// Where the attacker's companion stands.
fn describe_other(attacker: Piece, line: Line, place: Place) -> String {
    let other = name(other(attacker));
    let name = name(attacker);
    let crossing = line.crossing();

    match place {
        Place::Between => format!("{other} blocks it"),
        Place::Behind => format!("{other} is behind the {name}"),
        Place::Beyond => format!("{other} is beyond the queen"),
        Place::CrossingAtQueen => format!("{other} is on the queen's {crossing}"),
        Place::CrossingAtAttacker => format!("{other} is on the {name}'s {crossing}"),
        Place::Elsewhere => format!("{other} is off that {}", line.name()),
    }
}

/// A sentence for each white piece: can it capture now? Then, if only one can and the other stands
/// where solutions mistake it for a blocker, a sentence for that.
pub fn checks(position: Position) -> Vec<String> {
    let mut sentences = Vec::from(PIECES.map(|piece| check(position, piece)));

    if let (Some(attacker), None) = lined_up(position)
        && let Some(line) = shared_line(position, attacker)
        && let place = place(position, attacker)
        && !matches!(place, Place::Between | Place::Elsewhere)
    {
        sentences.push(format!("The {}.", describe_other(attacker, line, place)));
    }
    sentences
}

/// Whether the piece can capture now, in a sentence.
pub fn check(position: Position, piece: Piece) -> String {
    let other = name(other(piece));
    let name = name(piece);

    match shared_line(position, piece).map(Line::name) {
        None if piece == Piece::Rook => "The rook shares no row or column with the queen.".into(),
        None => "The bishop shares no diagonal with the queen.".into(),
        Some(line) if place(position, piece) == Place::Between => {
            format!("The {other} blocks the {name}'s {line} to the queen.")
        }
        Some(line) => format!("The {name} has a clear {line} to the queen."),
    }
}

/// A kind of position. Its words fit in the 63 columns that a report's table has for them. Rows of
/// that table with equal counts are in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Situation {
    BothCapture,
    NoneLinedUp,
    QueenInTheMiddle,
    /// With the other piece's place, unless that does not matter.
    BishopCaptures(Option<Place>),
    BishopIsBlocked,
    RookCaptures(Line, Option<Place>),
    RookIsBlocked(Line),
}

impl Situation {
    /// `other_matters` says, for each piece, whether to tell its captures apart by the other's place.
    pub fn of(position: Position, other_matters: [bool; 2]) -> Self {
        let place_if_it_matters = |attacker: Piece| {
            if other_matters[attacker as usize] { Some(place(position, attacker)) } else { None }
        };

        match PIECES.map(|piece| shared_line(position, piece)) {
            [Some(_), Some(_)] => Self::BothCapture,
            [Some(line), None] if is_blocked(position, Piece::Rook) => Self::RookIsBlocked(line),
            [Some(line), None] => Self::RookCaptures(line, place_if_it_matters(Piece::Rook)),
            [None, Some(_)] if is_blocked(position, Piece::Bishop) => Self::BishopIsBlocked,
            [None, Some(_)] => Self::BishopCaptures(place_if_it_matters(Piece::Bishop)),
            [None, None] if place(position, Piece::Rook) == Place::Beyond => Self::QueenInTheMiddle,
            [None, None] => Self::NoneLinedUp,
        }
    }

    pub fn describe(self) -> String {
        match self {
            Self::BothCapture => "both pieces capture".into(),
            Self::NoneLinedUp => "neither piece is lined up".into(),
            Self::QueenInTheMiddle => {
                "neither piece is lined up, and the queen is right between them".into()
            }
            Self::BishopCaptures(None) => "the bishop captures on a diagonal".into(),
            Self::BishopCaptures(Some(place)) => {
                let rook = describe_other(Piece::Bishop, Line::Diagonal, place);
                format!("the bishop captures; the {rook}")
            }
            Self::BishopIsBlocked => {
                "the bishop is on the queen's diagonal, but the rook blocks it".into()
            }
            Self::RookCaptures(line, None) => format!("the rook captures on a {}", line.name()),
            Self::RookCaptures(line, Some(place)) => {
                let bishop = describe_other(Piece::Rook, line, place);
                format!("the rook captures on a {}; the {bishop}", line.name())
            }
            Self::RookIsBlocked(line) => {
                format!("the rook is on the queen's {}, but the bishop blocks it", line.name())
            }
        }
    }
}
