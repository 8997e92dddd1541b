//! A position in words, as text and as a picture.

mod grid;
mod guide;
mod prose;
pub mod situation;
pub mod svg;

pub use grid::{draw, to_short_text, to_text};
