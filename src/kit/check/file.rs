//! `check FILE`: builds a LeetCode-style solution, and tells its faults from the machine's.

use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use capture_the_queen::position::Position;
use itertools::Itertools;

use super::driver::Driver;
use super::engine::Engine;
use super::report::Report;
use super::run::POSITIONS;
use crate::files::{has_word, read_text, words};
use crate::judging::Verdict;
use crate::languages::messages::{Tag, error_lines, line_in};
use crate::languages::{self, Language};
use crate::process::{JobError, Limits, Runner, scratch};
use crate::progress;
use crate::terminal::{escape_path, quote, shell_path};
use crate::toolchain::rustc::CrateNotBuilt;
use crate::toolchain::{BuildFolder, CompileError};

#[derive(Clone, Copy)]
pub struct Settings {
    pub limits: Limits,
    pub total_seconds: f64,
    pub is_confined: bool,
    pub at: Option<Position>,
}

pub fn check(runner: &Runner, path: &Path, settings: Settings) -> Result<Report> {
    let language = languages::of(path).with_context(|| {
        format!("{}; to check a whole program, put its command after --", languages::unknown(path))
    })?;
    // Opening a named pipe could wait for ever.
    ensure!(path.is_file() || !path.exists(), "{}: it is not a regular file", escape_path(path));
    let source = &crate::markers::submitted_by(&read_text(path)?).context(escape_path(path))?.text;
    let folder = &language.build_folder(runner, path, settings.is_confined)?;
    let file = SolutionFile { folder, language, source, settings };
    if !has_word(source, language.method) {
        let cause = format!("there is no `{}`", language.method);
        let mut report = file.compile_error(CompileError::WrongSignature(cause));
        report.notes.splice(..0, file.misspelling());
        return Ok(report);
    }
    let report = file.check().or_else(|error| file.does_not_build(error.downcast()?));
    report.map_err(|error| file.with_advice(error)).context(escape_path(path))
}

#[derive(Clone, Copy)]
struct SolutionFile<'a> {
    folder: &'a BuildFolder<'a>,
    language: &'static Language,
    source: &'a str,
    settings: Settings,
}

