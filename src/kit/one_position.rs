//! Reading one position, from the command line, stdin or a testcase.

use std::io::{self, IsTerminal, Read};

use anyhow::{Context, Result};
use capture_the_queen::input::{self, Options};
use capture_the_queen::position::Position;

/// The position that these arguments spell, or with none, the one on stdin.
pub fn position_from(arguments: &[String]) -> Result<Position> {
    match arguments {
        [] if io::stdin().is_terminal() => first_typed_position(),
        [] => only_position(io::stdin()),
        _ => only_position(arguments.join(" ").as_bytes()),
    }
}

pub fn only_position(source: impl Read) -> Result<Position> {
    let mut found = None;
    input::read(source, Options::default(), |position| {
        if found.is_some() {
            return Err(io::Error::other("expected one position, and found more"));
        }
        found = Some(position);
        Ok(())
    })?;
    found.context("expected a position")
}

/// Returns at the end of the position, without waiting for the end of input.
fn first_typed_position() -> Result<Position> {
    let mut options = Options::default();
    options.typed = true;

    let mut found = None;
    let result = input::read(io::stdin(), options, |position| {
        found = Some(position);
        // Only an error stops the reading.
        Err(io::ErrorKind::Interrupted.into())
    });

    match found {
        Some(position) => Ok(position),
        None => Err(result.expect_err("an input with no position is an error").into()),
    }
}
