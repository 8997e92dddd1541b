//! Why a check can give no verdict.

use std::path::Path;
use std::time::Duration;

use anyhow::Error;

use super::run::Failure;
use crate::terminal::{duration, escape_path, thousands};

const TO_WAIT: &str = "To wait, raise --total-time";

#[derive(Debug)]
pub enum NoVerdict {
    CrashedOnlyOnce {
        failure: Failure,
        stderr: String,
    },
    FailsNowAndThen(Failure),
    LoadedOnlyOnce {
        stderr: String,
    },
    TooSlowToFinish {
        right: usize,
        time_needed: Duration,
    },
    /// The check could not begin. The error is complete without the file's name before it.
    NotBegun(Error),
    /// Such as a tool that is missing.
    Other(Error),
}

impl From<Error> for NoVerdict {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

impl NoVerdict {
    /// For a row, which has the file's name already, or for a COMMAND.
    pub fn reason(&self) -> String {
        match self {
            Self::CrashedOnlyOnce { failure: Failure { cause, .. }, stderr } => {
                format!("cannot tell: it crashed once ({cause}), but not when run again\n{stderr}")
            }
            Self::FailsNowAndThen(Failure { cause, .. }) => {
                format!("cannot tell: it fails only now and then ({cause})")
            }
            Self::LoadedOnlyOnce { stderr } => {
                format!("cannot tell: it loaded once, but not again\n{stderr}")
            }
            Self::TooSlowToFinish { right: 0, .. } => {
                format!("too slow to finish: it answered no position in that time. {TO_WAIT}")
            }
            Self::TooSlowToFinish { right, time_needed } => {
                let right = thousands(*right);
                let estimate = estimate(*time_needed);
                format!("too slow to finish: right on {right} positions, but {estimate}")
            }
            Self::NotBegun(error) | Self::Other(error) => format!("{error:#}"),
        }
    }

    pub fn message(&self, file: &Path) -> String {
        match self {
            Self::NotBegun(_) => self.reason(),
            _ => format!("{}: {}", escape_path(file), self.reason()),
        }
    }
}

pub fn estimate(time_needed: Duration) -> String {
    format!("all would take about {}. {TO_WAIT}", duration(time_needed))
}
