//! `check FILE`: builds a LeetCode-style solution, and tells its faults from the machine's.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Error, Result, anyhow, bail};
use capture_the_queen::position::Position;
use itertools::Itertools;

use super::driver::Driver;
use super::engine::{Engine, Solver};
use super::finding::{Circumstance, Culprit, Finding};
use super::report::{Note, Report};
use super::run::{Failure, POSITIONS};
use crate::files::{has_word, read_text, words};
use crate::judging::Verdict;
use crate::languages::messages::{Tag, line_in};
use crate::languages::{self, Language, Program, told_by_any};
use crate::markers::{self, Submitted};
use crate::process::{JobError, Limits, Runner, scratch};
use crate::progress;
use crate::terminal::{Kept, escape_path, quote, shell_path};
use crate::toolchain::{BuildError, BuildFolder, BuildResult, CompileError};

/// A build that fails with less room than this may have failed for want of it.
const ROOM_TO_BUILD_MIB: usize = 16;
/// How alike a name must be to the method's, from 0 to 1, to count as a misspelling.
const MIN_LIKENESS: f64 = 0.6;
const UNSET_MEMORY: &str =
    "Look also for memory that was never set: a large array, or what `malloc` or `new` gives.";

#[derive(Clone, Copy)]
pub struct Settings {
    pub limits: Limits,
    pub total_seconds: f64,
    pub is_confined: bool,
    pub at: Option<Position>,
}

/// Why a file has no verdict.
pub enum NoVerdict {
    /// The error is about the file, and does not name it.
    AboutFile(Error),
    /// The error is complete as it is.
    Plain(Error),
}

impl NoVerdict {
    /// For a row, which has the file's name already.
    pub fn reason(&self) -> String {
        let (Self::AboutFile(error) | Self::Plain(error)) = self;
        format!("{error:#}")
    }

    pub fn message(&self, file: &Path) -> String {
        match self {
            Self::AboutFile(_) => format!("{}: {}", escape_path(file), self.reason()),
            Self::Plain(_) => self.reason(),
        }
    }
}

/// Its positions are divided among the `runners`.
pub fn check(runners: &[Runner], path: &Path, settings: Settings) -> Result<Report, NoVerdict> {
    let language = language_of(path).map_err(NoVerdict::AboutFile)?;
    let whole = read_text(path).map_err(NoVerdict::Plain)?;
    let submitted = markers::submitted_by(&whole).map_err(NoVerdict::AboutFile)?;
    let folder =
        language.build_folder(&runners[0], path, settings.is_confined).map_err(NoVerdict::Plain)?;

    let file =
        SolutionFile { runners, folder: &folder, language, source: &submitted.text, settings };
    file.judge(&submitted).map_err(NoVerdict::AboutFile)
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

#[derive(Clone, Copy)]
struct SolutionFile<'a> {
    runners: &'a [Runner],
    folder: &'a BuildFolder<'a>,
    language: &'static Language,
    source: &'a str,
    settings: Settings,
}

