//! Asks a testlib-style checker whether an output is right.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path;

use anyhow::{Context, Result, anyhow};

use super::cases::Case;
use super::judge::NotJudged;
use crate::console::quote;
use crate::options::run_with_hint;
use crate::process::{Ending, Input, Job, Limits, Output, Runner, scratch};
use crate::text::escape_path;

const LIMITS: Limits =
    Limits { seconds: 10.0, memory_mib: 2048.0, output_mib: 1.0, stack_mib: 256 };
const MAX_MESSAGE_CHARACTERS: usize = 2000;

/// An uncaught error makes these runtimes exit with 1 or 2, which is also how a checker rejects.
/// So each is known by what it prints: Python, Java, Node, Go, the sanitizers and the shells.
const CRASH_MARKS: [&str; 10] = [
    "Traceback (most recent call last):",
    "\nSyntaxError: ",
    "\nIndentationError: ",
    "Exception in thread \"",
    "\nNode.js v",
    "\ngoroutine ",
    "==ERROR: ",
    ": runtime error: ",
    ": Syntax error: ",
    ": syntax error",
];

pub struct Opinion {
    pub accepts: bool,
    pub message: String,
}

pub fn ask(
    runner: &Runner,
    program: &OsString,
    case: &Case,
    output: impl Read,
) -> Result<Opinion, NotJudged> {
    let (ending, said) =
        run(runner, program, case, output).context("the checker").map_err(NotJudged::AnyCase)?;
    let has_crashed = CRASH_MARKS.iter().any(|mark| said.contains(mark));
    let failure = || {
        anyhow!(
            "{}: the checker failed ({ending})\n{}",
            escape_path(&case.input),
            quote(&said, 5, 5)
        )
    };
    let accepts = match ending {
        Ending::Exit(0) => true,
        Ending::Exit(1 | 2) if !has_crashed => false,
        // To wait that long on every case would help nobody.
        Ending::OverTime(_) => return Err(NotJudged::AnyCase(failure())),
        _ => return Err(NotJudged::ThisCase(failure())),
    };
    Ok(Opinion { accepts, message: said.trim().chars().take(MAX_MESSAGE_CHARACTERS).collect() })
}

/// How the checker ended, and all that it printed.
fn run(
    runner: &Runner,
    program: &OsString,
    case: &Case,
    mut output: impl Read,
) -> Result<(Ending, String)> {
    let folder = scratch::new_folder()?;
    let copy = folder.path().join("output");
    File::create(&copy)
        .and_then(|mut file| io::copy(&mut output, &mut file))
        .with_context(scratch::cannot_write)?;
    // An absolute path cannot pass for an option.
    let (input, answer) = (path::absolute(&case.input)?, path::absolute(&case.answer)?);
    let command = [program.clone(), input.into(), copy.into(), answer.into()];
    let job = Job { output: Output::Merged, ..Job::new(&command, Input::Nothing, LIMITS) };
    let hint = |_: &_| Some("Give the path of an executable file, such as ./checker".into());
    let outcome = run_with_hint(runner, &job, hint)?;
    let said = runner.stdout_text(&outcome)?;
    Ok((outcome.ending, said))
}
