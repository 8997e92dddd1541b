//! Why a check that ran can give no verdict.

use std::time::Duration;
use std::{error, fmt};

use super::run::Failure;
use crate::terminal::{duration, thousands};
use crate::toolchain::BuildError;

#[derive(Debug)]
pub enum Doubt {
    CrashedOnlyOnce { failure: Failure, stderr: String },
    FailsNowAndThen(Failure),
    LoadedOnlyOnce { stderr: String },
    TooSlowForOneAnswer,
    TooSlowToFinish { right: usize, time_needed: Duration },
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CrashedOnlyOnce { failure, stderr } => {
                let cause = &failure.cause;
                write!(
                    out,
                    "cannot tell: it crashed once ({cause}), but not when run again\n{stderr}"
                )
            }
            Self::FailsNowAndThen(failure) => {
                write!(out, "cannot tell: it fails only now and then ({})", failure.cause)
            }
            Self::LoadedOnlyOnce { stderr } => {
                write!(out, "cannot tell: it loaded once, but not again\n{stderr}")
            }
            Self::TooSlowForOneAnswer => {
                write!(out, "too slow to finish: it answered no position in that time. {TO_WAIT}")
            }
            Self::TooSlowToFinish { right, time_needed } => {
                let right = thousands(*right);
                write!(
                    out,
                    "too slow to finish: right on {right} positions, but {}",
                    estimate(*time_needed)
                )
            }
        }
    }
}

impl error::Error for Doubt {}

impl From<Doubt> for BuildError {
    fn from(doubt: Doubt) -> Self {
        Self::Other(doubt.into())
    }
}

const TO_WAIT: &str = "To wait, raise --total-time";

pub fn estimate(time_needed: Duration) -> String {
    format!("all would take about {}. {TO_WAIT}", duration(time_needed))
}
