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
        let at = |row, column| Square { row, column };
        let (rook, bishop, queen) = (at(a, b), at(c, d), at(e, f));
        let pieces = [("rook", rook), ("bishop", bishop), ("queen", queen)];
        for (index, (name, square)) in pieces.iter().enumerate() {
            if !square.is_on_board() {
                return Err(format!("the {name} at {square} is off the board"));
            }
            if let Some((other, _)) = pieces[..index].iter().find(|other| other.1 == *square) {
                return Err(format!("the {other} and the {name} are on the same square, {square}"));
            }
        }
        Ok(Self { rook, bishop, queen })
    }

    /// Every position, in lexicographic order of `a b c d e f`.
    pub fn all() -> impl Iterator<Item = Self> {
        let squares = || iproduct!(1..=8, 1..=8).map(|(row, column)| Square { row, column });
        iproduct!(squares(), squares(), squares())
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
