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
    /// The state before this one, as an index into the queue, and the piece that moved.
    previous: Option<(usize, Piece)>,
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
    let start = State { squares: [position.rook(), position.bishop()], previous: None };
    let mut seen = [[false; 64]; 64];
    let mut is_new = |squares: [Square; 2]| {
        let [rook, bishop] = squares.map(|at| (8 * (at.row - 1) + at.column - 1) as usize);
        !std::mem::replace(&mut seen[rook][bishop], true)
    };
    is_new(start.squares);
    let mut queue = Vec::with_capacity(256);
    queue.push(start);

    let mut index = 0;
    while let Some(&State { squares, .. }) = queue.get(index) {
        for (piece, directions) in DIRECTIONS {
            for (down, right) in directions {
                let mut to = squares[piece as usize];
                loop {
                    to = Square { row: to.row + down, column: to.column + right };
                    if !to.is_on_board() || squares.contains(&to) {
                        break;
                    }
                    let mut next = State { squares, previous: Some((index, piece)) };
                    next.squares[piece as usize] = to;
                    if to == position.queen() {
                        return moves_to(next, &queue);
                    }
                    if is_new(next.squares) {
                        queue.push(next);
                    }
                }
            }
        }
        index += 1;
    }
    unreachable!("the rook can reach every square");
}

fn moves_to(mut state: State, queue: &[State]) -> Vec<Move> {
    let mut moves = Vec::new();
    while let Some((index, piece)) = state.previous {
        let [from, to] = [queue[index], state].map(|state| state.squares[piece as usize]);
        moves.push(Move { piece, from, to });
        state = queue[index];
    }
    moves.reverse();
    moves
}
