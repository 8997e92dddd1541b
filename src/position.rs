//! A legal position, and all 249,984 of them.

use std::fmt;

use itertools::{Itertools, iproduct};

/// A square of the 8 × 8 board. Rows and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    pub row: i32,
    pub column: i32,
}

impl Square {
    fn all() -> impl Iterator<Item = Self> + Clone {
        iproduct!(1..=8, 1..=8).map(|(row, column)| Self { row, column })
    }

    #[inline]
    pub(crate) fn is_on_board(self) -> bool {
        is_coordinate(self.row) && is_coordinate(self.column)
    }
}

#[inline]
pub(crate) fn is_coordinate(number: i32) -> bool {
    (1..=8).contains(&number)
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.row, self.column)
    }
}

/// The white rook, the white bishop and the black queen on three different squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    rook: Square,
    bishop: Square,
    queen: Square,
}

impl Position {
    /// The position `[a, b, c, d, e, f]`, or the reason why there is none.
    pub fn new([a, b, c, d, e, f]: [i32; 6]) -> Result<Self, String> {
        let rook = Square { row: a, column: b };
        let bishop = Square { row: c, column: d };
        let queen = Square { row: e, column: f };

        ensure_on_board("rook", rook)?;

        ensure_on_board("bishop", bishop)?;
        ensure_apart("the rook and the bishop", rook, bishop)?;

        ensure_on_board("queen", queen)?;
        ensure_apart("the rook and the queen", rook, queen)?;
        ensure_apart("the bishop and the queen", bishop, queen)?;

        Ok(Self { rook, bishop, queen })
    }

    /// Every position, in lexicographic order of `a b c d e f`.
    pub fn all() -> impl Iterator<Item = Self> {
        iproduct!(Square::all(), Square::all(), Square::all())
            .filter(|(rook, bishop, queen)| rook != bishop && rook != queen && bishop != queen)
            .map(|(rook, bishop, queen)| Self { rook, bishop, queen })
    }

    /// `[a, b, c, d, e, f]`, in the order of LeetCode's arguments.
    #[inline]
    pub fn numbers(self) -> [i32; 6] {
        let Self { rook, bishop, queen } = self;
        [rook.row, rook.column, bishop.row, bishop.column, queen.row, queen.column]
    }

    #[inline]
    pub fn rook(self) -> Square {
        self.rook
    }

    #[inline]
    pub fn bishop(self) -> Square {
        self.bishop
    }

    #[inline]
    pub fn queen(self) -> Square {
        self.queen
    }
}

#[inline]
fn ensure_on_board(piece: &str, square: Square) -> Result<(), String> {
    if !square.is_on_board() {
        return Err(format!("the {piece} at {square} is off the board"));
    }
    Ok(())
}

#[inline]
fn ensure_apart(pieces: &str, one: Square, other: Square) -> Result<(), String> {
    if one == other {
        return Err(format!("{pieces} are on the same square, {one}"));
    }
    Ok(())
}

/// Six numbers with spaces between them, as in a testcase file.
impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.numbers().iter().format(" "))
    }
}

/// The `src/lib.rs` that this library was compiled from. `queen-kit` compares it with the file,
/// since Cargo goes by dates and so can miss a change.
#[doc(hidden)]
pub static LIB_RS: &str = include_str!("lib.rs");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_legal_positions_can_be_made() {
        let numbers = (0..6).map(|_| 0..=9).multi_cartesian_product();
        let legal = numbers.filter_map(|numbers| Position::new(numbers.try_into().unwrap()).ok());
        assert!(legal.eq(Position::all()));
        assert_eq!(Position::all().count(), 249_984);
    }

    #[test]
    fn the_first_fault_is_named() {
        for (numbers, cause) in [
            ([0, 1, 0, 1, 2, 3], "the rook at (0, 1) is off the board"),
            ([1, 1, 1, 1, 9, 9], "the rook and the bishop are on the same square, (1, 1)"),
            ([1, 1, 2, 2, 1, 1], "the rook and the queen are on the same square, (1, 1)"),
        ] {
            assert_eq!(Position::new(numbers).unwrap_err(), cause);
        }
    }
}
