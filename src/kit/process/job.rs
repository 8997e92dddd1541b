//! What to run, under which limits, and what came of it.

use std::ffi::{OsStr, OsString};
use std::time::Duration;
use std::{error, fmt, io};

use serde::{Deserialize, Serialize};

use super::scratch;
use crate::terminal::escape_path;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Job {
    /// The program and its arguments. Never empty.
    pub command: Vec<OsString>,
    /// Where it runs, if not in the kit's own folder.
    pub folder: Option<OsString>,
    /// Variables to add to the kit's own, or to have in their place.
    pub environment: Vec<(String, OsString)>,
    pub has_bare_environment: bool,
    /// If this is given, the job is confined, and may write only to these files and in these folders.
    pub writable: Option<Vec<OsString>>,
    /// It may take minutes. So a job that must run alone pauses it, and does not wait for it.
    pub can_pause: bool,
    /// Once this file exists, the job is given up.
    pub stop_file: Option<OsString>,
    pub input: Input,
    pub output: Output,
    pub limits: Limits,
    pub clock: Clock,
}

impl Job {
    pub fn new(command: &[OsString], input: Input, limits: Limits) -> Self {
        Self { command: command.to_vec(), input, limits, ..Self::default() }
    }

    pub fn set(&mut self, variable: &str, value: impl AsRef<OsStr>) {
        self.environment.push((variable.into(), value.as_ref().into()));
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Input {
    #[default]
    Nothing,
    File(OsString),
    /// This too reaches the program as a regular file, which it may size or map.
    Text(String),
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Output {
    /// All of stdout is kept, and the two ends of stderr.
    #[default]
    Separate,
    /// Stderr counts as stdout.
    Merged,
    /// Stdout has no limit, and only its two ends are kept, in the outcome.
    Abridged,
    /// Stdout is thrown away.
    StderrOnly,
}

/// What the time limit applies to.
#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Clock {
    #[default]
    WholeRun,
    /// The clock restarts after each of this many lines of stdout.
    EachLine(usize),
    /// The clock restarts after each line in this new file, which is kept in place of stdout.
    /// The job is given up once it cannot write so many lines there in its total time.
    EachWrite { file: OsString, lines: usize, total_seconds: Option<f64> },
}

/// A job's pace is not judged before it has run for this long.
pub const TIME_TO_SHOW_PACE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Limits {
    pub seconds: f64,
    pub memory_mib: f64,
    pub output_mib: Option<f64>,
    /// The room for the stack, where the system lets a parent choose it.
    pub stack_mib: u64,
}

impl Limits {
    /// The limit that this much use has broken, if any.
    pub fn broken_by(self, time: Duration, memory_kib: u64, stdout_bytes: u64) -> Option<Ending> {
        if memory_kib as f64 > self.memory_mib * 1024.0 {
            Some(Ending::OverMemory(self.memory_mib))
        } else if let Some(output_mib) = self.output_mib
            && stdout_bytes as f64 > output_mib * 1024.0 * 1024.0
        {
            Some(Ending::OverOutput(output_mib))
        } else if time.as_secs_f64() > self.seconds {
            Some(Ending::OverTime(self.seconds))
        } else {
            None
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub ending: Ending,
    pub time: Duration,
    pub memory_kib: u64,
    pub stdout_bytes: u64,
    /// The start and the end of stderr, and with `Output::Abridged`, of stdout.
    pub stdout: String,
    pub stderr: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    /// A signal or a Windows exception, in words.
    Crash(String),
    /// Windows could not load the program.
    MissingDll,
    OverTime(f64),
    OverMemory(f64),
    OverOutput(f64),
    GivenUp,
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exit(code) => write!(out, "exit code {code}"),
            Self::Crash(cause) => write!(out, "{cause}"),
            Self::MissingDll => write!(out, "exception 0xC0000135 (DLL not found)"),
            Self::GivenUp => write!(out, "too slow to finish"),
            Self::OverTime(limit) => write!(out, "over the time limit of {limit} s"),
            Self::OverMemory(limit) => write!(out, "over the memory limit of {limit} MiB"),
            Self::OverOutput(limit) => write!(out, "over the output limit of {limit} MiB"),
        }
    }
}

/// Why a job has no outcome.
#[derive(Debug, Serialize, Deserialize)]
pub enum JobError {
    CannotStart { program: OsString, cause: String },
    Other(String),
}

impl JobError {
    pub(super) fn cannot_write(error: io::Error) -> Self {
        Self::Other(format!("{}: {error}", scratch::cannot_write()))
    }
}

impl From<io::Error> for JobError {
    fn from(error: io::Error) -> Self {
        Self::Other(error.to_string())
    }
}

impl fmt::Display for JobError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CannotStart { program, cause } => {
                write!(out, "cannot start {}: {cause}", escape_path(program.as_ref()))
            }
            Self::Other(message) => write!(out, "{message}"),
        }
    }
}

impl error::Error for JobError {}
