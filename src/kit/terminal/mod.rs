//! What reaches the terminal, and how it is kept safe there.

pub mod console;
pub mod escape;
pub mod progress;
