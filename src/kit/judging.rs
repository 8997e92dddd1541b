//! What `test` and `check` share: their verdicts, their options, and running a COMMAND.

use std::ffi::OsStr;
use std::path::Path;
use std::thread;

use anstyle::AnsiColor;
use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use serde::Serialize;

use crate::files::without_jvm_notice;
use crate::languages;
use crate::process::{self, Ending, Job, Outcome, Runner};
use crate::terminal::{self, excerpt, shell_word};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Verdict {
    Ac,
    #[default]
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
    let failures =
        verdicts.iter().filter(|&&verdict| verdict != Verdict::Ac).sorted().collect_vec();
    let mut text = format!("{} passed, {} failed", verdicts.len() - failures.len(), failures.len());
    if !failures.is_empty() {
        let counts = failures.into_iter().dedup_with_count();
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
        match (not_judged, verdicts.iter().all(|&verdict| verdict == Verdict::Ac)) {
            (0, true) => Self::Passed,
            (0, false) => Self::Failed,
            _ => Self::NotJudged,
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
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0);
    number.ok_or("expected a number above 0, such as 2 or 0.5")
}

impl LimitOptions {
    /// The stack is large, as on contest judges.
    pub fn for_job(self) -> process::Limits {
        process::Limits {
            seconds: self.time_limit,
            memory_mib: self.memory_limit,
            output_mib: self.output_limit,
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
        let changed = flags.into_iter().filter(|(_, value, default)| value != default);
        changed.map(|(name, value, _)| format!(" --{name}-limit {value}")).collect()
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
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        self.jobs.map_or_else(|| cores().min(MAX_JOBS.into()), usize::from)
    }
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
    let mut outcome = runner.run(job).map_err(|error| match (&error, hint(&job.command[0])) {
        (process::JobError::CannotStart { .. }, Some(hint)) => anyhow!("{error}. {hint}"),
        _ => error.into(),
    })?;
    if let Some(cause) = missing_library(&outcome) {
        bail!("cannot start {}: {}", shell_word(&job.command[0]), excerpt(cause));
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
        let has_spaces = program.to_string_lossy().contains(' ');
        return has_spaces.then(|| "No shell runs it, so give its words without quotes".into());
    }
    let interpreter = match languages::of(path) {
        Some(language) => language.interpreter,
        None => path.extension().is_some_and(|end| end.eq_ignore_ascii_case("sh")).then_some("sh"),
    };
    let (word, here) = (shell_word(program), shell_word(Path::new(".").join(path)));
    match (interpreter, languages::of(path)) {
        (Some(interpreter), _) => Some(format!("It is a source file: try -- {interpreter} {word}")),
        (_, Some(_)) => Some("It is a source file: compile it, and give the program".into()),
        _ => (path.components().count() == 1).then(|| format!("For the file here, write {here}")),
    }
}
