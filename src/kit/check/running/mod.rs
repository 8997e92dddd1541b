//! Builds and runs what is checked: a FILE through its driver, or a COMMAND.

mod driver;
pub mod file;
mod live;
mod notes;
pub mod program;
pub mod stretches;
