//! The languages of `check FILE` and `new`. Each has a row of facts and a function that builds a
//! solution, and its starter and driver are in `assets/`.
//!
//! Each process of a driver has a `RunFolder` in the build folder. It runs in an empty subfolder of
//! that, so that the user's code meets none of the kit's files, and the build is in `../..`. It speaks
//! to the kit through three files in `..`:
//!
//! - It reads `positions`: six bytes each, `a` to `f`.
//! - It writes to `answers` an empty line once the user's code has loaded, and then a line for each
//!   position, at once. So prints cannot pass for answers, and a failure has an exact position.
//! - It may add lines to `messages`. Each starts with a `messages::Tag`.
//!
//! If the file can print while it loads, the driver then prints the byte 0x1E on stdout and stderr.
//! `QUEEN_TRACE_SECONDS` is set in a run of one position, whose prints the kit will show.
//! `QUEEN_WAS_SLOW` is set too if that position has already run into the time limit once.

mod c;
pub mod code;
mod csharp;
mod go;
mod java;
mod javascript;
mod kotlin;
pub mod messages;
mod python;
mod run_folder;
mod runtime;
mod rust;

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use anyhow::Result;
use capture_the_queen::position::Position;
use itertools::Itertools;

use crate::files::{has_extension, has_word};
use crate::process::{Job, Runner};
use crate::toolchain::{BuildFolder, BuildResult};
pub use run_folder::{RunFolder, told_by_any};

const ALL: &[&Language] = &[
    &rust::RUST,
    &python::PYTHON,
    &c::C,
    &c::CPP,
    &java::JAVA,
    &javascript::JAVASCRIPT,
    &go::GO,
    &javascript::TYPESCRIPT,
    &csharp::CSHARP,
    &kotlin::KOTLIN,
];

/// The extensions of the languages that the kit cannot build.
const OTHERS: &[&str] = &[
    "asm", "clj", "d", "dart", "erl", "ex", "exs", "f90", "fs", "hs", "jl", "jsx", "lisp", "lua",
    "m", "ml", "nim", "pas", "php", "pl", "r", "rb", "rkt", "scala", "swift", "tsx", "vb", "zig",
];

/// LeetCode's name for the method, in every language but Rust and C#.
const METHOD: &str = "minMovesToCaptureTheQueen";
/// The variables that a solution gets from the user: those that its runtime needs.
const PASSED_ON: &[&str] = &[
    "PATH",
    "HOME",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "PYTHONPATH",
    "PYTHONHOME",
    "PYTHONUSERBASE",
    "NODE_PATH",
    "JAVA_HOME",
    "DOTNET_ROOT",
    // `java` and `dotnet` are started by name, so they may be asdf's shims.
    "ASDF_DIR",
    "ASDF_DATA_DIR",
    // Windows.
    "SYSTEMROOT",
    "PATHEXT",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
];
/// The name of a compiled driver.
const EXECUTABLE: &str = if cfg!(windows) { "driver.exe" } else { "driver" };

pub struct Language {
    /// The first is the one that the user's code is saved under.
    extensions: &'static [&'static str],
    pub comment: &'static str,
    /// It always builds and loads, so if it does not, the machine is at fault.
    pub starter: &'static str,
    pub method: &'static str,
    pub signature: &'static str,
    pub install: &'static str,
    /// What runs a whole program straight from its source, if anything does.
    pub interpreter: Option<&'static str>,
    /// The driver and whatever else each build folder starts with, by name.
    files: &'static [(&'static str, &'static str)],
    /// Writes the source into the folder, and builds it.
    pub build: fn(folder: &BuildFolder<'_>, source: &str) -> BuildResult<Program>,
}

impl Language {
    pub fn is_rust(&self) -> bool {
        self.extensions == rust::RUST.extensions
    }

    /// A new folder with `files` in it, for the user's file at `path`.
    pub fn build_folder<'a>(
        &self,
        runner: &'a Runner,
        path: &'a Path,
        is_confined: bool,
    ) -> Result<BuildFolder<'a>> {
        let mut folder = BuildFolder::new(runner, path, self.extensions[0])?;
        folder.is_confined = is_confined;

        for (name, text) in self.files {
            folder.write(name, text)?;
        }
        Ok(folder)
    }
}

/// A driver that is ready to run.
pub struct Program {
    /// One for each build of the file, in the order in which they are checked. All must be right.
    pub commands: Vec<Vec<OsString>>,
    environment: &'static [(&'static str, &'static str)],
    /// Takes the kit's own frames out of the stderr of a run that failed.
    pub tidy_stderr: fn(stderr: &str, folder: &BuildFolder<'_>, source: &str) -> String,
    /// Whether the code can read memory that it never set. The driver then fills the stack before
    /// each call, with `QUEEN_FILL` if that is set.
    pub has_unset_memory: bool,
    /// Asks the compiler which locals may be read before they are set. It has a sentence for each.
    pub name_unset_locals: fn(folder: &BuildFolder<'_>) -> Vec<String>,
    /// How the check is weaker than it should be, to say on the line of an AC.
    pub caveats: Vec<String>,
    /// Advice under an AC: what the file has that LeetCode would refuse.
    pub unpasteable: Vec<&'static str>,
    /// Advice under a failure: its likely causes.
    pub hints: Vec<String>,
}

impl Program {
    fn new(command: &[impl AsRef<OsStr>]) -> Self {
        Self {
            commands: vec![command.iter().map(OsString::from).collect()],
            environment: &[],
            tidy_stderr: |stderr, _, _| stderr.into(),
            has_unset_memory: false,
            name_unset_locals: |_| Vec::new(),
            caveats: Vec::new(),
            unpasteable: Vec::new(),
            hints: Vec::new(),
        }
    }

    /// A job that runs one of the `commands` on these positions. Its limits, apart from the time for
    /// all positions, are for the caller to set.
    pub fn job(
        &self,
        command: &[OsString],
        folder: &RunFolder<'_>,
        positions: &[Position],
        total_seconds: Option<f64>,
    ) -> Result<Job> {
        let mut job = folder.prepare(command, positions, total_seconds)?;

        job.has_bare_environment = true;
        for name in PASSED_ON {
            if let Some(value) = env::var_os(name) {
                job.set(name, value);
            }
        }
        for (name, value) in self.environment {
            job.set(name, value);
        }
        Ok(job)
    }
}

/// The language that a file's extension names.
pub fn of(path: &Path) -> Option<&'static Language> {
    ALL.iter().copied().find(|language| has_extension(path, language.extensions))
}

/// Whether the extension is that of any language, also of one that the kit cannot build.
pub fn is_source(path: &Path) -> bool {
    of(path).is_some() || has_extension(path, OTHERS)
}

/// For a file that may have a solution packed in it, words to follow its name.
pub fn how_to_unpack(path: &Path) -> Option<&'static str> {
    if has_extension(path, &["7z", "bz2", "gz", "rar", "tar", "tgz", "xz", "zip", "zst"]) {
        Some("is an archive, so unpack it")
    } else if has_extension(path, &["ipynb"]) {
        Some("is a notebook, so save its code as a .py file")
    } else {
        None
    }
}

/// Whether the text has the method's name, as any language spells it.
pub fn has_method(text: &str) -> bool {
    ALL.iter().any(|language| has_word(text, language.method))
}

/// `.rs, .py, …`
pub fn extensions() -> String {
    ALL.iter().map(|language| format!(".{}", language.extensions[0])).join(", ")
}

/// Why a file has no language.
pub fn unknown_extension() -> String {
    format!("the extension is none of {}", extensions())
}
