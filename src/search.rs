//! Breadth-first search over real moves: the oracle.
//!
//! It slides the pieces square by square, shares no reasoning with `Solution`, and does not
//! know how long a capture takes. It visits at most 64 · 64 states of at most 27 moves each.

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

const DIRECTIONS: [(Piece, [(i32, i32); 4]); 2] = [
    (Piece::Rook, [(0, 1), (1, 0), (0, -1), (-1, 0)]),
    (Piece::Bishop, [(1, 1), (1, -1), (-1, 1), (-1, -1)]),
];

/// Where the white pieces stand, indexed by `Piece`, and how they got there.
#[derive(Clone, Copy)]
struct State {
    squares: [Square; 2],
    /// The state before this one, as an index into the queue.
    previous: usize,
}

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
    let start = State { squares: [position.rook(), position.bishop()], previous: 0 };
    // For each square of the rook, a bit for each square of the bishop.
    let mut seen = [0_u64; 64];
    let number = |at: Square| (8 * (at.row - 1) + at.column - 1) as usize;
    let mut is_new = |[rook, bishop]: [Square; 2]| {
        let before = seen[number(rook)];
        seen[number(rook)] |= 1 << number(bishop);
        seen[number(rook)] != before
    };
    is_new(start.squares);
    let mut queue = Vec::with_capacity(32);
    queue.push(start);

    // A whole level is tried for a capture before the next is queued, which saves most of the work.
    let (queen, mut level) = (position.queen(), 0..1);
    while !level.is_empty() {
        for previous in level.clone() {
            let captures = |[rook, bishop]: [Square; 2]| rook == queen || bishop == queen;
            if let Some(squares) = find_move(queue[previous].squares, captures) {
                return moves_to(State { squares, previous }, &queue);
            }
        }
        for previous in level.clone() {
            find_move(queue[previous].squares, |squares| {
                if is_new(squares) {
                    queue.push(State { squares, previous });
                }
                false
            });
        }
        level = level.end..queue.len();
    }
    unreachable!("the rook can reach every square");
}

/// Plays each move from these squares, until one leads to squares that are `wanted`.
#[inline]
fn find_move(
    squares: [Square; 2],
    mut wanted: impl FnMut([Square; 2]) -> bool,
) -> Option<[Square; 2]> {
    for &(piece, ref directions) in &DIRECTIONS {
        let (from, other) = (squares[piece as usize], squares[1 - piece as usize]);
        for &(down, right) in directions {
            let mut to = Square { row: from.row + down, column: from.column + right };
            while to.is_on_board() && to != other {
                let next = if piece == Piece::Rook { [to, other] } else { [other, to] };
                if wanted(next) {
                    return Some(next);
                }
                to = Square { row: to.row + down, column: to.column + right };
            }
        }
    }
    None
}

fn moves_to(mut state: State, queue: &[State]) -> Vec<Move> {
    let mut moves = Vec::new();
    while state.squares != queue[0].squares {
        let before = queue[state.previous];
        let piece = if before.squares[0] == state.squares[0] { Piece::Bishop } else { Piece::Rook };
        let (from, to) = (before.squares[piece as usize], state.squares[piece as usize]);
        moves.push(Move { piece, from, to });
        state = before;
    }
    moves.reverse();
    moves
}
