//! `check FILE`: builds a LeetCode-style solution, and tells its faults from the machine's.

use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail};
use capture_the_queen::position::Position;
use itertools::Itertools;

use super::driver::Driver;
use super::engine::Engine;
use super::report::Report;
use super::run::POSITIONS;
use crate::files::{has_word, read_source, words};
use crate::judging::Verdict;
use crate::languages::messages::{CompileError, Tag, error_lines, line_in};
use crate::languages::{self, Language};
use crate::process::{JobError, Limits, Runner, scratch};
use crate::progress;
use crate::terminal::{escape_path, quote, shell_path};
use crate::toolchain::BuildFolder;
use crate::toolchain::rustc::CrateNotBuilt;

pub fn check(runner: &Runner, path: &Path, limits: Limits, at: Option<Position>) -> Result<Report> {
    let language = languages::of(path).with_context(|| {
        format!("{}; to check a whole program, put its command after --", languages::unknown(path))
    })?;
    let (source, folder) = (&read_source(path)?, &language.build_folder(runner, path)?);
    let file = SolutionFile { folder, language, source, limits };
    let report = file.check(at).or_else(|error| file.does_not_build(error.downcast()?));
    report.map_err(|error| file.with_advice(error)).context(escape_path(path))
}

#[derive(Clone, Copy)]
struct SolutionFile<'a> {
    folder: &'a BuildFolder<'a>,
    language: &'static Language,
    source: &'a str,
    limits: Limits,
}

impl SolutionFile<'_> {
    fn build(&self) -> Result<Driver<'_>> {
        let Self { folder, language, source, limits } = *self;
        let building = format!("Building {}", escape_path(folder.original));
        let build = || (language.build)(folder, language.find_tool(folder), source);
        Ok(Driver { folder, program: progress::with_spinner(&building, build)?, source, limits })
    }

    fn check(&self, at: Option<Position>) -> Result<Report> {
        let (driver, runner, seconds) = (self.build()?, self.folder.runner, self.limits.seconds);
        let start = &|positions: &[Position], seconds| driver.run(positions, seconds);
        let engine = Engine { runner, start, seconds, is_whole_program: false };
        let mut report = match at {
            Some(position) => Report::of_position(position, engine.alone(position, false)?, 1, 0),
            None => engine.check_all()?,
        };
        if report.checked == 0 {
            self.try_starter()?;
        }
        if report.verdict == Verdict::Ac {
            report.headline.extend(driver.program.caveats.iter().map(|it| format!(", but {it}")));
            report.notes.extend(driver.program.caveats.clone());
            report.notes.extend(self.note_on_pasting(&driver).filter(|_| at.is_none()));
            return Ok(report);
        }
        for line in driver.told(Tag::CutShort) {
            report
                .notes
                .push(format!("Loading stopped at line {line}, so the code below it did not run."));
            // What crashes at once most likely needs that code, whatever the position.
            if report.verdict == Verdict::Re && report.checked == 1 {
                (report.counterexample, report.blame) = (None, None);
            }
        }
        report.notes.extend(driver.told(Tag::Hint).into_iter().chain(driver.program.hints));
        Ok(report)
    }

    fn note_on_pasting(&self, driver: &Driver<'_>) -> Option<String> {
        let built = driver.program.unpasteable.iter().map(|it| it.to_string());
        let found = built.chain(driver.told(Tag::Unpasteable)).unique().join("; ");
        let mut note = format!("Not ready to paste: it has {found}. Change that first");
        if self.language.is_rust() {
            note += &format!(
                ", or run: queen-kit export leetcode {}",
                shell_path(self.folder.original)
            );
        }
        (!found.is_empty()).then_some(note)
    }

    fn does_not_build(&self, error: CompileError) -> Result<Report> {
        let (Language { method, signature, .. }, mut message) = (self.language, error.to_string());
        let line = line_in(&message);
        self.folder.ensure_room(16)?;
        // A compiler that breaks down may name a line too.
        if line.is_none() || message.contains("internal compiler error") {
            self.try_starter()?;
        }
        let mut notes = Vec::new();
        if let CompileError::WrongSignature(_) = error {
            if !has_word(self.source, method) {
                message = format!("there is no `{method}`");
                notes.extend(self.misspelling());
            }
            notes.push(format!("Expected: {signature}"));
            notes.push(
                "For a whole program that reads stdin, run: queen-kit check -- COMMAND".into(),
            );
        }
        let message = self.folder.with_users_name(&message);
        let first = error_lines(&message).next().or(message.lines().next().map(String::from));
        let error =
            first.map(|it| it.split_once("error: ").map_or(&*it, |(_, words)| words).into());
        let report = Report::new(Verdict::Ce, "it does not build as a LeetCode solution".into());
        Ok(Report { cause: Some(report.headline.clone()), message, notes, error, line, ..report })
    }

    /// A sentence on a name that was probably meant for the method's.
    fn misspelling(&self) -> Option<String> {
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        let method = plain(self.language.method);
        let is_near = |word: &&str| {
            word.len() < 2 * method.len()
                && strsim::normalized_levenshtein(&plain(word), &method) > 0.6
        };
        let mut lines = (1..).zip(self.source.lines());
        lines
            .find_map(|(at, line)| Some(format!("Line {at} has `{}`.", words(line).find(is_near)?)))
    }

    /// Before the user's code is blamed for not starting: does the blank starter start here?
    fn try_starter(&self) -> Result<()> {
        let folder = &self.language.build_folder(self.folder.runner, self.folder.original)?;
        let starter = SolutionFile { folder, source: self.language.starter, ..*self };
        let run_it = |driver: Driver<'_>| {
            let start = &|positions: &[Position], seconds| driver.run(positions, seconds);
            let (runner, seconds) = (folder.runner, self.limits.seconds);
            Engine { runner, start, seconds, is_whole_program: false }.alone(POSITIONS[0], false)
        };
        let said = match starter.build().and_then(run_it) {
            Ok(run) => run.failure.map(|failure| format!("{}\n{}", failure.cause, run.stderr)),
            Err(error) => Some(error.downcast::<CompileError>()?.to_string()),
        };
        let Some(said) = said else { return Ok(()) };
        let advice = format!("Check the limits, or install {}", self.language.install);
        bail!("even an empty solution fails here. {advice}\n{}", quote(&said, 10, 0))
    }

    /// Says what to do about a program that cannot be started.
    fn with_advice(&self, error: Error) -> Error {
        match error.downcast_ref().filter(|_| !error.is::<CrateNotBuilt>()) {
            Some(JobError::CannotStart { program, .. })
                if Path::new(program).starts_with(self.folder.path("")) =>
            {
                anyhow!("set {} to a folder where programs may run: {error}", scratch::VARIABLE)
            }
            Some(JobError::CannotStart { .. }) => {
                anyhow!("install {} and put it on PATH: {error}", self.language.install)
            }
            _ => error,
        }
    }
}
