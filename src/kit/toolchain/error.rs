//! Why a solution could not be built. The type says whose fault that is.

use std::io;

use crate::process::JobError;

/// It is no `std::error::Error`, so that `?` cannot turn a compile error into an ordinary one.
#[derive(Debug)]
pub enum BuildError {
    /// The user's code is at fault, so this is a verdict.
    Compile(CompileError),
    /// Cargo could not build a crate that the code uses.
    Crate {
        name: String,
        cause: anyhow::Error,
    },
    Other(anyhow::Error),
}

pub type BuildResult<T> = Result<T, BuildError>;

/// Why a solution does not build. The text quotes none of the kit's own.
#[derive(Debug)]
pub enum CompileError {
    Code(String),
    /// The code builds, and only LeetCode's call to its method does not.
    WrongSignature(String),
}

impl CompileError {
    pub fn message(&self) -> &str {
        match self {
            Self::Code(message) | Self::WrongSignature(message) => message,
        }
    }
}

impl BuildError {
    pub fn in_code(message: impl Into<String>) -> Self {
        Self::Compile(CompileError::Code(message.into()))
    }

    /// For a caller that has no verdict to give, whoever is at fault.
    pub fn into_error(self) -> anyhow::Error {
        match self {
            Self::Compile(error) => anyhow::Error::msg(error.message().to_owned()),
            Self::Crate { name, cause } => cause.context(format!(
                "cannot build the crate `{name}`, which takes Cargo and, once, the network"
            )),
            Self::Other(error) => error,
        }
    }
}

impl From<CompileError> for BuildError {
    fn from(error: CompileError) -> Self {
        Self::Compile(error)
    }
}

impl From<anyhow::Error> for BuildError {
    fn from(error: anyhow::Error) -> Self {
        Self::Other(error)
    }
}

impl From<JobError> for BuildError {
    fn from(error: JobError) -> Self {
        Self::Other(error.into())
    }
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Other(error.into())
    }
}
