//! What the kit carries inside its binary.

pub mod embedded;
pub mod own_solution;
