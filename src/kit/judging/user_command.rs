//! Running a program that the user named, with advice if it cannot be started.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use crate::files::text::without_jvm_notice;
use crate::languages;
use crate::process::{self, Ending, Job, Outcome, Runner};
use crate::terminal::console::{excerpt, shell_word};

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
        (process::Error::CannotStart { .. }, Some(hint)) => anyhow!("{error}. {hint}"),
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
    if let Some(interpreter) = interpreter {
        Some(format!("It is a source file: try -- {interpreter} {}", shell_word(program)))
    } else if languages::of(path).is_some() {
        Some("It is a source file: compile it, and give the program".into())
    } else {
        let here = shell_word(Path::new(".").join(path));
        (path.components().count() == 1).then(|| format!("For the file here, write {here}"))
    }
}