impl SolutionFile<'_> {
    fn judge(&self, submitted: &Submitted<'_>) -> Result<Report> {
        if !has_word(self.source, self.language.method) {
            let cause = format!("there is no `{}`", self.language.method);
            return Ok(self.compile_error(&CompileError::WrongSignature(cause), submitted));
        }

        let error = match self.build_and_check() {
            Ok(report) => return Ok(report),
            Err(BuildError::Compile(error)) => error,
            Err(other) => return Err(self.with_advice(other)),
        };

        self.folder.ensure_room(ROOM_TO_BUILD_MIB)?;
        // A compiler that breaks down may name a line too.
        let message = error.message();
        if line_in(message).is_none() || message.contains("internal compiler error") {
            self.try_starter().map_err(|error| self.with_advice(error))?;
        }
        Ok(self.compile_error(&error, submitted))
    }

    fn build_and_check(&self) -> BuildResult<Report> {
        let program = self.build()?;
        let finding = self.run(&program, self.settings.at)?;
        if finding.tally().checked == 0 {
            self.try_starter()?;
        }

        if finding.verdict() == Verdict::Ac {
            Ok(self.report_pass(finding, program))
        } else {
            Ok(self.report_failure(finding, program))
        }
    }

    fn build(&self) -> BuildResult<Program> {
        let message = format!("Building {}", escape_path(self.folder.original));
        progress::with_spinner(&message, || (self.language.build)(self.folder, self.source))
    }

    /// Checks each build in turn, until one fails.
    fn run(&self, program: &Program, at: Option<Position>) -> BuildResult<Finding> {
        let (last, earlier) = program.commands.split_last().expect("there is always a build");
        for command in earlier {
            let finding = self.run_build(program, command, at)?;
            if finding.verdict() != Verdict::Ac {
                return Ok(finding);
            }
        }
        self.run_build(program, last, at)
    }

    fn run_build(
        &self,
        program: &Program,
        command: &[OsString],
        at: Option<Position>,
    ) -> BuildResult<Finding> {
        let Self { runners, folder, source, settings, .. } = *self;
        let limits = settings.limits;
        let driver =
            Driver { runners, folder, program, command, source, limits, has_failed: false.into() };
        let engine = Engine {
            start: &|request| driver.run(request),
            seconds: settings.limits.seconds,
            solver: Solver::Method,
        };

        match at {
            Some(position) => engine.check_one(position),
            None => engine.check_all(Some(settings.total_seconds)),
        }
    }

    fn report_pass(&self, finding: Finding, program: Program) -> Report {
        let mut report = Report::from(finding);
        report.advise(told_by_any(self.folder, Tag::Note));
        report.notes.extend(program.caveats.iter().cloned().map(Note::Caveat));

        if self.settings.at.is_none() {
            report.advise(self.note_on_pasting(&program));
        }
        report
    }

    fn report_failure(&self, finding: Finding, program: Program) -> Report {
        let stops = told_by_any(self.folder, Tag::CutShort);
        let mut report =
            Report::from(if stops.is_empty() { finding } else { excuse_first_call(finding) });

        for line in stops {
            let stop = format!("Loading stopped at line {line}, so the code below it did not run.");
            report.advise([stop]);
        }
        if program.has_unset_memory && report.finding.victim_of_state().is_some() {
            report.advise([UNSET_MEMORY.into()]);
        }
        report.advise(told_by_any(self.folder, Tag::Note));
        report.advise(told_by_any(self.folder, Tag::Hint));

        let mut unset_locals = Vec::new();
        if report.finding.culprit().is_some_and(|culprit| culprit.reads_unset_local) {
            unset_locals = (program.name_unset_locals)(self.folder);
        }
        // Once the cause has a name, the likely causes add nothing.
        report.advise(if unset_locals.is_empty() { program.hints } else { unset_locals });
        report
    }

    fn note_on_pasting(&self, program: &Program) -> Option<String> {
        let from_build = program.unpasteable.iter().map(|what| what.to_string());
        let found =
            from_build.chain(told_by_any(self.folder, Tag::Unpasteable)).unique().join("; ");
        if found.is_empty() {
            return None;
        }

        let mut note = format!("Not ready to paste: it has {found}. Change that first");
        if self.language.is_rust() {
            let file = shell_path(self.folder.original);
            note += &format!(", or run: queen-kit export leetcode {file}");
        }
        Some(note)
    }

    fn compile_error(&self, error: &CompileError, submitted: &Submitted<'_>) -> Report {
        let mut report = Report::from(Finding::DoesNotBuild {
            message: self.folder.with_users_name(error.message()),
            line: line_in(error.message()),
        });

        if !has_word(self.source, self.language.method) {
            report.advise(self.misspelling());
        }
        report.advise(told_by_any(self.folder, Tag::Note));
        report.advise(self.note_on_markers(submitted));
        if let CompileError::WrongSignature(_) = error {
            report.advise(self.notes_on_signature());
        }
        report
    }

    /// A sentence on a name that was probably meant for the method's.
    fn misspelling(&self) -> Option<String> {
        for (number, line) in (1..).zip(self.source.lines()) {
            if let Some(word) = words(line).find(|word| is_near(word, self.language.method)) {
                return Some(format!("Line {number} has `{word}`."));
            }
        }
        None
    }

    /// A sentence, if a plug-in's markers have left out more than comments.
    fn note_on_markers(&self, submitted: &Submitted<'_>) -> Option<String> {
        let marked = submitted.marked.as_ref()?;
        if !submitted.left_out.iter().any(|line| self.is_code(line)) {
            return None;
        }

        let lines = format!("lines {} to {}", marked.start + 1, marked.end);
        Some(format!("Only {lines} were submitted: those between the plug-in's markers."))
    }

    fn is_code(&self, line: &str) -> bool {
        !line.trim().is_empty() && !self.language.is_comment(line)
    }

    fn notes_on_signature(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if has_word(self.language.signature, "Solution") && !has_word(self.source, "Solution") {
            let keyword = if self.language.is_rust() { "impl" } else { "class" };
            notes.push(format!("The method belongs in `{keyword} Solution`."));
        }

        notes.push(format!("Expected: {}", self.language.signature));
        notes.push("For a whole program that reads stdin, run: queen-kit check -- COMMAND".into());
        notes
    }

    /// Before the user's code is blamed for not starting: does the blank starter start here?
    fn try_starter(&self) -> BuildResult<()> {
        let is_confined = self.folder.is_confined;
        let Some(said) = self.failure_of_starter(is_confined)? else { return Ok(()) };
        let said = quote(&said, Kept { head: 10, tail: 0 });

        if is_confined && self.failure_of_starter(false)?.is_none() {
            return Err(BuildError::not_judged(format!(
                "even an empty solution fails here, but only when it is confined. \
                 To run it with all your rights, pass --unconfined\n{said}"
            )));
        }

        let install = self.language.install;
        Err(BuildError::not_judged(format!(
            "even an empty solution fails here. Check the limits, or install {install}\n{said}"
        )))
    }

    /// What was said, if the blank starter does not get as far as its wrong answer.
    fn failure_of_starter(&self, is_confined: bool) -> BuildResult<Option<String>> {
        let BuildFolder { runner, original, .. } = *self.folder;
        let folder = &self.language.build_folder(runner, original, is_confined)?;
        let starter = SolutionFile { folder, source: self.language.starter, ..*self };

        match starter.build().and_then(|program| starter.run(&program, Some(POSITIONS[0]))) {
            Ok(finding) if finding.verdict() == Verdict::Wa => Ok(None),
            Ok(finding) => {
                let report = Report::from(finding);
                Ok(Some(format!("{}\n{}", report.headline(), report.message())))
            }
            Err(BuildError::Compile(error)) => Ok(Some(error.message().into())),
            Err(other) => Err(other),
        }
    }

    /// Says what to do about a program that cannot be started.
    fn with_advice(&self, error: BuildError) -> Error {
        let BuildError::Other(error) = error else { return error.into_error() };
        let Some(JobError::CannotStart { program, .. }) = error.downcast_ref() else {
            return error;
        };

        if Path::new(program).starts_with(self.folder.path("")) {
            anyhow!("set {} to a folder where programs may run: {error}", scratch::VARIABLE)
        } else {
            anyhow!("install {} and put it on PATH: {error}", self.language.install)
        }
    }
}

/// If the loading was cut short, a crash in the first call most likely comes from the code that did
/// not run, and not from the position.
fn excuse_first_call(finding: Finding) -> Finding {
    match finding {
        Finding::FailsAt {
            tally,
            culprit:
                Culprit {
                    failure: Some(failure @ Failure { verdict: Verdict::Re, .. }), prints, ..
                },
        } if tally.checked == 1 => {
            Finding::FailsAnyway { tally, failure, when: Circumstance::LoadingWasCutShort, prints }
        }
        other => other,
    }
}

fn is_near(word: &str, method: &str) -> bool {
    let method = method.replace('_', "").to_lowercase();
    // Comparing takes quadratic time.
    if word.len() >= 2 * method.len() {
        return false;
    }

    let word = word.replace('_', "").to_lowercase();
    strsim::normalized_levenshtein(&word, &method) > MIN_LIKENESS
}
