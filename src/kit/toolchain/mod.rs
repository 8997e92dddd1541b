//! Where tools run and keep their files: a temporary folder for each build, and the user's cache.

pub mod crates;
mod error;
pub mod rustc;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, Read};
use std::path::{self, MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use tempfile::{NamedTempFile, TempDir};

use crate::process::{Ending, Input, Job, Limits, Output, Runner, scratch};
use crate::terminal::escape_path;

pub use error::{BuildError, BuildResult, CompileError};

/// The stack is the usual one: with a larger one, a compiler's runaway recursion only ends later.
pub const BUILD_LIMITS: Limits =
    Limits { seconds: 180.0, memory_mib: 4096.0, output_mib: Some(64.0), stack_mib: 8 };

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
    /// Whether the user's code is confined when it runs.
    pub is_confined: bool,
}

/// A run of a compiler or another tool.
pub struct Step {
    pub succeeded: bool,
    /// Stdout and stderr together.
    pub output: String,
}

impl<'a> BuildFolder<'a> {
    pub fn new(runner: &'a Runner, original: &'a Path, extension: &str) -> Result<Self> {
        Ok(Self {
            runner,
            folder: scratch::new_folder()?,
            original,
            origin: path::absolute(original)?.with_file_name(""),
            copy: format!("{COPY_STEM}.{extension}"),
            is_confined: false,
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        fs::write(self.path(name), contents).with_context(scratch::cannot_write)
    }

    /// Fails if the disk is full. A program that failed for that reason may not have said so.
    pub fn ensure_room(&self, mib: usize) -> Result<()> {
        self.write("room", vec![0; mib << 20])?;
        Ok(fs::remove_file(self.path("room"))?)
    }

    /// Empty if it cannot be read.
    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap_or_default()).into_owned()
    }

    /// The job runs in `folder`, and keeps its temporary files there.
    pub fn job_in(&self, folder: &Path, mut job: Job) -> Job {
        job.folder = Some(folder.into());
        for name in ["TMPDIR", "TMP", "TEMP"] {
            job.set(name, folder);
        }
        job.set("QUEEN_ORIGIN", &self.origin);

        // The kit reads the compilers' messages, so they must be in English.
        job.set("LC_ALL", "C.UTF-8");
        job.set("LANGUAGE", "");
        job.set("RUST_BACKTRACE", "0");
        job
    }

    pub fn build_job(&self, command: &[impl AsRef<OsStr>]) -> Job {
        let command = command.iter().map(OsString::from).collect_vec();
        let job = Job::new(&command, Input::Nothing, BUILD_LIMITS);
        self.job_in(self.folder.path(), Job { output: Output::Merged, can_pause: true, ..job })
    }

    /// The same, in the folder where the kit was started. There the tool is found as the user's
    /// shell finds it: a version manager and a relative `PATH` both go by the current folder.
    pub fn job_in_users_folder(&self, command: &[impl AsRef<OsStr>]) -> Job {
        Job { folder: None, ..self.build_job(command) }
    }

    /// Runs a tool under the build limits.
    pub fn step(&self, command: &[impl AsRef<OsStr>]) -> Result<Step> {
        self.run(&self.build_job(command))
    }

    /// The same, for a job from `build_job`. A tool that breaks down or breaks a limit is an error.
    pub fn run(&self, job: &Job) -> Result<Step> {
        let outcome = self.runner.run(job)?;
        let Ending::Exit(code) = outcome.ending else {
            bail!("{} was stopped: {}", escape_path(job.command[0].as_ref()), outcome.ending)
        };

        let output = without_jvm_notice(&self.runner.stdout_text(&outcome)?);
        Ok(Step { succeeded: code == 0, output })
    }

    /// Fails, with the reason, if the tool does not work.
    pub fn try_tool(&self, tool: &str) -> Result<()> {
        let Step { succeeded, output } = self.step(&[tool, "--version"])?;
        ensure!(succeeded, "{tool} does not run: {}", output.lines().next().unwrap_or_default());
        Ok(())
    }

    /// The first of these that works. If none does, running the one that is returned will say why.
    pub fn find_tool(&self, names: &[&'static str]) -> &'static str {
        if let [only] = names {
            return only;
        }

        let mut first_that_starts = None;
        for &name in names {
            let Ok(step) = self.step(&[name, "--version"]) else { continue };
            if step.succeeded {
                return name;
            }
            // kotlinc refuses `--version`.
            first_that_starts.get_or_insert(name);
        }
        first_that_starts.unwrap_or(names[0])
    }

    /// Puts the user's own file name where a message names the copy.
    pub fn with_users_name(&self, text: &str) -> String {
        let folder = format!("{}{MAIN_SEPARATOR}", self.folder.path().display());
        // Go writes `/` on Windows too.
        let with_slashes = folder.replace(MAIN_SEPARATOR, "/");
        let relative_copy = format!(".{MAIN_SEPARATOR}{}", self.copy);

        text.replace(&folder, "")
            .replace(&with_slashes, "")
            .replace(&relative_copy, &self.copy)
            .replace(&self.copy, &escape_path(self.original))
    }
}

/// A tool's text without the line by which a Java machine says that a variable gave it options.
pub fn without_jvm_notice(text: &str) -> String {
    const STARTS: [&str; 3] =
        ["Picked up JAVA_TOOL_", "Picked up _JAVA_", "NOTE: Picked up JDK_JAVA_"];

    let lines = text.split_inclusive('\n');
    lines.filter(|line| !STARTS.iter().any(|start| line.starts_with(start))).collect()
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
