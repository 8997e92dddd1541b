//! The command lines of gcc and clang.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use super::sanitizer;
use crate::languages::language::EXECUTABLE;
use crate::process::{Ending, Input, Limits};
use crate::toolchain::{BUILD_LIMITS, BuildFolder, Step};

pub struct Dialect {
    /// The first names the language.
    pub flags: &'static [&'static str],
    pub prelude: &'static str,
    pub is_cpp: bool,
}

/// The file that `Dialect::prelude` is saved in.
pub const PRELUDE: &str = "queen_prelude.h";

/// Higher optimisation could delete a faulty access, and finite loops a loop that never ends.
const OPTIMISE: [&str; 3] = ["-O1", "-fno-finite-loops", "-g1"];
const SANITIZE: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
/// At a random address, older sanitizers crash now and then on newer kernels.
const FIXED_ADDRESS: &[&str] = if cfg!(target_os = "linux") { &["-no-pie"] } else { &[] };

pub struct Compiler<'a> {
    pub folder: &'a BuildFolder<'a>,
    tool: &'a str,
    pub dialect: &'a Dialect,
    sanitize: &'a [&'a str],
    /// What it defines by itself, which tells its version and the system that it builds for.
    pub macros: String,
}

impl<'a> Compiler<'a> {
    pub fn new(folder: &'a BuildFolder<'a>, tool: &'a str, dialect: &'a Dialect) -> Result<Self> {
        folder.write("empty.c", "int main(void) { return 0; }\n")?;
        let macros = folder.step(&[tool, dialect.flags[0], "-dM", "-E", "empty.c"])?.output;
        Ok(Self { folder, tool, dialect, sanitize: &SANITIZE, macros })
    }

    pub fn without_sanitizers(self) -> Self {
        Self { sanitize: &[], ..self }
    }

    pub fn defines(&self, name_and_value: &str) -> bool {
        self.macros.contains(&format!("#define {name_and_value}"))
    }

    /// The tool, with the flags that precompiled headers must share with the code that uses them.
    pub fn command(&self) -> Vec<&str> {
        [&[self.tool], self.dialect.flags, self.sanitize, &OPTIMISE].concat()
    }

    /// Compiles a file to `call.o`. For `PRELUDE.gch`, the compiler is given `PRELUDE`.
    pub fn compile(&self, file: &str, prelude: &Path) -> Result<Step> {
        self.run_on(&[&self.command()[..], &["-c", file, "-ocall.o"]].concat(), prelude)
    }

    /// Whether it can use these precompiled headers.
    pub fn takes(&self, prelude: &Path) -> bool {
        let words = [&self.command()[..], &["-fsyntax-only", "empty.c"]].concat();
        self.run_on(&words, prelude).is_ok_and(|step| step.succeeded)
    }

    /// What clang++ says of the code, whichever compiler builds it.
    pub fn ask_clang(&self) -> Result<Step> {
        let words = [&["clang++"], self.dialect.flags, &["-fsyntax-only", "call.c"]].concat();
        self.run_on(&words, PRELUDE.as_ref())
    }

    fn run_on(&self, words: &[&str], prelude: &Path) -> Result<Step> {
        // clang does not look for uthash where Homebrew puts it.
        let homebrew = env::var_os("HOMEBREW_PREFIX").unwrap_or("/opt/homebrew".into());
        let paths = [
            ("-include", prelude),
            ("-iquote", &self.folder.origin),
            ("-idirafter", &Path::new(&homebrew).join("include")),
            // It has a stand-in for GCC's `bits/stdc++.h`.
            ("-idirafter", Path::new(".")),
        ];
        let mut command = words.iter().map(OsString::from).collect_vec();
        command.extend(paths.into_iter().flat_map(|(flag, path)| [flag.into(), path.into()]));
        self.folder.step(&command)
    }

    pub fn link(&self, user_has_main: bool) -> Result<Step> {
        let mut command = vec![self.tool, "-o", EXECUTABLE];
        command.extend(self.sanitize.iter().chain(FIXED_ADDRESS));
        command.extend(user_has_main.then_some("-DQUEEN_USER_HAS_MAIN"));
        // The driver's constructor must run last. MinGW runs them from the last file to the first.
        let driver = [self.dialect.flags[0], "driver.c", "-xnone"];
        let mut files = [&["call.o"][..], &driver];
        if self.defines("__MINGW32__") {
            files.reverse();
        }
        command.extend(files.concat());
        // On Windows the linker fixes the size of the stack, and MSVC's library has the maths in it.
        if self.defines("_MSC_VER") {
            command.push("-Wl,/STACK:268435456");
        } else if self.defines("_WIN32") {
            command.extend(["-Wl,--stack,268435456", "-lm"]);
        } else {
            command.push("-lm");
        }
        self.folder.step(&command)
    }

    /// Whether the sanitized driver runs, given no position. If it does, no probe is needed.
    pub fn driver_starts(&self) -> Result<bool> {
        self.folder.write("positions", "")?;
        self.runs(EXECUTABLE, 2.0)
    }

    /// On some releases of macOS, a sanitized program links and then hangs before `main`.
    pub fn has_sanitizers(&self) -> Result<bool> {
        let mut command = vec![self.tool, self.dialect.flags[0], "empty.c", "-oempty.exe"];
        command.extend(SANITIZE.iter().chain(FIXED_ADDRESS));
        // The malware scan of a new program can take 4 s there.
        Ok(self.folder.step(&command)?.succeeded
            && self.folder.runner.alone(|| self.runs("empty.exe", 6.0))?)
    }

    fn runs(&self, program: &str, seconds: f64) -> Result<bool> {
        let command = [self.folder.path(program).into()];
        let limits = Limits { seconds, ..BUILD_LIMITS };
        let mut job = self.folder.job_of_the_user(&command, Input::Nothing, limits)?;
        job.environment.extend(sanitizer::environment());
        Ok(self.folder.runner.run(&job)?.ending == Ending::Exit(0))
    }
}
