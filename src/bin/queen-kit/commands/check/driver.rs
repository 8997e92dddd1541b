//! Runs a built solution on some positions. `languages` describes the files that this uses.

use std::fs;
use std::ops::Range;

use anyhow::{Result, bail};
use capture_the_queen::position::Position;
use itertools::Itertools;

use super::finding::{Failure, Prints, Trial, rerun_if_stalled};
use super::positions::POSITIONS;
use crate::console;
use crate::escape::escape_path;
use crate::languages::c_family::sanitizer;
use crate::languages::language::Program;
use crate::process::{Clock, Ending, Input, Limits, Output};
use crate::toolchain::build_folder::BuildFolder;
use crate::verdict::Verdict;

/// A write for each answer would take longer than most solutions do.
pub const ANSWERS_PER_WRITE: usize = 256;
/// Enough for Python's deep recursion, and little enough that an endless one is RE, not MLE.
const STACK_MIB: u64 = 256;

pub struct Driver<'a> {
    pub folder: &'a BuildFolder<'a>,
    pub program: Program,
    pub source: &'a str,
    pub limits: Limits,
}

/// What one process did.
pub struct Run {
    /// Whether it got as far as the first call.
    pub has_loaded: bool,
    /// Why LeetCode could not call the solution.
    pub unfit: Option<String>,
    /// Whole lines.
    pub answers: String,
    pub answered: usize,
    /// None only if it answered every position within the limits.
    pub failure: Option<Failure>,
    pub prints: Prints,
}

impl Driver<'_> {
    /// Runs it on these of `POSITIONS`, with stdout thrown away. From the index `exact_from` on,
    /// each answer is written at once, so that a failure there has an exact position.
    pub fn run(&self, indices: Range<usize>, exact_from: usize) -> Result<Run> {
        let writes_after = |offset: usize| {
            indices.start + offset + 1 >= exact_from
                || (offset + 1).is_multiple_of(ANSWERS_PER_WRITE)
        };
        let written = || fs::metadata(self.folder.path("answers")).map_or(0, |file| file.len());
        let done = || indices.start + written() as usize / "1\n".len();
        console::with_progress(POSITIONS.len(), done, |_| {
            self.start(&POSITIONS[indices.clone()], writes_after, Output::StderrOnly)
        })
    }

    /// Runs it on one position, and keeps what it prints.
    pub fn run_alone(&self, position: Position) -> Result<Run> {
        rerun_if_stalled(|| self.start(&[position], |_| true, Output::Separate), |run| &run.failure)
    }

    fn start(
        &self,
        positions: &[Position],
        writes_after: impl Fn(usize) -> bool,
        output: Output,
    ) -> Result<Run> {
        let folder = self.folder;
        let records = positions.iter().enumerate().flat_map(|(offset, position)| {
            let writes = writes_after(offset) || offset + 1 == positions.len();
            position.numbers().map(|number| number as u8).into_iter().chain([writes.into()])
        });
        folder.write("positions", records.collect_vec())?;
        // Not empty, so that a driver can tell whether the user's code has tried to read.
        folder.write("stdin", "\n")?;
        let _ = fs::remove_file(folder.path("answers"));

        let input = Input::File(folder.path("stdin").into());
        let limits = Limits { stack_mib: STACK_MIB, ..self.limits };
        let mut job = folder.job(&self.program.command, input, limits);
        job.output = output;
        job.clock = Clock::EachWrite(folder.path("answers").into());
        if self.program.is_sanitized {
            job.environment.extend(sanitizer::environment());
        }
        if let (Some(variable), Output::Separate) = (self.program.unbuffered, output) {
            job.environment.push((variable.into(), "1".into()));
        }
        let outcome = folder.runner.run(&job)?;
        if let Some(library) = folder.read("missing") {
            bail!(
                "{} uses a library that LeetCode supplies: {library}",
                escape_path(folder.original)
            );
        }

        let written = folder.read("answers");
        let unfit = folder.read("unfit").map(|message| folder.with_users_name(&message));
        let has_loaded = written.is_some() && unfit.is_none();
        let mut answers = written.unwrap_or_default();
        answers.truncate(answers.rfind('\n').map_or(0, |end| end + 1));
        let answered = answers.lines().count().min(positions.len());
        let failure = match outcome.ending {
            Ending::Exit(0) if answered == positions.len() => None,
            Ending::Exit(0) => Some(Failure {
                verdict: Verdict::Re,
                cause: "it exited instead of returning".into(),
            }),
            ref ending => Failure::of(ending),
        };
        let mut stderr = outcome.stderr.clone();
        if failure.is_some() && self.program.is_sanitized {
            stderr = sanitizer::shorten(&stderr, &folder.copy, self.source);
        }
        if failure.is_some() {
            folder.ensure_room(1)?;
        }
        Ok(Run {
            has_loaded,
            unfit,
            answers,
            answered,
            failure,
            prints: Prints {
                stdout: folder.runner.stdout_text(&outcome)?,
                stderr: folder.with_users_name(&stderr),
            },
        })
    }
}

impl Run {
    /// For a run of one position.
    pub fn into_trial(self, position: Position) -> Trial {
        let got = self.answers.lines().next().map(String::from);
        Trial { position, got, failure: self.failure, prints: self.prints }
    }
}
