//! Asks a testlib-style checker whether an output is right, and sees that the checker works.

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, FileTimes};
use std::io::{self, Read};
use std::path::{self, Path};
use std::sync::{Mutex, Once, PoisonError};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Error, Result, anyhow, ensure};
use itertools::Itertools;

use super::crash::has_crashed;
use super::not_judged::NotJudged;
use super::pairing::Case;
use crate::files::text::without_numbers;
use crate::judging::user_command::run_with_hint;
use crate::process::{Ending, Input, Job, Limits, Output, Runner, scratch};
use crate::terminal::console::{self, quote};
use crate::terminal::escape::escape_path;

const LIMITS: Limits =
    Limits { seconds: 10.0, memory_mib: 2048.0, output_mib: 1.0, stack_mib: 256 };
const MAX_MESSAGE_CHARACTERS: usize = 2000;

pub struct Checker {
    command: Vec<OsString>,
    /// Whether it has rejected an answer file. It is locked during a control, so that one warns.
    has_warned: Mutex<bool>,
    first_acceptance: Once,
}

pub struct Opinion {
    pub accepts: bool,
    pub message: String,
}

/// What one run of the checker did.
struct Reply {
    ending: Ending,
    said: String,
    /// False also where the file system keeps no record of reads.
    has_read_output: bool,
}

impl Reply {
    fn is_like(&self, other: &Self) -> bool {
        self.ending == other.ending && without_numbers(&self.said) == without_numbers(&other.said)
    }

    fn failure(&self, case: &Case, what: &str) -> Error {
        let Self { ending, said, .. } = self;
        anyhow!(
            "{}: the checker {what} ({ending})\n{}",
            escape_path(&case.input),
            quote(said, 5, 5)
        )
    }
}

impl Checker {
    /// From the path of a program, or a command as it is typed in a shell.
    pub fn new(given: OsString) -> Result<Self> {
        let is_file = |text: &str| {
            ["", EXE_SUFFIX].iter().any(|end| Path::new(&format!("{text}{end}")).is_file())
        };
        let command = match given.to_str().filter(|text| !is_file(text)) {
            // On Windows a backslash is part of a path, and escapes nothing.
            Some(text) if cfg!(windows) => split(&text.replace('\\', r"\\"))?,
            Some(text) => split(text)?,
            None => vec![given],
        };
        Ok(Self { command, has_warned: Mutex::new(false), first_acceptance: Once::new() })
    }

    pub fn ask(
        &self,
        runner: &Runner,
        case: &Case,
        output: impl Read,
    ) -> Result<Opinion, NotJudged> {
        let folder = scratch::new_folder().map_err(NotJudged::AnyCase)?;
        let copy = folder.path().join("output");
        let run = || self.run(runner, case, &copy);
        let reply = save(output, &copy).and_then(|()| run()).map_err(NotJudged::AnyCase)?;
        let accepts = match reply.ending {
            Ending::Exit(0) => true,
            Ending::Exit(1 | 2)
                if !has_crashed(&reply.said, [&copy, &case.answer, &case.input]) =>
            {
                false
            }
            // To wait that long on every case would help nobody.
            Ending::OverTime(_) => return Err(NotJudged::AnyCase(reply.failure(case, "failed"))),
            _ => return Err(NotJudged::ThisCase(reply.failure(case, "failed"))),
        };
        if accepts {
            self.first_acceptance.call_once(|| warn_if_blind(&reply, &copy, run));
        } else {
            self.control(&reply, case, &copy, run).map_err(NotJudged::AnyCase)?;
        }
        let message = reply.said.trim().chars().take(MAX_MESSAGE_CHARACTERS).collect();
        Ok(Opinion { accepts, message })
    }

    /// After a rejection: does the checker take the answer file? It need not, since that may hold
    /// only a hint. But one that says the same of no file at all has never started its work.
    fn control(
        &self,
        rejection: &Reply,
        case: &Case,
        copy: &Path,
        run: impl Fn() -> Result<Reply>,
    ) -> Result<()> {
        let mut has_warned = self.has_warned.lock().unwrap_or_else(PoisonError::into_inner);
        if *has_warned {
            return Ok(());
        }
        save(File::open(&case.answer)?, copy)?;
        if run()?.ending == Ending::Exit(0) {
            return Ok(());
        }
        fs::remove_file(copy)?;
        ensure!(
            rejection.has_read_output || !run()?.is_like(rejection),
            rejection.failure(case, "fails without looking at the output")
        );
        *has_warned = true;
        console::error(&format!(
            "the checker rejects the answer file too, for {}. It is broken, unless that is only a hint",
            escape_path(&case.input)
        ));
        Ok(())
    }

    fn run(&self, runner: &Runner, case: &Case, output: &Path) -> Result<Reply> {
        // An absolute path cannot pass for an option.
        let files = [path::absolute(&case.input)?, output.into(), path::absolute(&case.answer)?];
        let command = self.command.iter().cloned().chain(files.map(OsString::from)).collect_vec();
        let job = Job { output: Output::Abridged, ..Job::new(&command, Input::Nothing, LIMITS) };
        let outcome = run_with_hint(runner, &job, hint).context("the checker")?;
        // On Windows, a virus scanner reads every new file.
        let accessed = output.metadata().and_then(|file| file.accessed());
        let has_read_output = cfg!(unix) && accessed.is_ok_and(|time| time > UNIX_EPOCH);
        Ok(Reply { ending: outcome.ending, said: outcome.stderr, has_read_output })
    }
}

fn split(command: &str) -> Result<Vec<OsString>> {
    let words = shell_words::split(command).context("--checker")?;
    ensure!(!words.is_empty(), "--checker needs a program");
    Ok(words.into_iter().map(OsString::from).collect())
}

fn hint(_program: &OsStr) -> Option<String> {
    Some("Give the path of a program, or a command in quotes: \"python3 check.py\"".into())
}

/// Writes a file that has never been read, as far as its access time tells.
fn save(mut bytes: impl Read, path: &Path) -> Result<()> {
    let mut file = File::create(path).with_context(scratch::cannot_write)?;
    io::copy(&mut bytes, &mut file).with_context(scratch::cannot_write)?;
    Ok(file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?)
}

/// Only a warning, since some people want a checker that passes whatever ends well.
fn warn_if_blind(acceptance: &Reply, copy: &Path, run: impl Fn() -> Result<Reply>) {
    let is_empty = copy.metadata().is_ok_and(|file| file.len() == 0);
    if !acceptance.has_read_output
        && !is_empty
        && fs::remove_file(copy).is_ok()
        && run().is_ok_and(|reply| reply.is_like(acceptance))
    {
        console::error("the checker accepts even an output that does not exist, so AC says little");
    }
}
