//! What `test` and `check` share: their verdicts, their options, and running a COMMAND.

use std::ffi::OsStr;
use std::path::Path;
use std::thread;

use anstyle::AnsiColor;
use anyhow::{Result, bail};
use itertools::Itertools;
use serde::Serialize;

use crate::languages;
use crate::process::{self, Ending, Job, Outcome, Runner};
use crate::terminal::{self, excerpt, shell_word};
use crate::toolchain::without_jvm_notice;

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
    /// The verdict on a run that ended like this, unless it ended well.
    pub fn of_failure(ending: &Ending) -> Option<Self> {
        match ending {
            Ending::Exit(0) => None,
            Ending::Exit(_) | Ending::Crash(_) | Ending::MissingDll => Some(Self::Re),
            Ending::OverTime(_) | Ending::GivenUp => Some(Self::Tle),
            Ending::OverMemory(_) => Some(Self::Mle),
            Ending::OverOutput(_) => Some(Self::Ole),
        }
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_uppercase()
    }

    /// The name in its colour, three columns wide.
    pub fn painted(self) -> String {
        let colour = if self == Self::Ac { AnsiColor::Green } else { AnsiColor::Red };
        terminal::paint(colour.on_default().bold(), format!("{:3}", self.name()))
    }
}

/// The last line of a run over several cases or files.
pub fn totals(verdicts: &[Verdict], not_judged: usize) -> String {
    let failures = verdicts.iter().filter(|&&verdict| verdict != Verdict::Ac).collect_vec();
    let mut text = format!("{} passed, {} failed", verdicts.len() - failures.len(), failures.len());

    if !failures.is_empty() {
        let counts = failures.into_iter().sorted().dedup_with_count();
        let kinds = counts.map(|(count, verdict)| format!("{count} {}", verdict.name()));
        text += &format!(" ({})", kinds.format(", "));
    }
    if not_judged > 0 {
        text += &format!(", {not_judged} not judged");
    }
    text
}

/// How a command ended. The number is the exit code.
pub enum Status {
    Passed = 0,
    Failed = 1,
    NotJudged = 2,
}

impl Status {
    pub fn of(verdicts: &[Verdict], not_judged: usize) -> Self {
        if not_judged > 0 {
            Self::NotJudged
        } else if verdicts.iter().all(|&verdict| verdict == Verdict::Ac) {
            Self::Passed
        } else {
            Self::Failed
        }
    }
}

const DEFAULT_SECONDS: f64 = 2.0;
const DEFAULT_MEMORY_MIB: f64 = 1024.0;
const DEFAULT_OUTPUT_MIB: f64 = 64.0;
const MIN_STACK_MIB: f64 = 8.0;
/// Endless recursion fills this in about a second, so it ends as RE before it can be TLE.
const MAX_STACK_MIB: f64 = 512.0;
const MAX_JOBS: u16 = 256;

#[derive(Clone, Copy, clap::Args)]
pub struct LimitOptions {
    /// Wall-clock time for one case or position
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_SECONDS, value_parser = positive)]
    time_limit: f64,
    /// Resident memory of the program and its children together
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MEMORY_MIB, value_parser = positive)]
    memory_limit: f64,
    /// What the program may print on stdout
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_OUTPUT_MIB, value_parser = positive)]
    output_limit: f64,
}

pub fn positive(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() && number > 0.0 => Ok(number),
        _ => Err("expected a number above 0, such as 2 or 0.5"),
    }
}

impl LimitOptions {
    /// The stack is large, as on contest judges.
    pub fn for_job(self) -> process::Limits {
        process::Limits {
            seconds: self.time_limit,
            memory_mib: self.memory_limit,
            output_mib: Some(self.output_limit),
            stack_mib: self.memory_limit.clamp(MIN_STACK_MIB, MAX_STACK_MIB) as u64,
        }
    }

    /// The flags that give these limits, each after a space.
    pub fn to_flags(self) -> String {
        let flags = [
            ("time", self.time_limit, DEFAULT_SECONDS),
            ("memory", self.memory_limit, DEFAULT_MEMORY_MIB),
            ("output", self.output_limit, DEFAULT_OUTPUT_MIB),
        ];

        let mut text = String::new();
        for (name, value, default) in flags {
            if value != default {
                text += &format!(" --{name}-limit {value}");
            }
        }
        text
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct Jobs {
    /// How many programs run at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_JOBS)))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(self) -> usize {
        if let Some(jobs) = self.jobs {
            return jobs.into();
        }
        cores().min(MAX_JOBS.into())
    }
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs the user's COMMAND. If it never gets going, that is an error and no verdict.
pub fn run_command(runner: &Runner, job: &Job) -> Result<Outcome> {
    run_with_hint(runner, job, hint)
}

/// The same for any program that the user named, with advice for one that cannot be started.
pub fn run_with_hint(
    runner: &Runner,
    job: &Job,
    hint: fn(&OsStr) -> Option<String>,
) -> Result<Outcome> {
    let program = &job.command[0];
    let mut outcome = match runner.run(job) {
        Ok(outcome) => outcome,
        Err(error @ process::JobError::CannotStart { .. }) => match hint(program) {
            Some(hint) => bail!("{error}. {hint}"),
            None => bail!(error),
        },
        Err(error) => bail!(error),
    };

    if let Some(cause) = missing_library(&outcome) {
        bail!("cannot start {}: {}", shell_word(program), excerpt(cause));
    }
    outcome.stderr = without_jvm_notice(&outcome.stderr);
    Ok(outcome)
}

/// What the loader of Linux, macOS or Windows said, if it could not find a shared library.
fn missing_library(outcome: &Outcome) -> Option<&str> {
    let first_line = outcome.stderr.lines().next().unwrap_or_default();
    match &outcome.ending {
        Ending::Exit(127) if first_line.contains("error while loading shared") => Some(first_line),
        Ending::Crash(_) if first_line.contains("Library not loaded") => Some(first_line),
        Ending::MissingDll => Some("a DLL that it needs was not found"),
        _ => None,
    }
}

/// What the user may have meant by a program that cannot be started.
fn hint(program: &OsStr) -> Option<String> {
    let path = Path::new(program);
    if !path.is_file() {
        if program.to_string_lossy().contains(' ') {
            return Some("No shell runs it, so give its words without quotes".into());
        }
        return None;
    }

    if let Some(interpreter) = interpreter_of(path) {
        return Some(format!("It is a source file: try -- {interpreter} {}", shell_word(program)));
    }
    if languages::of(path).is_some() {
        return Some("It is a source file: compile it, and give the program".into());
    }
    if path.components().count() == 1 {
        return Some(format!("For the file here, write {}", shell_word(Path::new(".").join(path))));
    }
    None
}

fn interpreter_of(file: &Path) -> Option<&'static str> {
    if file.extension()?.eq_ignore_ascii_case("sh") {
        return Some("sh");
    }
    languages::of(file)?.interpreter
}
