//! Why an input could not be read.

use std::{error, fmt, io};

#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// Reading failed, or the caller's function did.
    Io(io::Error),
    /// The text is in none of the accepted forms.
    #[non_exhaustive]
    Text {
        line: u64,
        cause: String,
        /// The input starts with a lone number, so `Options::counted` may be what it needs.
        may_be_counted: bool,
    },
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(error) => error.fmt(out),
            Self::Text { line, cause, .. } => write!(out, "line {line}: {cause}"),
        }
    }
}

impl error::Error for Error {}
