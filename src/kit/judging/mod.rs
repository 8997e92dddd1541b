//! What `test` and `check` share: their options, their verdicts, and running a COMMAND.

pub mod options;
pub mod user_command;
pub mod verdict;
