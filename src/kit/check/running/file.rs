//! `check FILE`: builds a LeetCode-style solution, and tells its faults from the machine's.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use capture_the_queen::position::Position;

use super::driver::{Driver, late_compile_error};
use super::notes::Notes;
use crate::check::engine::finding::Finding;
use crate::check::engine::{Engine, Solver};
use crate::check::no_verdict::NoVerdict;
use crate::check::report::Report;
use crate::check::run::POSITIONS;
use crate::files::{has_word, read_text};
use crate::judging::Verdict;
use crate::languages::messages::line_in;
use crate::languages::{self, Language, Program};
use crate::markers::{self, Submitted};
use crate::process::{JobError, Limits, Runner, scratch};
use crate::progress;
use crate::terminal::{Kept, escape_path, quote};
use crate::toolchain::{BuildError, BuildFolder, CompileError};

/// A build that fails with less room than this may have failed for want of it.
const ROOM_TO_BUILD_MIB: usize = 16;

#[derive(Clone, Copy)]
pub struct Settings {
    pub limits: Limits,
    pub total_seconds: f64,
    pub is_confined: bool,
    pub at: Option<Position>,
}

/// Its positions are divided among the `runners`.
pub fn check(runners: &[Runner], path: &Path, settings: Settings) -> Result<Report, NoVerdict> {
    let language = language_of(path)?;
    let whole = read_text(path).map_err(NoVerdict::NotBegun)?;
    let submitted = markers::submitted_by(&whole)?;
    let folder = language
        .build_folder(&runners[0], path, settings.is_confined)
        .map_err(NoVerdict::NotBegun)?;

    let file =
        SolutionFile { runners, folder: &folder, language, source: &submitted.text, settings };
    file.judge(&submitted).map_err(|why| file.with_advice(why))
}

fn language_of(path: &Path) -> Result<&'static Language> {
    if let Some(advice) = languages::how_to_unpack(path) {
        bail!("it {advice}");
    }
    let Some(language) = languages::of(path) else {
        let unknown = languages::unknown_extension();
        bail!("{unknown}; to check a whole program, put its command after --");
    };

    // Opening a named pipe could wait for ever.
    if path.exists() && !path.is_file() {
        bail!("it is not a regular file");
    }
    Ok(language)
}

/// What came of building and running a file.
enum Trial {
    Ran(Program, Box<Finding>),
    Refused(CompileError),
}

#[derive(Clone, Copy)]
struct SolutionFile<'a> {
    runners: &'a [Runner],
    folder: &'a BuildFolder<'a>,
    language: &'static Language,
    source: &'a str,
    settings: Settings,
}

impl SolutionFile<'_> {
    fn judge(&self, submitted: &Submitted<'_>) -> Result<Report, NoVerdict> {
        let notes = Notes { folder: self.folder, language: self.language, submitted };
        if !has_word(self.source, self.language.method) {
            let cause = format!("there is no `{}`", self.language.method);
            return Ok(notes.on_compile_error(&CompileError::WrongSignature(cause)));
        }

        let (program, finding) = match self.build_and_run()? {
            Trial::Ran(program, finding) => (program, *finding),
            Trial::Refused(error) => {
                self.ensure_compiler_works(&error)?;
                return Ok(notes.on_compile_error(&error));
            }
        };
        if finding.tally().checked == 0 {
            self.try_starter()?;
        }

        if finding.verdict() == Verdict::Ac {
            Ok(notes.on_pass(finding, program))
        } else {
            Ok(notes.on_failure(finding, program))
        }
    }

    fn build_and_run(&self) -> Result<Trial, NoVerdict> {
        let message = format!("Building {}", escape_path(self.folder.original));
        let build = || (self.language.build)(self.folder, self.source);
        let program = match progress::with_spinner(&message, build) {
            Ok(program) => program,
            Err(BuildError::Compile(error)) => return Ok(Trial::Refused(error)),
            Err(other) => return Err(other.into_error().into()),
        };

        let finding = self.run(&program)?;
        match late_compile_error(self.folder) {
            Some(error) => Ok(Trial::Refused(error)),
            None => Ok(Trial::Ran(program, Box::new(finding))),
        }
    }

    /// Before the user's code is blamed for this error.
    fn ensure_compiler_works(&self, error: &CompileError) -> Result<(), NoVerdict> {
        self.folder.ensure_room(ROOM_TO_BUILD_MIB)?;

        // A compiler that breaks down may name a line too.
        let message = error.message();
        if line_in(message).is_none() || message.contains("internal compiler error") {
            self.try_starter()?;
        }
        Ok(())
    }

    /// Checks each build in turn, until one fails.
    fn run(&self, program: &Program) -> Result<Finding, NoVerdict> {
        let (last, earlier) = program.commands.split_last().expect("there is always a build");
        for command in earlier {
            let finding = self.run_build(program, command)?;
            if finding.verdict() != Verdict::Ac {
                return Ok(finding);
            }
        }
        self.run_build(program, last)
    }

    fn run_build(&self, program: &Program, command: &[OsString]) -> Result<Finding, NoVerdict> {
        let Self { runners, folder, source, settings, .. } = *self;
        let limits = settings.limits;
        let driver =
            Driver { runners, folder, program, command, source, limits, has_failed: false.into() };
        let engine = Engine {
            start: &|request| driver.run(request),
            seconds: settings.limits.seconds,
            solver: Solver::Method,
        };

        match settings.at {
            Some(position) => engine.check_one(position),
            None => engine.check_all(Some(settings.total_seconds)),
        }
    }

    /// Before the user's code is blamed for not starting: does the blank starter start here?
    fn try_starter(&self) -> Result<(), NoVerdict> {
        let is_confined = self.folder.is_confined;
        let Some(said) = self.failure_of_starter(is_confined)? else { return Ok(()) };
        let said = quote(&said, Kept { head: 10, tail: 0 });

        let error = if is_confined && self.failure_of_starter(false)?.is_none() {
            anyhow!(
                "even an empty solution fails here, but only when it is confined. \
                 To run it with all your rights, pass --unconfined\n{said}"
            )
        } else {
            let install = self.language.install;
            anyhow!(
                "even an empty solution fails here. Check the limits, or install {install}\n{said}"
            )
        };
        Err(error.into())
    }

    /// What was said, if the blank starter does not get as far as its wrong answer.
    fn failure_of_starter(&self, is_confined: bool) -> Result<Option<String>, NoVerdict> {
        let BuildFolder { runner, original, .. } = *self.folder;
        let folder = &self.language.build_folder(runner, original, is_confined)?;
        let settings = Settings { at: Some(POSITIONS[0]), ..self.settings };
        let starter = SolutionFile { folder, source: self.language.starter, settings, ..*self };

        match starter.build_and_run()? {
            Trial::Ran(_, finding) if finding.verdict() == Verdict::Wa => Ok(None),
            Trial::Ran(_, finding) => {
                let report = Report::from(*finding);
                Ok(Some(format!("{}\n{}", report.headline(), report.message())))
            }
            Trial::Refused(error) => Ok(Some(error.message().into())),
        }
    }

    /// Says what to do about a program that cannot be started.
    fn with_advice(&self, why: NoVerdict) -> NoVerdict {
        let NoVerdict::Other(error) = &why else { return why };
        let Some(JobError::CannotStart { program, .. }) = error.downcast_ref() else { return why };

        let advice = if Path::new(program).starts_with(self.folder.path("")) {
            format!("set {} to a folder where programs may run", scratch::VARIABLE)
        } else {
            format!("install {} and put it on PATH", self.language.install)
        };
        anyhow!("{advice}: {error}").into()
    }
}
