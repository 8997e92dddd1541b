//! What the pattern of wrong answers shows. No code is read, so it holds for any solution that gives
//! those answers.

use capture_the_queen::position::{Position, Square};
use capture_the_queen::search::Piece;
use itertools::Itertools;

use crate::board::situation::{self, Direction, PIECES, direction, lined_up, other};
use crate::check::run::{Answered, EXPECTED, POSITIONS};

/// How many values `pair` can have.
const PAIRS: usize = 2 * 64 * 64;

/// Why an answer is wrong. The piece is the one whose capture is in question.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    NeitherOneNorTwo,
    /// The answer is 1, though no piece is lined up. The piece is known if it alone always gets 1
    /// from its square.
    FalseCapture(Option<Piece>),
    IgnoredBlocker(Piece),
    /// It never captures from its square, wherever the other piece stands.
    MissedCapture(Piece),
    /// It does capture from its square when the other piece stands elsewhere, or that is not known.
    FalseBlocker(Piece),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Row(i32),
    Column(i32),
}

const EDGES: [Edge; 4] = [Edge::Row(1), Edge::Row(8), Edge::Column(1), Edge::Column(8)];

impl Edge {
    fn has_a_piece(self, position: Position) -> bool {
        let squares = [position.rook(), position.bishop(), position.queen()];
        match self {
            Self::Row(row) => squares.iter().any(|square| square.row == row),
            Self::Column(column) => squares.iter().any(|square| square.column == column),
        }
    }
}

#[derive(Default)]
pub struct Pattern {
    /// Only the answers to all positions can show what a piece never does.
    habits: Option<Habits>,
    faults: Vec<(Position, Fault)>,
}

/// What the answers say of each `pair`, wherever the other white piece stands.
struct Habits {
    ever_gets_two: Vec<bool>,
    ever_captures: Vec<bool>,
}

/// A number for a piece, its square and the queen's square.
fn pair(position: Position, piece: Piece) -> usize {
    let own = square_number(situation::square_of(position, piece));
    let queen = square_number(position.queen());
    (piece as usize * 64 + own) * 64 + queen
}

fn square_number(square: Square) -> usize {
    (8 * (square.row - 1) + square.column - 1) as usize
}

impl Habits {
    fn of(answers: &[u8]) -> Self {
        let mut ever_gets_two = vec![false; PAIRS];
        for (index, &position) in POSITIONS.iter().enumerate() {
            if answers[index] == 2 {
                for piece in PIECES {
                    ever_gets_two[pair(position, piece)] = true;
                }
            }
        }

        let mut ever_captures = vec![false; PAIRS];
        for (index, &position) in POSITIONS.iter().enumerate() {
            // A right 1 counts for a piece only if the other piece cannot have caused it.
            if answers[index] == 1
                && EXPECTED[index] == 1
                && let (Some(piece), None) = lined_up(position)
                && ever_gets_two[pair(position, other(piece))]
            {
                ever_captures[pair(position, piece)] = true;
            }
        }

        Self { ever_gets_two, ever_captures }
    }
}

impl Pattern {
    pub fn new(Answered { answers, wrong, .. }: &Answered) -> Self {
        let mut pattern = Self::default();
        if answers.len() == POSITIONS.len() {
            pattern.habits = Some(Habits::of(answers));
        }

        for &(position, answer) in wrong {
            let fault = pattern.fault_of(position, answer);
            pattern.faults.push((position, fault));
        }
        pattern
    }

    /// Whether every position has an answer.
    pub fn is_whole(&self) -> bool {
        self.habits.is_some()
    }

    pub fn fault_of(&self, position: Position, answer: u8) -> Fault {
        let (first, second) = lined_up(position);
        match (answer, first) {
            (1, None) => {
                let suspects = PIECES.into_iter().filter(|&it| self.never_gets_two(position, it));
                Fault::FalseCapture(suspects.exactly_one().ok())
            }
            (1, Some(piece)) => Fault::IgnoredBlocker(piece),
            (2, Some(piece)) => {
                let mut pieces = [first, second].into_iter().flatten();
                match pieces.find(|&it| self.never_captures(position, it)) {
                    Some(missing) => Fault::MissedCapture(missing),
                    None => Fault::FalseBlocker(piece),
                }
            }
            _ => Fault::NeitherOneNorTwo,
        }
    }

