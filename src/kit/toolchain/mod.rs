//! Where tools run and keep their files: a temporary folder for each build, and the user's cache.

pub mod crates;
pub mod rustc;

use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::path::{self, MAIN_SEPARATOR, Path, PathBuf};
use std::time::Duration;
use std::{error, fmt, fs};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use tempfile::{NamedTempFile, TempDir};

use crate::files::{entries, without_jvm_notice};
use crate::process::{Ending, Input, Job, Limits, Outcome, Output, Runner, scratch};
use crate::terminal::escape_path;

/// The stack is the usual one: with a larger one, a compiler's runaway recursion only ends later.
pub const BUILD_LIMITS: Limits =
    Limits { seconds: 180.0, memory_mib: 4096.0, output_mib: 64.0, stack_mib: 8 };

/// What the copy of the user's file is called, before its extension.
pub const COPY_STEM: &str = "queen_user";

pub struct BuildFolder<'a> {
    pub runner: &'a Runner,
    folder: TempDir,
    /// The user's file, as they named it.
    pub original: &'a Path,
    /// The absolute path of the folder that it is in.
    pub origin: PathBuf,
    /// The name of its copy here.
    pub copy: String,
}

/// A run of a compiler or another tool.
pub struct Step {
    pub succeeded: bool,
    /// Stdout and stderr together.
    pub output: String,
}

/// The error for a tool that broke a limit. The user's code may be the cause.
#[derive(Debug)]
pub struct BuildStopped(Ending);

impl fmt::Display for BuildStopped {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the build stopped: {}", self.0)
    }
}

impl error::Error for BuildStopped {}

impl<'a> BuildFolder<'a> {
    pub fn new(runner: &'a Runner, original: &'a Path, extension: &str) -> Result<Self> {
        Ok(Self {
            runner,
            folder: scratch::new_folder()?,
            original,
            origin: path::absolute(original)?.with_file_name(""),
            copy: format!("{COPY_STEM}.{extension}"),
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        fs::write(self.path(name), contents).with_context(scratch::cannot_write)
    }

    /// Not every program says so when a full disk is what made it fail.
    pub fn ensure_room(&self, mib: usize) -> Result<()> {
        self.write("room", vec![0; mib << 20])?;
        Ok(fs::remove_file(self.path("room"))?)
    }

    pub fn read(&self, name: &str) -> Option<String> {
        Some(String::from_utf8_lossy(&fs::read(self.path(name)).ok()?).into_owned())
    }

    /// A job that runs in a subfolder, where it can write any file and harm none of the kit's.
    pub fn job_of_the_user(
        &self,
        command: &[OsString],
        input: Input,
        limits: Limits,
    ) -> Result<Job> {
        let subfolder = self.path("work");
        fs::create_dir_all(&subfolder).with_context(scratch::cannot_write)?;
        Ok(self.job_in(&subfolder, Job::new(command, input, limits)))
    }

    /// The job runs in `folder`, and keeps its temporary files there.
    fn job_in(&self, folder: &Path, job: Job) -> Job {
        let here = folder.as_os_str();
        let environment = [
            ("TMPDIR", here),
            ("TMP", here),
            ("TEMP", here),
            ("QUEEN_ORIGIN", self.origin.as_os_str()),
            // The kit reads the compilers' messages, so they must be in English.
            ("LC_ALL", OsStr::new("C.UTF-8")),
            ("LANGUAGE", OsStr::new("")),
            ("RUST_BACKTRACE", OsStr::new("0")),
        ];
        Job {
            folder: Some(here.into()),
            environment: environment.map(|(name, value)| (name.into(), value.into())).into(),
            ..job
        }
    }

    pub fn build_job(&self, command: &[impl AsRef<OsStr>]) -> Job {
        let command = command.iter().map(OsString::from).collect_vec();
        let job =
            Job { output: Output::Merged, ..Job::new(&command, Input::Nothing, BUILD_LIMITS) };
        self.job_in(self.folder.path(), job)
    }

    /// Runs a tool under the build limits.
    pub fn step(&self, command: &[impl AsRef<OsStr>]) -> Result<Step> {
        self.run(&self.build_job(command))
    }

    /// The same, for a job from `build_job`. A tool that breaks down is an error.
    pub fn run(&self, job: &Job) -> Result<Step> {
        // Minutes are not lost to a stall, but they may be to other builds.
        let is_slow =
            |it: &Outcome| matches!(it.ending, Ending::OverTime(_)) && self.runner.has_company();
        let outcome = self.runner.confirmed(|| self.runner.run(job), is_slow)?;
        let output = without_jvm_notice(&self.runner.stdout_text(&outcome)?);
        let tool = escape_path(job.command[0].as_ref());
        match outcome.ending {
            Ending::Exit(code) => Ok(Step { succeeded: code == 0, output }),
            Ending::Crash(_) | Ending::MissingDll => bail!("{tool} broke down: {}", outcome.ending),
            over => Err(BuildStopped(over).into()),
        }
    }

    /// The first line of what a tool says of its version, or else why it does not work.
    pub fn version(&self, tool: &str, flag: &str) -> Result<String> {
        let step = self.step(&[tool, flag])?;
        let first_line = step.output.lines().next().unwrap_or_default();
        if !step.succeeded {
            bail!("{tool} does not run: {first_line}");
        }
        Ok(first_line.into())
    }

    /// Puts the user's own file name where a message names the copy.
    pub fn with_users_name(&self, text: &str) -> String {
        let folder = format!("{}{MAIN_SEPARATOR}", self.folder.path().display());
        // Go writes `/` on Windows too.
        text.replace(&folder, "")
            .replace(&folder.replace(MAIN_SEPARATOR, "/"), "")
            .replace(&format!(".{MAIN_SEPARATOR}{}", self.copy), &self.copy)
            .replace(&self.copy, &escape_path(self.original))
    }
}

/// A subfolder of the kit's folder in the user's cache. All that is in it can be made again.
pub fn cache_folder(name: &str) -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("there is no cache folder for this user")?;
    let folder = cache.join("queen-kit").join(name);
    fs::create_dir_all(&folder)
        .with_context(|| format!("cannot write in {}", escape_path(&folder)))?;
    Ok(folder)
}

/// Replaces a file in one step, since another run of the kit may be reading it.
pub fn replace(file: &Path, mut contents: impl Read) -> io::Result<()> {
    let mut unfinished = NamedTempFile::new_in(file.with_file_name(""))?;
    io::copy(&mut contents, unfinished.as_file_mut())?;
    unfinished.persist(file)?;
    Ok(())
}

/// Removes what an interrupted `replace` has left, if it is this old.
pub fn remove_unfinished(folder: &Path, age: Duration) {
    for file in entries(folder) {
        let is_unfinished =
            file.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b".tmp"));
        let is_old = |file: fs::Metadata| Some(file.modified().ok()?.elapsed().ok()? >= age);
        if is_unfinished && file.metadata().ok().and_then(is_old) == Some(true) {
            let _ = fs::remove_file(file);
        }
    }
}
