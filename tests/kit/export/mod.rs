//! `queen-kit export`

mod output;
mod package;
mod targets;
