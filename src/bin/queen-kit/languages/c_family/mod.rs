//! What C and C++ share: a build with gcc or clang, under the sanitizers that LeetCode uses.

mod sanitizer;

use std::ffi::OsString;
use std::path::Path;
use std::{cmp, env, fs};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::compile_error::CompileError;
use super::language::{Build, EXECUTABLE, Program};
use crate::process::{Company, Ending, scratch};
use crate::text::{has_word, words};
use crate::toolchain::build_folder::{BuildFolder, Step};

pub struct Dialect {
    /// The first names the language.
    pub flags: &'static [&'static str],
    pub needs_every_return: bool,
}

/// Higher optimisation could delete a faulty access, and finite loops a loop that never ends.
/// The last folder that is searched has a stand-in for GCC's `bits/stdc++.h`.
const COMPILE: [&str; 8] =
    ["-O1", "-fno-finite-loops", "-g1", "-idirafter", ".", "-c", "call.c", "-ocall.o"];
const SANITIZE: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// At a random address, older sanitizers crash now and then on newer kernels.
const FIXED_ADDRESS: &[&str] = if cfg!(target_os = "linux") { &["-no-pie"] } else { &[] };

pub fn build(
    folder: &BuildFolder<'_>,
    tool: &str,
    dialect: &Dialect,
    source: &str,
) -> Result<Build> {
    Compiler::new(folder, tool, dialect)?.build(source)
}

struct Compiler<'a> {
    folder: &'a BuildFolder<'a>,
    tool: &'a str,
    dialect: &'a Dialect,
    /// What it defines by itself, which tells the system that it builds for.
    macros: String,
}

impl<'a> Compiler<'a> {
    fn new(folder: &'a BuildFolder<'a>, tool: &'a str, dialect: &'a Dialect) -> Result<Self> {
        folder.write("empty.c", "int main(void) { return 0; }\n")?;
        let macros = folder.step(&[tool, dialect.flags[0], "-dM", "-E", "empty.c"])?.output;
        Ok(Self { folder, tool, dialect, macros })
    }

    fn defines(&self, name_and_value: &str) -> bool {
        self.macros.contains(&format!("#define {name_and_value}"))
    }

    fn build(&self, source: &str) -> Result<Build> {
        let folder = self.folder;
        folder.write("call.c", include_str!("call.c"))?;
        folder.write("driver.c", include_str!("driver.c"))?;
        folder.write("queen_headers.hpp", include_str!("queen_headers.hpp"))?;
        fs::create_dir_all(folder.path("bits")).with_context(scratch::cannot_write)?;
        folder.write("bits/stdc++.h", "")?;
        folder.write(&folder.copy, source)?;
        let build = self.build_with(source, &SANITIZE)?;
        if matches!(build, Build::Done(_)) && self.driver_starts()? || self.has_sanitizers()? {
            return Ok(build);
        }
        let mut build = self.build_with(source, &[])?;
        if let Build::Done(program) = &mut build {
            let tool = self.tool;
            program.caveat =
                Some(format!("{tool} has no sanitizers that work, so memory faults may go unseen"));
        }
        Ok(build)
    }

    fn build_with(&self, source: &str, sanitize: &[&str]) -> Result<Build> {
        let compiled = self.compile(self.tool, sanitize)?;
        if !compiled.succeeded {
            let lacks_uthash = |line: &str| {
                line.contains("unknown type name") && line.contains("UT_hash_handle")
                    || line.contains("fatal error") && line.contains("uthash.h")
            };
            ensure!(
                !compiled.output.lines().any(lacks_uthash),
                "it uses uthash, which LeetCode supplies. Install it: uthash-dev on Debian, \
                 or `brew install uthash`"
            );
            return Ok(Build::Failed(CompileError::new(from_first_error(&compiled.output))));
        }
        if self.dialect.needs_every_return
            && let Some(warning) = self.missing_return(source, &compiled.output)?
        {
            return Ok(Build::Failed(CompileError::new(warning)));
        }
        // The linker knows whether the file has a main: then the driver's own clashes with it.
        let mut program = Program::new(&[self.folder.path(EXECUTABLE)]);
        let linked = self.link(sanitize, false)?;
        if !linked.succeeded {
            let again = self.link(sanitize, true)?;
            if !again.succeeded {
                // The longer message also has an error about main, which is not the user's.
                let message = cmp::min_by_key(linked.output, again.output, String::len);
                return Ok(Build::Failed(CompileError::new(message)));
            }
            program.unpasteable.push("its own `main`");
        }
        let mut included =
            source.lines().flat_map(|line| line.strip_prefix("#include \"")?.split('"').next());
        if included.any(|name| self.folder.origin.join(name).is_file()) {
            program.unpasteable.push("an #include of your other file");
        }
        if self.defines("__SIZEOF_LONG__ 4") && uses_plain_long(source) {
            program
                .hints
                .push("Here `long` has 32 bits, and on LeetCode 64. Use `long long`.".into());
        }
        program.environment = sanitizer::environment();
        program.read_stderr =
            |stderr, folder, source| sanitizer::shorten(stderr, &folder.copy, source);
        program.unbuffered = Some("QUEEN_SHOWS_PRINTS");
        Ok(Build::Done(program))
    }

