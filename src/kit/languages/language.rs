//! What each language's folder provides: a row of facts, and a function that builds a solution.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::Result;

use super::compile_error::CompileError;
use super::stderr::Stderr;
use crate::process::Runner;
use crate::toolchain::BuildFolder;

/// LeetCode's name for the method, in every language but Rust and C#.
pub const METHOD: &str = "minMovesToCaptureTheQueen";

pub type Files = &'static [(&'static str, &'static str)];

pub struct Language {
    /// The first is the one that the user's code is saved under.
    pub extensions: &'static [&'static str],
    pub comment: &'static str,
    /// It always builds and loads, so if it does not, the machine is at fault.
    pub starter: &'static str,
    pub method: &'static str,
    pub signature: &'static str,
    /// Whether the method belongs to a type named `Solution`.
    pub has_class: bool,
    /// The names of its compiler or interpreter. The first that works is used.
    pub tools: &'static [&'static str],
    pub version_flag: &'static str,
    /// LeetCode's version of each tool. The first that the version line names applies, or the last.
    pub leetcode_versions: &'static [(&'static str, &'static str)],
    pub install: &'static str,
    /// What runs a whole program straight from its source, if anything does.
    pub interpreter: Option<&'static str>,
    /// The driver and whatever else each build folder starts with, by name.
    pub files: Files,
    /// Writes the source into the folder, and builds it with the tool.
    pub build: fn(folder: &BuildFolder<'_>, tool: &str, source: &str) -> Result<Build>,
}

pub enum Build {
    Done(Program),
    Failed(CompileError),
}

/// A driver that is ready to run.
pub struct Program {
    pub command: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
    /// Makes the stderr of a run that failed fit to show, given the source.
    pub read_stderr: fn(stderr: &str, folder: &BuildFolder<'_>, source: &str) -> Stderr,
    /// A variable to set when the prints will be shown, so that a crash loses none of them.
    pub unbuffered: Option<&'static str>,
    /// What the file has that LeetCode would refuse.
    pub unpasteable: Vec<&'static str>,
    /// Likely causes, to name if the check fails.
    pub hints: Vec<String>,
    /// Whether a local variable may hold what an earlier call left there.
    pub has_unset_locals: bool,
    /// How the check is weaker than LeetCode's.
    pub caveat: Option<String>,
    /// A sentence that goes with every verdict.
    pub warning: Option<&'static str>,
}

impl Program {
    pub fn new(command: &[impl AsRef<OsStr>]) -> Self {
        Self {
            command: command.iter().map(OsString::from).collect(),
            environment: Vec::new(),
            read_stderr: |stderr, _, _| Stderr::new(stderr.into()),
            unbuffered: None,
            unpasteable: Vec::new(),
            hints: Vec::new(),
            has_unset_locals: false,
            caveat: None,
            warning: None,
        }
    }
}

/// The name of a compiled driver.
pub const EXECUTABLE: &str = if cfg!(windows) { "driver.exe" } else { "driver" };

impl Language {
    /// A new folder with `files` in it, for the user's file at `path`.
    pub fn build_folder<'a>(&self, runner: &'a Runner, path: &'a Path) -> Result<BuildFolder<'a>> {
        let folder = BuildFolder::new(runner, path, self.extensions[0])?;
        for (name, text) in self.files {
            folder.write(name, text)?;
        }
        Ok(folder)
    }

    /// The tool to build with. If none works, building with the first will say why.
    pub fn find_tool(&self, folder: &BuildFolder<'_>) -> &'static str {
        let works =
            |tool: &&&str| self.tools.len() == 1 || folder.version(tool, self.version_flag).is_ok();
        self.tools.iter().find(works).unwrap_or(&self.tools[0])
    }

    /// Both versions, if the tool with this version line is older than LeetCode's.
    pub fn note_on_versions(&self, version_line: &str) -> Option<String> {
        let named = self.leetcode_versions.iter().find(|(name, _)| version_line.contains(name));
        let (name, theirs) = named.or(self.leetcode_versions.last())?;
        let words = version_line.split(' ').map(|word| word.trim_start_matches(['g', 'o', 'v']));
        let ours =
            words.filter_map(|word| word.split('-').next()).find(|it| !numbers(it).is_empty())?;
        let note = format!("You have {name} {ours}, and LeetCode has {theirs}.");
        (numbers(ours) < numbers(theirs)).then_some(note)
    }
}

/// Go, Java or Kotlin from its first word on.
pub fn after_comments(source: &str) -> &str {
    let mut rest = source.trim_start();
    while rest.starts_with("//") || rest.starts_with("/*") {
        let end = if rest.starts_with("//") { "\n" } else { "*/" };
        rest = rest[2..].split_once(end).map_or("", |(_, after)| after.trim_start());
    }
    rest
}

/// `[1, 88]`, of `1.88`.
fn numbers(version: &str) -> Vec<u32> {
    version.split('.').map_while(|part| part.parse().ok()).collect()
}