impl SolutionFile<'_> {
    fn build(&self) -> Result<Driver<'_>> {
        let Self { folder, language, source, settings: Settings { limits, .. } } = *self;
        let building = format!("Building {}", escape_path(folder.original));
        let build = || (language.build)(folder, source);
        Ok(Driver { folder, program: progress::with_spinner(&building, build)?, source, limits })
    }

    fn run(&self, driver: &Driver<'_>, at: Option<Position>) -> Result<Report> {
        let start = &|positions: &[Position], each, total| driver.run(positions, each, total);
        let (runner, seconds) = (self.folder.runner, self.settings.limits.seconds);
        let engine = Engine { runner, start, seconds, is_whole_program: false };
        match at {
            Some(at) => Ok(Report::of_position(at, engine.alone(at, false)?, 1, 0)),
            None => engine.check_all(self.settings.total_seconds),
        }
    }

    fn check(&self) -> Result<Report> {
        let (driver, at) = (self.build()?, self.settings.at);
        let mut report = self.run(&driver, at)?;
        if report.checked == 0 {
            self.try_starter()?;
        }
        if report.verdict == Verdict::Ac {
            report.notes.extend(driver.told(Tag::Note));
            for caveat in &driver.program.caveats {
                report.headline += &format!(", but {caveat}");
                report.notes.push(caveat.clone());
            }
            report.notes.extend(self.note_on_pasting(&driver).filter(|_| at.is_none()));
            return Ok(report);
        }
        for line in driver.told(Tag::CutShort) {
            let note = format!("Loading stopped at line {line}, so the code below it did not run.");
            report.notes.push(note);
            // What crashes at once most likely needs that code, whatever the position.
            if report.verdict == Verdict::Re && report.checked == 1 {
                (report.counterexample, report.blame) = (None, None);
            }
        }
        report.notes.extend(driver.told(Tag::Note));
        report.notes.extend(driver.told(Tag::Hint).into_iter().chain(driver.program.hints));
        Ok(report)
    }

    fn note_on_pasting(&self, driver: &Driver<'_>) -> Option<String> {
        let built = driver.program.unpasteable.iter().map(|what| what.to_string());
        let found = built.chain(driver.told(Tag::Unpasteable)).unique().join("; ");
        let mut note = format!("Not ready to paste: it has {found}. Change that first");
        if self.language.is_rust() {
            let file = shell_path(self.folder.original);
            note += &format!(", or run: queen-kit export leetcode {file}");
        }
        (!found.is_empty()).then_some(note)
    }

    fn does_not_build(&self, error: CompileError) -> Result<Report> {
        let report = self.compile_error(error);
        self.folder.ensure_room(16)?;
        // A compiler that breaks down may name a line too.
        if report.line.is_none() || report.message.contains("internal compiler error") {
            self.try_starter()?;
        }
        Ok(report)
    }

    fn compile_error(&self, error: CompileError) -> Report {
        let (message, mut notes) = (error.to_string(), Vec::from_iter(self.note_on_markers()));
        if let CompileError::WrongSignature(_) = error {
            if has_word(self.language.signature, "Solution") && !has_word(self.source, "Solution") {
                let keyword = if self.language.is_rust() { "impl" } else { "class" };
                notes.push(format!("The method belongs in `{keyword} Solution`."));
            }
            let whole = "For a whole program that reads stdin, run: queen-kit check -- COMMAND";
            notes.extend([format!("Expected: {}", self.language.signature), whole.into()]);
        }
        let line = line_in(&message);
        let message = self.folder.with_users_name(&message);
        let first = error_lines(&message).next().or(message.lines().next().map(String::from));
        let error =
            first.map(|line| line.split_once("error: ").map_or(&*line, |(_, words)| words).into());
        let report = Report::new(Verdict::Ce, "it does not build as a LeetCode solution".into());
        Report { cause: Some(report.headline.clone()), message, notes, error, line, ..report }
    }

    /// A sentence, if a plug-in's markers have left out more than comments.
    fn note_on_markers(&self) -> Option<String> {
        let whole = read_text(self.folder.original).ok()?;
        let submitted = crate::markers::submitted_by(&whole).ok()?;
        let comments = ["*", "/*", self.language.comment];
        let is_code =
            |line: &str| !line.is_empty() && !comments.iter().any(|mark| line.starts_with(mark));
        submitted.left_out.iter().find(|line| is_code(line.trim()))?;
        let marked = submitted.marked?;
        let lines = format!("lines {} to {}", marked.start + 1, marked.end);
        Some(format!("Only {lines} were submitted: those between the plug-in's markers."))
    }

    /// A sentence on a name that was probably meant for the method's.
    fn misspelling(&self) -> Option<String> {
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        let method = plain(self.language.method);
        let is_near = |word: &&str| {
            word.len() < 2 * method.len()
                && strsim::normalized_levenshtein(&plain(word), &method) > 0.6
        };
        let find = |(at, line)| Some(format!("Line {at} has `{}`.", words(line).find(is_near)?));
        (1..).zip(self.source.lines()).find_map(find)
    }

    /// Before the user's code is blamed for not starting: does the blank starter start here?
    fn try_starter(&self) -> Result<()> {
        let is_confined = self.folder.is_confined;
        let Some(said) = self.failure_of_starter(is_confined)? else { return Ok(()) };
        let said = quote(&said, crate::terminal::Kept { head: 10, tail: 0 });

        if is_confined && self.failure_of_starter(false)?.is_none() {
            bail!(
                "even an empty solution fails here, but only when it is confined. \
                 To run it with all your rights, pass --unconfined\n{said}"
            );
        }
        let install = self.language.install;
        bail!("even an empty solution fails here. Check the limits, or install {install}\n{said}")
    }

    /// What was said, if the blank starter does not get as far as its wrong answer.
    fn failure_of_starter(&self, is_confined: bool) -> Result<Option<String>> {
        let BuildFolder { runner, original, .. } = *self.folder;
        let folder = &self.language.build_folder(runner, original, is_confined)?;
        let starter = SolutionFile { folder, source: self.language.starter, ..*self };
        let first = Some(POSITIONS[0]);
        Ok(match starter.build().and_then(|driver| starter.run(&driver, first)) {
            Ok(report) if report.verdict == Verdict::Wa => None,
            Ok(report) => Some(format!("{}\n{}", report.headline, report.message)),
            Err(error) => Some(error.downcast::<CompileError>()?.to_string()),
        })
    }

    /// Says what to do about a program that cannot be started.
    fn with_advice(&self, error: Error) -> Error {
        let cause = error.downcast_ref().filter(|_| !error.is::<CrateNotBuilt>());
        let Some(JobError::CannotStart { program, .. }) = cause else { return error };
        if Path::new(program).starts_with(self.folder.path("")) {
            anyhow!("set {} to a folder where programs may run: {error}", scratch::VARIABLE)
        } else {
            anyhow!("install {} and put it on PATH: {error}", self.language.install)
        }
    }
}