    fn compile(&self, tool: &str, flags: &[&str]) -> Result<Step> {
        let words = [&[tool], self.dialect.flags, flags, &COMPILE, &["-iquote"]].concat();
        let mut command = words.into_iter().map(OsString::from).collect_vec();
        command.push(self.folder.origin.clone().into());
        // clang does not look for uthash where Homebrew puts it.
        let homebrew = env::var_os("HOMEBREW_PREFIX").unwrap_or("/opt/homebrew".into());
        command.extend(["-idirafter".into(), Path::new(&homebrew).join("include").into()]);
        self.folder.step(&command)
    }

    fn link(&self, sanitize: &[&str], user_has_main: bool) -> Result<Step> {
        let mut command = vec![self.tool, "-o", EXECUTABLE];
        command.extend(sanitize);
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
        command.extend(user_has_main.then_some("-DQUEEN_USER_HAS_MAIN"));
        command.extend(FIXED_ADDRESS);
        self.folder.step(&command)
    }

    /// Whether the sanitized driver runs, given no position. If it does, no probe is needed.
    fn driver_starts(&self) -> Result<bool> {
        self.folder.write("positions", "")?;
        self.runs(EXECUTABLE, 2.0, Company::Shared)
    }

    /// On some releases of macOS, a sanitized program links and then hangs before `main`.
    fn has_sanitizers(&self) -> Result<bool> {
        let mut command = vec![self.tool, self.dialect.flags[0], "empty.c", "-oempty.exe"];
        command.extend(SANITIZE.iter().chain(FIXED_ADDRESS));
        // The malware scan of a new program can take 4 s there.
        Ok(self.folder.step(&command)?.succeeded && self.runs("empty.exe", 6.0, Company::Alone)?)
    }

    fn runs(&self, program: &str, seconds: f64, company: Company) -> Result<bool> {
        let mut job = self.folder.build_job(&[self.folder.path(program)]);
        job.limits.seconds = seconds;
        job.company = company;
        job.environment.extend(sanitizer::environment());
        Ok(self.folder.runner.run(&job)?.ending == Ending::Exit(0))
    }

    /// The warning that LeetCode makes an error of. `-Werror` would also refuse a bare `main()`.
    fn missing_return(&self, source: &str, warnings: &str) -> Result<Option<String>> {
        let find = |output: &str| {
            let is_it = |line: &&str| line.contains("[-Wreturn-type]") && line.contains("non-void");
            output.lines().find(is_it).map(|line| line.replacen("warning", "error", 1))
        };
        let warning = find(warnings);
        // g++ also warns after a switch over every value of an enum. LeetCode's clang does not.
        let is_from_gcc = warning.as_ref().is_some_and(|line| line.contains("control reaches end"));
        if !(is_from_gcc && has_word(source, "enum") && has_word(source, "switch")) {
            return Ok(warning);
        }
        match self.compile("clang++", &["-fsyntax-only"]) {
            Ok(step) if step.succeeded => Ok(find(&step.output)),
            _ => bail!(
                "{}\nAfter a switch on an enum, only clang++ can tell whether LeetCode refuses \
                 that. Install it, or add a return",
                self.folder.with_users_name(&warning.unwrap_or_default())
            ),
        }
    }
}

/// Whether the code has a `long` or a `1L`, as opposed to `long long` or `1LL`.
fn uses_plain_long(source: &str) -> bool {
    let code = source.lines().flat_map(|line| line.split("//").next());
    let words = code.flat_map(words).filter(|word| !word.is_empty()).collect_vec();
    let is_long_number = |word: &&str| {
        word.starts_with(|c: char| c.is_ascii_digit()) && word.matches(['l', 'L']).count() == 1
    };
    let mut types =
        words.chunk_by(|one, next| *one == "long" && matches!(*next, "long" | "double"));
    types.any(|words| words == ["long"]) || words.iter().any(is_long_number)
}

/// The compiler's output without the warnings that come first.
fn from_first_error(output: &str) -> String {
    let from_error = output.lines().skip_while(|line| !line.contains("error: ")).join("\n");
    if from_error.is_empty() { output.into() } else { from_error }
}
