//! The command lines of gcc and clang, and the C++ headers that they precompile.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::sanitizer;
use crate::files::hash_as_name;
use crate::languages::EXECUTABLE;
use crate::languages::run_folder::RunFolder;
use crate::process::{Ending, Input, Limits};
use crate::terminal;
use crate::toolchain::{self, BUILD_LIMITS, BuildFolder, Step};

/// The file that stands above the user's code.
pub const PRELUDE: &str = "queen_prelude.h";
/// Its header has the macros that tell one C++ library from another.
const EMPTY_PROGRAM: &str =
    "#ifdef __cplusplus\n#include <cstddef>\n#endif\nint main(void) { return 0; }\n";
/// The standard library, as LeetCode has it in scope. libc++ has no one header for all of it.
#[rustfmt::skip]
const CPP_HEADERS: &[&str] = &[
    "algorithm", "any", "array", "atomic", "bit", "bitset", "cassert", "cctype", "cerrno", "cfenv",
    "cfloat", "charconv", "chrono", "cinttypes", "climits", "clocale", "cmath", "compare",
    "complex", "concepts", "condition_variable", "csignal", "cstdarg", "cstddef", "cstdint",
    "cstdio", "cstdlib", "cstring", "ctime", "cwchar", "cwctype", "deque", "exception", "expected",
    "filesystem", "format", "forward_list", "fstream", "functional", "future", "initializer_list",
    "iomanip", "iostream", "iterator", "limits", "list", "locale", "map", "memory",
    "memory_resource", "mutex", "new", "numbers", "numeric", "optional", "print", "queue", "random",
    "ranges", "ratio", "regex", "set", "shared_mutex", "source_location", "span", "sstream",
    "stack", "stdexcept", "string", "string_view", "thread", "tuple", "type_traits", "typeindex",
    "typeinfo", "unordered_map", "unordered_set", "utility", "valarray", "variant", "vector",
];

/// The first flag names the language. LeetCode's gcc 14 makes errors of these warnings.
const C_FLAGS: &[&str] = &[
    "-xc",
    "-std=gnu11",
    "-Wall",
    "-Wempty-body",
    "-Werror=implicit-function-declaration",
    "-Werror=implicit-int",
    "-Werror=int-conversion",
    "-Werror=incompatible-pointer-types",
];
/// `gnu++2b` is C++23 in a spelling that older compilers know too.
const CPP_FLAGS: &[&str] = &["-xc++", "-std=gnu++2b", "-Wall", "-Wempty-body"];
/// Both builds have these, so that one precompiled header serves both. For the unoptimised one,
/// `call.c` turns the optimiser off for the user's own code. With finite loops, the compiler could
/// delete a loop that never ends.
const OPTIMISE: [&str; 3] = ["-O2", "-fno-finite-loops", "-g1"];
/// Some code links only once the optimiser has removed a reference, as LeetCode's does. It cannot
/// remove one that gcc checks for null and alignment.
const SANITIZE: [&str; 3] =
    ["-fsanitize=address,undefined", "-fno-sanitize=null,alignment", "-fno-sanitize-recover=all"];
/// With these, gcc and clang warn of most unset locals. They were tried only on code that has one.
#[rustfmt::skip]
const GCC_FINDS_UNSET: &[&str] =
    &["-O1", "-fno-tree-ccp", "-fno-tree-fre", "-fno-tree-dominator-opts", "-S", "-ounset.s"];
const CLANG_FINDS_UNSET: &[&str] = &["-Wconditional-uninitialized", "-fsyntax-only"];
/// At a random address, older sanitizers crash now and then on newer kernels.
const FIXED_ADDRESS: &[&str] = if cfg!(target_os = "linux") { &["-no-pie"] } else { &[] };
/// How long the sanitized driver may take to start and end.
const START_SECONDS: f64 = 2.0;
/// The same for the probe. On macOS, the malware scan of a new program can take 4 s.
const PROBE_SECONDS: f64 = 6.0;

/// Neither build finds every fault.
#[derive(Clone, Copy)]
pub enum Build {
    /// The user's locals live on the stack, so an unset one fails on the same board each time.
    Unoptimised,
    /// It refuses what LeetCode refuses, and no lucky register stands in for a missing `return`.
    AsOnLeetCode,
}

impl Build {
    pub fn executable(self) -> &'static str {
        match self {
            Self::Unoptimised => "unoptimised.exe",
            Self::AsOnLeetCode => EXECUTABLE,
        }
    }

    fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Unoptimised => &[],
            Self::AsOnLeetCode => &["-DQUEEN_OPTIMISED"],
        }
    }
}

/// Whose `main` a program has.
#[derive(Clone, Copy, PartialEq)]
pub enum Main {
    Drivers,
    Users,
}

pub struct Compiler<'a> {
    pub folder: &'a BuildFolder<'a>,
    pub tool: &'a str,
    pub is_cpp: bool,
    flags: &'a [&'a str],
    sanitize: &'a [&'a str],
    /// What it defines by itself. That tells its version, its library and its target system.
    macros: String,
}

impl<'a> Compiler<'a> {
    pub fn new(folder: &'a BuildFolder<'a>) -> Result<Self> {
        let is_cpp = folder.copy.ends_with(".cpp");
        let tool = folder.find_tool(if is_cpp { &["g++", "clang++"] } else { &["gcc", "clang"] });
        let flags = if is_cpp { CPP_FLAGS } else { C_FLAGS };
        folder.write(PRELUDE, prelude())?;

        folder.write("empty.c", EMPTY_PROGRAM)?;
        let macros = folder.step(&[tool, flags[0], "-dM", "-E", "empty.c"])?.output;
        Ok(Self { folder, tool, is_cpp, flags, sanitize: &SANITIZE, macros })
    }

