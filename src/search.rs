//! Breadth-first search over real moves: the oracle.
//!
//! It slides the pieces square by square, shares no reasoning with `Solution`, and does not
//! know how long a capture takes. It visits at most 64 · 64 states of at most 27 moves each.

use std::iter;

use crate::position::{Position, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Rook,
    Bishop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub piece: Piece,
    pub from: Square,
    pub to: Square,
}

/// One step, in rows down and columns to the right.
type Direction = (i32, i32);

/// A rook has at most 14 moves, and a bishop 13.
const MAX_MOVES: usize = 27;

const DIRECTIONS: [(Piece, Direction); 8] = [
    (Piece::Rook, (0, 1)),
    (Piece::Rook, (1, 0)),
    (Piece::Rook, (0, -1)),
    (Piece::Rook, (-1, 0)),
    (Piece::Bishop, (1, 1)),
    (Piece::Bishop, (1, -1)),
    (Piece::Bishop, (-1, 1)),
    (Piece::Bishop, (-1, -1)),
];

/// A shortest sequence of White's moves whose last one captures the queen.
///
/// ```
/// use capture_the_queen::{position::Position, search::shortest_capture};
///
/// // R . . B . . . Q    The bishop is in the rook's way.
/// let position = Position::new([1, 1, 1, 4, 1, 8]).unwrap();
/// assert_eq!(shortest_capture(position).len(), 2);
/// ```
pub fn shortest_capture(position: Position) -> Vec<Move> {
    let start = State { rook: position.rook(), bishop: position.bishop() };
    let mut seen = StateSet::new();
    seen.insert(start);

    // Nothing leaves the queue, so that the way to each state can be traced back.
    let mut queue = Vec::with_capacity(1 + MAX_MOVES);
    queue.push(Visit { state: start, came_by: None });
    let mut level = 0..queue.len();

    // A level has the states that take equally many moves to reach. It is tried for a capture
    // before the next level is queued, which saves a tenth of a second over all positions.
    while !level.is_empty() {
        for index in level.clone() {
            if let Some(capture) = queue[index].state.capture(position.queen()) {
                return moves_ending_in(capture, index, &queue);
            }
        }

        for index in level.clone() {
            let state = queue[index].state;
            for step in state.moves() {
                let next = state.after(step);
                if seen.insert(next) {
                    queue.push(Visit { state: next, came_by: Some((index, step)) });
                }
            }
        }
        level = level.end..queue.len();
    }
    unreachable!("the rook can reach every square");
}

/// Where the white pieces stand.
#[derive(Clone, Copy)]
struct State {
    rook: Square,
    bishop: Square,
}

impl State {
    #[inline]
    fn square_of(self, piece: Piece) -> Square {
        match piece {
            Piece::Rook => self.rook,
            Piece::Bishop => self.bishop,
        }
    }

    /// The square after `square` in this direction, unless a piece cannot go there.
    #[inline]
    fn step_from(self, square: Square, (down, right): Direction) -> Option<Square> {
        let next = Square { row: square.row + down, column: square.column + right };
        let is_free = next.is_on_board() && next != self.rook && next != self.bishop;
        if is_free { Some(next) } else { None }
    }

    #[inline]
    fn after(self, step: Move) -> Self {
        match step.piece {
            Piece::Rook => Self { rook: step.to, ..self },
            Piece::Bishop => Self { bishop: step.to, ..self },
        }
    }

    /// The squares that a piece passes as it slides in one direction.
    #[inline]
    fn slide(self, from: Square, direction: Direction) -> impl Iterator<Item = Square> {
        let first = self.step_from(from, direction);
        iter::successors(first, move |&square| self.step_from(square, direction))
    }

    /// Every move. None reaches the queen, since the search looks for a capture first.
    #[inline]
    fn moves(self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(MAX_MOVES);
        for &(piece, direction) in &DIRECTIONS {
            let from = self.square_of(piece);
            for to in self.slide(from, direction) {
                moves.push(Move { piece, from, to });
            }
        }
        moves
    }

    #[inline]
    fn capture(self, queen: Square) -> Option<Move> {
        for &(piece, direction) in &DIRECTIONS {
            let from = self.square_of(piece);
            for to in self.slide(from, direction) {
                if to == queen {
                    return Some(Move { piece, from, to });
                }
            }
        }
        None
    }
}

/// A state that the search has reached.
#[derive(Clone, Copy)]
struct Visit {
    state: State,
    /// The place in the queue of the visit before it, and the move from there. The start has none.
    came_by: Option<(usize, Move)>,
}

/// The moves that lead to `queue[index]`, and then `last`.
fn moves_ending_in(last: Move, index: usize, queue: &[Visit]) -> Vec<Move> {
    let mut moves = vec![last];
    let mut visit = queue[index];
    while let Some((before, step)) = visit.came_by {
        moves.push(step);
        visit = queue[before];
    }

    moves.reverse();
    moves
}

struct StateSet {
    /// By the rook's square, and then the bishop's.
    contains: [[bool; 64]; 64],
}

impl StateSet {
    fn new() -> Self {
        Self { contains: [[false; 64]; 64] }
    }

    /// Says whether the state is new.
    #[inline]
    fn insert(&mut self, state: State) -> bool {
        let entry = &mut self.contains[index_of(state.rook)][index_of(state.bishop)];
        let is_new = !*entry;
        *entry = true;
        is_new
    }
}

fn index_of(square: Square) -> usize {
    (8 * (square.row - 1) + square.column - 1) as usize
}

#[cfg(test)]
mod tests;
