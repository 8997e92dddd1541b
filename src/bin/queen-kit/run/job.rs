//! What to run, under which limits, and what came of it.

use std::ffi::OsString;
use std::time::Duration;

use anstyle::AnsiColor;
use serde::{Deserialize, Serialize};

use crate::console;

#[derive(Serialize, Deserialize)]
pub struct Job {
    /// The program and its arguments. Never empty.
    pub command: Vec<OsString>,
    pub input: Input,
    pub limits: Limits,
    /// The clock starts afresh after each of this many lines of output.
    pub paced_lines: usize,
}

#[derive(Serialize, Deserialize)]
pub enum Input {
    File(OsString),
    /// Short enough to fit in a pipe.
    Line(String),
}

#[derive(Clone, Copy, clap::Args, Serialize, Deserialize)]
pub struct Limits {
    /// Wall-clock time for one case or position
    #[arg(long, value_name = "SECONDS", default_value_t = 2.0, value_parser = positive)]
    pub time_limit: f64,
    /// Resident memory of the program and its children together
    #[arg(long, value_name = "MIB", default_value_t = 1024.0, value_parser = positive)]
    pub memory_limit: f64,
    /// What the program may print on stdout
    #[arg(long, value_name = "MIB", default_value_t = 64.0, value_parser = positive)]
    pub output_limit: f64,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or("expected a number above 0, such as 2 or 0.5")
}

impl Limits {
    /// The limit that this much use has broken, if any.
    pub fn broken_by(self, time: Duration, memory_kib: u64, stdout_bytes: u64) -> Option<Ending> {
        if memory_kib as f64 > self.memory_limit * 1024.0 {
            Some(Ending::OverMemory(self.memory_limit))
        } else if stdout_bytes as f64 > self.output_limit * 1024.0 * 1024.0 {
            Some(Ending::OverOutput(self.output_limit))
        } else if time.as_secs_f64() > self.time_limit {
            Some(Ending::OverTime(self.time_limit))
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
    /// The start and the end of stderr.
    pub stderr: String,
}

impl Outcome {
    /// Stderr, ready to show. Its first lines stay too: a long backtrace follows its message.
    pub fn quoted_stderr(&self) -> String {
        match console::quote(&self.stderr, 5, 40) {
            lines if lines.is_empty() => lines,
            lines => format!("    stderr:\n{lines}"),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exit(i32),
    Signal(i32),
    OverTime(f64),
    OverMemory(f64),
    OverOutput(f64),
}

impl Ending {
    /// The verdict and its cause, unless the program ended well.
    pub fn failure(self) -> Option<(Verdict, String)> {
        Some(match self {
            Self::Exit(0) => return None,
            Self::Exit(code) => (Verdict::Re, format!("exit code {code}")),
            Self::Signal(signal) => {
                let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
                (Verdict::Re, format!("killed by signal {signal} ({name})"))
            }
            Self::OverTime(limit) => (Verdict::Tle, format!("over the time limit of {limit} s")),
            Self::OverMemory(limit) => {
                (Verdict::Mle, format!("over the memory limit of {limit} MiB"))
            }
            Self::OverOutput(limit) => {
                (Verdict::Ole, format!("over the output limit of {limit} MiB"))
            }
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    Wa,
    Re,
    Tle,
    Mle,
    Ole,
    Ce,
}

impl Verdict {
    pub fn name(self) -> String {
        format!("{self:?}").to_uppercase()
    }

    /// The name in its colour, three columns wide.
    pub fn painted(self) -> String {
        let colour = if self == Self::Ac { AnsiColor::Green } else { AnsiColor::Red };
        console::paint(colour.on_default().bold(), format!("{:3}", self.name()))
    }
}