    pub fn without_sanitizers(self) -> Self {
        Self { sanitize: &[], ..self }
    }

    pub fn defines(&self, name_and_value: &str) -> bool {
        self.macros.contains(&format!("#define {name_and_value}"))
    }

    /// The tool, with the flags that precompiled headers must share with the code that uses them.
    fn command(&self) -> Vec<&str> {
        [&[self.tool], self.flags, self.sanitize, &OPTIMISE].concat()
    }

    /// Compiles a file to `call.o`. The compiler takes `prelude.gch` for `prelude`, if that is there.
    pub fn compile(&self, build: Build, file: &str, prelude: &Path) -> Result<Step> {
        let words = [&self.command()[..], build.flags(), &["-c", file, "-ocall.o"]].concat();
        self.run_on(&words, prelude)
    }

    /// Compiles only for the warnings about unset locals. Without the call, g++ would pass over a
    /// method that is defined in its class.
    pub fn look_for_unset_locals(&self) -> Result<Step> {
        let finds_unset =
            if self.defines("__clang__") { CLANG_FINDS_UNSET } else { GCC_FINDS_UNSET };
        let words =
            [&[self.tool], self.flags, finds_unset, Build::AsOnLeetCode.flags(), &["call.c"]]
                .concat();
        self.run_on(&words, PRELUDE.as_ref())
    }

    /// What to include in place of `PRELUDE`, from the cache. Parsing the headers is most of a
    /// build of C++. Whatever goes wrong here, the build goes on without them.
    pub fn precompiled_headers(&self) -> Option<PathBuf> {
        /// Files that are checked at once wait for the first to make it.
        static MAKING: Mutex<()> = Mutex::new(());

        if !self.is_cpp {
            return None;
        }
        let cache = toolchain::cache_folder("headers").ok()?;
        let name =
            cache.join(hash_as_name((self.command(), &self.macros, self.folder.read(PRELUDE))));
        let file = name.with_extension("gch");

        let _turn = MAKING.lock();
        if !file.exists() {
            // If it could not be kept, it is not worth making.
            tempfile::tempfile_in(cache).ok()?;
            self.precompile_headers(&file).ok()?;
        }
        Some(name)
    }

    fn precompile_headers(&self, file: &Path) -> Result<()> {
        terminal::note("precompiling the C++ headers, which makes later checks faster");

        // clang wants to find its input again, unless that was stdin. gcc cannot read it from there.
        let input = if self.defines("__clang__") { "-" } else { PRELUDE };
        let flags = ["-c", "-xc++-header", input, "-omade.gch"];
        let mut job = self.folder.build_job(&[&self.command()[..], &flags].concat());
        job.input = Input::File(self.folder.path(PRELUDE).into());
        let step = self.folder.run(&job)?;
        ensure!(step.succeeded, step.output);

        Ok(toolchain::replace(file, File::open(self.folder.path("made.gch"))?)?)
    }

    /// What clang++ says of the code, whichever compiler builds it.
    pub fn ask_clang(&self) -> Result<Step> {
        let words = [&["clang++"], self.flags, &["-fsyntax-only", "call.c"]].concat();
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
        // From version 21 on, clang refuses `b < d < f`. LeetCode's only warns of it.
        command.push("-Wno-error=parentheses".into());
        for (flag, path) in paths {
            command.extend([flag.into(), path.into()]);
        }
        self.folder.step(&command)
    }

    pub fn link(&self, build: Build, main: Main) -> Result<Step> {
        let mut command = vec![self.tool, "-O2", "-o", build.executable()];
        command.extend(self.sanitize);
        command.extend(FIXED_ADDRESS);
        if main == Main::Users {
            command.push("-DQUEEN_USER_HAS_MAIN");
        }

        // The driver's constructor must run last. MinGW runs them from the last file to the first.
        let language = self.flags[0];
        if self.defines("__MINGW32__") {
            command.extend([language, "driver.c", "-xnone", "call.o"]);
        } else {
            command.extend(["call.o", language, "driver.c", "-xnone"]);
        }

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
        self.runs(EXECUTABLE, START_SECONDS)
    }

    /// On some releases of macOS, a sanitized program links and then hangs before `main`.
    pub fn has_sanitizers(&self) -> Result<bool> {
        let mut command = vec![self.tool, self.flags[0], "empty.c", "-oempty.exe"];
        command.extend(SANITIZE);
        command.extend(FIXED_ADDRESS);
        if !self.folder.step(&command)?.succeeded {
            return Ok(false);
        }

        self.folder.runner.alone(|| self.runs("empty.exe", PROBE_SECONDS))
    }

    fn runs(&self, program: &str, seconds: f64) -> Result<bool> {
        let program = sanitizer::program(self.folder, program);
        let folder = RunFolder::new(self.folder, 0);
        let mut job = program.job(&program.commands[0], &folder, &[], None)?;
        job.limits = Limits { seconds, ..BUILD_LIMITS };
        Ok(self.folder.runner.run(&job)?.ending == Ending::Exit(0))
    }
}

fn prelude() -> String {
    let mut headers = String::new();
    for name in CPP_HEADERS {
        // An older library lacks some of them.
        headers += &format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    }
    asset!("c/prelude.h").replace("// The kit puts CPP_HEADERS here.", &headers)
}
