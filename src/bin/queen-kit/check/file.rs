//! `check FILE`: builds a LeetCode-style solution with a driver, and calls it on every position.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use tempfile::TempDir;

use super::languages::{LANGUAGES, Language};
use super::report::Report;
use super::{POSITIONS, run_with_progress};
use crate::console::escape_path;
use crate::export::cut;
use crate::run::{Ending, Input, Job, Limits, Outcome, Runner, Verdict};
use crate::text::read_source;

const BUILD_LIMITS: Limits = Limits { time_limit: 180.0, memory_limit: 4096.0, output_limit: 64.0 };

pub fn check(runner: &Runner, path: &Path, limits: Limits) -> Result<Report> {
    let language = language_of(path)?;
    let mut source = read_source(path)?;
    if language.extensions == ["rs"] {
        // A second `struct Solution` or `main` is an error that no flag or module avoids.
        match cut::cut(&source) {
            Ok(cut) => source = cut.in_place(),
            Err(error) if error.is::<syn::Error>() => {} // rustc says it better.
            Err(error) => return Ok(Report::compile_error(&format!("{error}"), None)),
        }
    }
    let site = Site::new(runner, language, path, &source)
        .context("cannot fill a temporary folder for the build")?;
    let unfit = |output: &str| Ok(Report::compile_error(output, Some(language.signature)));

    if let Some(output) = site.step(language.set_up)? {
        let (name, install) = (escape_path(path), language.install);
        bail!("to check {name}, install {install} and put it on PATH\n{output}");
    }
    if let Some(output) = site.step(language.build)? {
        return unfit(&output);
    }
    let script = format!("exec {} 3>&1 >/dev/null", language.run);
    let job = Job { paced_lines: POSITIONS.len() + 1, ..site.job(&script, limits) };
    let outcome = run_with_progress(runner, &job, POSITIONS.len())?;
    let outcome = Outcome { stderr: site.with_users_name(&outcome.stderr), ..outcome };

    let output = runner.stdout_text(&outcome)?;
    let mut lines = output.lines();
    let is_ready = match lines.next() {
        Some("unfit") => return unfit(&outcome.stderr),
        first => first == Some("ready"),
    };
    let mut report = Report::compare(lines);
    if let Some(&position) = POSITIONS.get(report.checked) {
        let exited = (Verdict::Re, "it exited instead of returning".into());
        let (verdict, mut cause) = outcome.ending.failure().unwrap_or(exited);
        if !is_ready {
            cause += ", while the file was loading";
        }
        report.stop(verdict, cause, &outcome);
        report.blame(position, None);
    }
    Ok(report)
}

fn language_of(path: &Path) -> Result<&'static Language> {
    let extension = path.extension().unwrap_or_default();
    let is_meant = |language: &&Language| {
        language.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    LANGUAGES.iter().find(is_meant).with_context(|| {
        let known = LANGUAGES.iter().map(|language| language.extensions[0]).join(", .");
        format!(
            "{}: the extension is none of .{known}; to check a whole program, put its command after --",
            escape_path(path)
        )
    })
}

/// The temporary folder in which a solution is built and run.
struct Site<'a> {
    runner: &'a Runner,
    folder: TempDir,
    original: &'a Path,
    origin: PathBuf,
    copy: String,
}

impl<'a> Site<'a> {
    fn new(runner: &'a Runner, language: &Language, path: &'a Path, source: &str) -> Result<Self> {
        let folder = TempDir::with_prefix("queen-kit-")?;
        let copy = format!("queen_user.{}", language.extensions[0]);
        let numbers = POSITIONS.iter().flat_map(|position| position.numbers().map(|n| n as u8));
        fs::write(folder.path().join("positions"), numbers.collect_vec())?;
        fs::write(folder.path().join(language.driver.0), language.driver.1)?;
        fs::write(folder.path().join(&copy), source)?;
        // Not empty, so that a driver can tell whether the user's code has tried to read.
        fs::write(folder.path().join("stdin"), "\n")?;
        let origin = std::path::absolute(path)?.with_file_name("");
        Ok(Self { runner, folder, original: path, origin, copy })
    }

    /// Paths reach the shell as arguments, never as script.
    fn job(&self, script: &str, limits: Limits) -> Job {
        let script = format!(
            r#"cd "$1" && export TMPDIR="$1" QUEEN_ORIGIN="$2" LC_ALL=C.UTF-8 RUST_BACKTRACE=0 && {script}"#
        );
        let mut command = Vec::from(["/bin/sh", "-c", &script, "sh"].map(OsString::from));
        command.extend([self.folder.path(), &self.origin].map(OsString::from));
        let input = Input::File(self.folder.path().join("stdin").into());
        Job { command, input, limits, paced_lines: 0 }
    }

    /// Runs a build step, and returns what it said if it failed.
    fn step(&self, script: &str) -> Result<Option<String>> {
        if script.is_empty() {
            return Ok(None);
        }
        let outcome =
            self.runner.run(&self.job(&format!("exec 2>&1 && {script}"), BUILD_LIMITS))?;
        let Some((_, cause)) = outcome.ending.failure() else { return Ok(None) };
        let output = self.with_users_name(&self.runner.stdout_text(&outcome)?);
        let was_stopped = !matches!(outcome.ending, Ending::Exit(_));
        Ok(Some(if was_stopped { format!("the build stopped: {cause}\n{output}") } else { output }))
    }

    /// Puts the user's own file name where a message names the copy.
    fn with_users_name(&self, text: &str) -> String {
        text.replace(&format!("{}/", self.folder.path().display()), "")
            .replace(&format!("./{}", self.copy), &self.copy)
            .replace(&self.copy, &escape_path(self.original))
    }
}
