//! The folder of one process of a driver, and the files through which the kit speaks with it.

use std::ffi::OsString;
use std::fs;
use std::path::{MAIN_SEPARATOR, PathBuf};

use anyhow::{Context, Result};
use capture_the_queen::position::Position;
use itertools::Itertools;

use super::messages::Tag;
use crate::process::{Clock, Input, Job, Limits, scratch};
use crate::toolchain::BuildFolder;

/// Processes that run at once have one each, so that no solution meets its own twin's files.
pub struct RunFolder<'a> {
    pub build: &'a BuildFolder<'a>,
    number: usize,
}

impl<'a> RunFolder<'a> {
    pub fn new(build: &'a BuildFolder<'a>, number: usize) -> Self {
        Self { build, number }
    }

    fn name_of(&self, file: &str) -> String {
        format!("run-{}{MAIN_SEPARATOR}{file}", self.number)
    }

    fn path(&self, file: &str) -> PathBuf {
        self.build.path(&self.name_of(file))
    }

    /// Makes the driver's files ready, and gives the job that uses them.
    pub(super) fn prepare(
        &self,
        command: &[OsString],
        positions: &[Position],
        total_seconds: Option<f64>,
    ) -> Result<Job> {
        let work = self.path("work");
        fs::create_dir_all(&work).with_context(scratch::cannot_write)?;

        let numbers = positions.iter().flat_map(|position| position.numbers());
        let bytes = numbers.map(|number| number as u8).collect_vec();
        self.build.write(&self.name_of("positions"), bytes)?;
        self.build.write(&self.name_of("messages"), "")?;
        // Stdin is not empty, so that a driver can tell whether the user's code has tried to read.
        self.build.write(&self.name_of("stdin"), "\n")?;
        let _ = fs::remove_file(self.path("stop"));

        let stdin = Input::File(self.path("stdin").into());
        let mut job = self.build.job_in(&work, Job::new(command, stdin, Limits::default()));
        job.stop_file = Some(self.path("stop").into());

        // The first line says that the file has loaded.
        let lines = 1 + positions.len();
        job.clock = Clock::EachWrite { file: self.path("answers").into(), lines, total_seconds };
        if self.build.is_confined {
            let writable = [work, self.path("answers"), self.path("messages")];
            job.writable = Some(writable.map(OsString::from).into());
        }
        Ok(job)
    }

    /// Ends its job, even one that has yet to start. If that fails, the job merely runs on.
    pub fn stop(&self) {
        let _ = fs::write(self.path("stop"), "");
    }

    /// All that the driver wrote to `messages` in its last run.
    pub fn messages(&self) -> String {
        self.build.read(&self.name_of("messages"))
    }

    /// What it said with this tag, a line each.
    pub fn told(&self, tag: Tag) -> Vec<String> {
        let messages = self.messages();
        let start = format!("{tag:?} ");
        messages.lines().filter_map(|line| line.strip_prefix(&start)).map(String::from).collect()
    }

    /// The same as one text, if there is any.
    pub fn told_text(&self, tag: Tag) -> Option<String> {
        let text = self.told(tag).join("\n");
        if text.is_empty() { None } else { Some(text) }
    }
}

/// What the last process in any of the build's folders said with this tag, each line once.
pub fn told_by_any(build: &BuildFolder<'_>, tag: Tag) -> Vec<String> {
    let folders = (0..).map(|number| RunFolder::new(build, number));
    let used = folders.take_while(|folder| folder.path("messages").exists());
    used.flat_map(|folder| folder.told(tag)).unique().collect()
}