    fn never_gets_two(&self, position: Position, piece: Piece) -> bool {
        self.habits.as_ref().is_some_and(|habits| !habits.ever_gets_two[pair(position, piece)])
    }

    fn never_captures(&self, position: Position, piece: Piece) -> bool {
        self.habits.as_ref().is_some_and(|habits| !habits.ever_captures[pair(position, piece)])
    }

    fn all_with(&self, fault: Fault) -> impl Iterator<Item = Position> {
        let found = self.faults.iter().filter(move |(_, own)| *own == fault);
        found.map(|&(position, _)| position)
    }

    /// The positions with this fault, without those in which both pieces are lined up.
    fn clear_cases_of(&self, fault: Fault) -> impl Iterator<Item = Position> {
        self.all_with(fault).filter(|&position| matches!(lined_up(position), (_, None)))
    }

    /// Whether the fault shows in a position where at most one piece is lined up.
    pub fn has(&self, fault: Fault) -> bool {
        self.clear_cases_of(fault).next().is_some()
    }

    /// Whether the answers invent captures where no piece is lined up, and miss some that only the
    /// rook has, and some that only the bishop has. No one slip in the rules does all three.
    pub fn mixes_up_the_numbers(&self) -> bool {
        let invents = self.faults.iter().any(|(_, fault)| matches!(fault, Fault::FalseCapture(_)));
        let misses =
            |piece| self.has(Fault::MissedCapture(piece)) || self.has(Fault::FalseBlocker(piece));
        invents && PIECES.into_iter().all(misses)
    }

    /// Whether some answers are right, and one is neither 1 nor 2 where the rook is not blocked.
    pub fn loses_moves(&self) -> bool {
        let mut positions = self.all_with(Fault::NeitherOneNorTwo);
        let has_right_answers = self.faults.len() < POSITIONS.len();
        has_right_answers && positions.any(|at| !situation::is_blocked(at, Piece::Rook))
    }

    /// The ways in which `piece` goes to the queen, where this fault shows.
    pub fn directions_of(&self, fault: Fault, piece: Piece) -> Vec<Direction> {
        self.clear_cases_of(fault).map(|position| direction(position, piece)).unique().collect()
    }

    pub fn never_captures_going(&self, way: Direction, piece: Piece) -> bool {
        going(way, piece).all(|position| self.never_captures(position, piece))
    }

    pub fn always_captures_next_door(&self, way: Direction, piece: Piece) -> bool {
        let mut next_door = going(way, piece).filter(|&at| situation::distance(at, piece) == 1);
        next_door.all(|position| !self.never_captures(position, piece))
    }

    pub fn is_never_blocked(&self, piece: Piece) -> bool {
        let blocked = POSITIONS.iter().filter(|&&position| situation::is_blocked(position, piece));
        blocked.count() == self.clear_cases_of(Fault::IgnoredBlocker(piece)).count()
    }

    /// The fewest edges such that each position with this fault has a piece on one of them. Where
    /// several choices are equally few, it has the edges of them all. It is empty if the fault also
    /// shows away from the edges.
    pub fn edges_of(&self, fault: Fault) -> Vec<Edge> {
        let explains_all = |edges: &Vec<Edge>| {
            self.all_with(fault).all(|position| edges.iter().any(|edge| edge.has_a_piece(position)))
        };
        let choices = EDGES.into_iter().powerset().filter(explains_all);
        let fewest = choices.min_set_by_key(Vec::len).concat();

        EDGES.into_iter().filter(|edge| fewest.contains(edge)).collect()
    }
}

/// The positions in which `piece` is lined up with the queen, and would go this way to it.
fn going(way: Direction, piece: Piece) -> impl Iterator<Item = Position> {
    POSITIONS.iter().copied().filter(move |&position| {
        situation::shared_line(position, piece).is_some() && direction(position, piece) == way
    })
}
