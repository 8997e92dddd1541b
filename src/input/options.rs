//! How an input is to be read.

#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The input starts with the number of positions.
    pub counted: bool,
    /// Someone is typing and waits for each answer, so no position is held back.
    pub typed: bool,
}
