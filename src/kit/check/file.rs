//! `check FILE`: builds a LeetCode-style solution, and tells its faults from the machine's.

use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail};
use capture_the_queen::position::Position;
use itertools::Itertools;

use super::driver::Driver;
use super::positions::POSITIONS;
use super::{Blame, Finding, Prints, Report, calls};
use crate::files::{Source, read_source};
use crate::languages::compile_error::CompileError;
use crate::languages::language::{Build, Language};
use crate::languages::message::Tag;
use crate::process::{self, Limits, Runner};
use crate::terminal::{escape_path, quote, shell_path};
use crate::toolchain::rustc::CrateNotBuilt;
use crate::toolchain::{BuildFolder, BuildStopped};
use crate::{languages, progress};

pub fn check(runner: &Runner, path: &Path, limits: Limits, at: Option<Position>) -> Result<Report> {
    let language = languages::of(path).with_context(|| {
        format!("{}; to check a whole program, put its command after --", languages::unknown(path))
    })?;
    let Source { text, bad_encoding } = read_source(path)?;
    let folder = language.build_folder(runner, path)?;
    let tool = language.find_tool(&folder);
    let file = File { folder: &folder, language, tool, source: &text, limits };
    let (mut report, hints) = file.check(at).map_err(|error| file.with_advice(error))?;
    file.advise(&mut report, bad_encoding.into_iter().chain(hints).collect());
    Ok(report)
}

pub struct File<'a> {
    pub folder: &'a BuildFolder<'a>,
    pub language: &'static Language,
    pub tool: &'static str,
    pub source: &'a str,
    limits: Limits,
}

impl File<'_> {
    /// The report, and the likely causes of a failure that the build and the driver noticed.
    fn check(&self, at: Option<Position>) -> Result<(Report, Vec<String>)> {
        let build = self.build(self.folder, self.source);
        let program = match build.context(escape_path(self.folder.original))? {
            Build::Done(program) => program,
            Build::Failed(error) => {
                self.folder.ensure_room(16)?;
                // A compiler that breaks down may name a line too.
                if error.line.is_none() || error.message.contains("internal compiler error") {
                    self.try_starter()?;
                }
                return Ok((
                    Report::new(Finding::DoesNotBuild(error), Prints::default()),
                    Vec::new(),
                ));
            }
        };
        let driver =
            Driver { folder: self.folder, program, source: self.source, limits: self.limits };
        let mut report = at.map_or_else(|| calls::all(&driver), |at| calls::one(&driver, at))?;
        match report.finding {
            Finding::RightOnAll => report.notes.extend(self.note_on_pasting(&driver)),
            Finding::RightAt(_) | Finding::DoesNotBuild(_) => {}
            Finding::FailsAtStart(_) => self.try_starter()?,
            _ => report = driver.cut_short().unwrap_or(report),
        }
        let told = driver.message(Tag::Hint).unwrap_or_default();
        let mut hints = driver.program.hints;
        hints.extend(told.lines().map(String::from));
        if driver.program.has_unset_locals && matches!(report.blame, Blame::State(_)) {
            hints.push("It can also be a local variable or array that was never set.".into());
        }
        (report.caveat, report.warning) = (driver.program.caveat, driver.program.warning);
        Ok((report, hints))
    }

    fn note_on_pasting(&self, driver: &Driver<'_>) -> Option<String> {
        let told = driver.message(Tag::Unpasteable).unwrap_or_default();
        let found =
            driver.program.unpasteable.iter().copied().chain(told.lines()).unique().join("; ");
        let mut note = format!("Not ready to paste: it has {found}. Change that first");
        if languages::is_rust(self.language) {
            note += &format!(
                ", or run: queen-kit export leetcode {}",
                shell_path(self.folder.original)
            );
        }
        (!found.is_empty()).then_some(note)
    }

    /// A compiler that breaks a limit has failed to build the code.
    fn build(&self, folder: &BuildFolder<'_>, source: &str) -> Result<Build> {
        let building = format!("Building {}", escape_path(folder.original));
        progress::with_spinner(&building, || (self.language.build)(folder, self.tool, source))
            .or_else(|error| {
                let is_of_the_code = error.is::<BuildStopped>() && !error.is::<CrateNotBuilt>();
                let failed = Build::Failed(CompileError::found(&error.to_string(), ""));
                if is_of_the_code { Ok(failed) } else { Err(error) }
            })
    }

    /// Before the user's code is blamed for not starting: does the blank starter start here?
    fn try_starter(&self) -> Result<()> {
        let Self { language, limits, .. } = *self;
        let folder = language.build_folder(self.folder.runner, self.folder.original)?;
        let said = match self.build(&folder, language.starter)? {
            Build::Failed(error) => error.message,
            Build::Done(program) => {
                let driver = Driver { folder: &folder, program, source: language.starter, limits };
                let run = driver.run_one(POSITIONS[0])?;
                let Some(failure) = run.failure else { return Ok(()) };
                format!("{}\n{}", failure.cause, run.prints.stderr.text)
            }
        };
        bail!(
            "cannot check {}: even an empty solution fails here. Check the limits, or install {}\n{}",
            escape_path(folder.original),
            language.install,
            quote(&said, 10, 0)
        )
    }

    /// Says what to do about a program that cannot be started.
    fn with_advice(&self, error: Error) -> Error {
        let is_about_cargo = error.is::<CrateNotBuilt>();
        let Some(cause @ process::JobError::CannotStart { program, .. }) =
            error.downcast_ref().filter(|_| !is_about_cargo)
        else {
            return error;
        };
        let name = escape_path(self.folder.original);
        if Path::new(program).starts_with(self.folder.path("")) {
            let variable = process::scratch::VARIABLE;
            anyhow!("to check {name}, set {variable} to a folder where programs may run: {cause}")
        } else {
            anyhow!(
                "to check {name}, install {} and put it on PATH: {cause}",
                self.language.install
            )
        }
    }
}
