//! C and C++: two builds with gcc or clang, under the sanitizers that LeetCode uses.

mod compiler;
mod sanitizer;

use std::path::Path;
use std::{cmp, fs};

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;

use super::code::only_code;
use super::messages::without_blocks;
use super::{Language, METHOD, Program};
use crate::files::{has_word, words};
use crate::process::scratch;
use crate::toolchain::{BuildError, BuildFolder, BuildResult, CompileError};
use compiler::{Build, Compiler, Main, PRELUDE};

pub const C: Language = Language {
    extensions: &["c"],
    comment: "//",
    starter: asset!("c/starter.c"),
    method: METHOD,
    signature: "int minMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f)",
    install: "a C compiler (gcc or clang)",
    interpreter: None,
    files: &[("call.c", asset!("c/call.c")), ("driver.c", asset!("c/driver.c"))],
    build,
};

pub const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "h"],
    starter: asset!("c/starter.cpp"),
    signature: "class Solution { public: \
                int minMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f) };",
    install: "a C++ compiler (g++ 11 or clang++ 13, or later)",
    ..C
};

/// Parts of the warnings of gcc and clang that usually mean a bug, and never a matter of style.
/// Those on unset locals have a search of their own.
#[rustfmt::skip]
const BUGS: &[&str] = &[
    "mathematical meaning", "chained comparison", "assignment used as", "assignment as a",
    "-Wreturn-type", "-Wbool-compare", "-Wtautological", "-Wlogical-not", "-Wmisleading",
    "-Wempty-body", "has no effect", "-Wunused-comparison", "by-zero", "-Warray-bounds",
    "-Wsequence-point",
];

/// The compiler may suspect a local that is set after all, so a few are named.
const MAX_NAMED_LOCALS: usize = 2;
const UNSET_IN_HEADER: &str = "was declared here, and may be used uninitialized";

fn build(folder: &BuildFolder<'_>, source: &str) -> BuildResult<Program> {
    fs::create_dir_all(folder.path("bits")).with_context(scratch::cannot_write)?;
    folder.write("bits/stdc++.h", "")?;

    let compiler = Compiler::new(folder)?;
    let built = build_with(&compiler, source);
    if built.is_ok() && compiler.driver_starts()? {
        return built;
    }

    // If the sanitizers work, they did not cause the failure.
    if compiler.has_sanitizers()? {
        return built;
    }

    let tool = compiler.tool;
    let mut program = build_with(&compiler.without_sanitizers(), source)?;
    program
        .caveats
        .push(format!("{tool} has no sanitizers that work, so memory faults may go unseen"));
    Ok(program)
}

fn build_with(compiler: &Compiler<'_>, source: &str) -> BuildResult<Program> {
    let folder = compiler.folder;
    folder.write(&folder.copy, source)?;
    let headers = compiler.precompiled_headers();
    let warnings = compile(compiler, headers.as_deref())?;
    if compiler.is_cpp {
        refuse_missing_return(compiler, source, &warnings)?;
    }

    let main = link(compiler)?;

    let leetcodes = sanitizer::program(folder, Build::AsOnLeetCode.executable());
    let mut program = Program { name_unset_locals, ..leetcodes };

    // From here on the kit chooses how far to optimise, also when it looks for unset locals.
    folder.write(&folder.copy, without_requests_to_optimise(source))?;
    // This build goes first, since its failures come again on the same board.
    if build_unoptimised(compiler, headers.as_deref(), main)? {
        program.commands.insert(0, vec![folder.path(Build::Unoptimised.executable()).into()]);
    }

    if main == Main::Users {
        program.unpasteable.push("its own `main`");
    }
    if includes_own_file(folder, source) {
        program.unpasteable.push("an #include of your other file");
    }

    if let Some(warning) = first_likely_bug(folder, &warnings) {
        program.hints.push(folder.with_users_name(warning));
    }
    if compiler.defines("__SIZEOF_LONG__ 4") && uses_plain_long(source) {
        program.hints.push("Here `long` has 32 bits, and on LeetCode 64. Use `long long`.".into());
    }
    Ok(program)
}

/// Renames each `optimize` in a pragma or an attribute, so that the compiler passes over it. The new
/// word is as long, so no line or column moves.
fn without_requests_to_optimise(source: &str) -> String {
    let mut text = String::new();
    for line in source.split_inclusive('\n') {
        if ["pragma", "_Pragma", "__attribute__", "gnu::"].iter().any(|it| line.contains(it)) {
            text += &line.replace("optimize", "disabled").replace("reset_options", "keeps_options");
        } else {
            text += line;
        }
    }
    text
}

fn includes_own_file(folder: &BuildFolder<'_>, source: &str) -> bool {
    let rests = source.lines().filter_map(|line| line.strip_prefix("#include \""));
    let mut names = rests.filter_map(|rest| rest.split('"').next());
    names.any(|name| folder.origin.join(name).is_file())
}

fn first_likely_bug<'a>(folder: &BuildFolder<'_>, warnings: &'a str) -> Option<&'a str> {
    users_lines(folder, warnings).find(|line| BUGS.iter().any(|part| line.contains(part)))
}

fn name_unset_locals(folder: &BuildFolder<'_>) -> Vec<String> {
    let Ok(step) = Compiler::new(folder).and_then(|it| it.look_for_unset_locals()) else {
        return Vec::new();
    };

    // gcc's warning may lie in a header, as for `min(best, 2)`. Then its note has the user's line.
    let output = step.output.replace("was declared here", UNSET_IN_HEADER);
    let ending_in =
        |end: &str| users_lines(folder, &output).filter(|line| line.ends_with(end)).collect_vec();
    let mut lines = ending_in("uninitialized]");
    if lines.is_empty() {
        lines = ending_in(UNSET_IN_HEADER);
    }

    // One local may be read in many places.
    let locals = lines.into_iter().unique_by(|line| line.split(['\'', '‘', '’']).nth(1));
    locals.take(MAX_NAMED_LOCALS).map(|line| folder.with_users_name(line)).collect()
}

/// The lines of a compiler's output that are about the user's file.
fn users_lines<'a>(folder: &BuildFolder<'_>, output: &'a str) -> impl Iterator<Item = &'a str> {
    let lines = output.lines().map(|line| line.trim_start_matches("./"));
    lines.filter(|line| line.starts_with(&folder.copy))
}

/// Compiles as LeetCode does, and returns the warnings. Only a success is taken from the precompiled
/// `headers`. After a failure, the user's file is compiled without them and without the call, which
/// tells whose fault it is.
fn compile(compiler: &Compiler<'_>, headers: Option<&Path>) -> BuildResult<String> {
    let prelude = headers.unwrap_or(PRELUDE.as_ref());
    if let Ok(step) = compiler.compile(Build::AsOnLeetCode, "call.c", prelude)
        && step.succeeded
    {
        return Ok(step.output);
    }

    compile_without_call(compiler)?;
    let step = compiler.compile(Build::AsOnLeetCode, "call.c", PRELUDE.as_ref())?;
    if !step.succeeded {
        return Err(error_in_call(step.output).into());
    }

    // The code is fine, so the compiler has refused the headers. They are made anew.
    if let Some(refused) = headers
        && fs::remove_file(refused.with_extension("gch")).is_ok()
    {
        compiler.precompiled_headers();
    }
    Ok(step.output)
}

/// Says whether that has worked. Right code may need the optimiser: a `case` on a `const int` or an
/// `inline` function in C, an intrinsic, or a `static const` member that is passed to `min`.
fn build_unoptimised(compiler: &Compiler<'_>, headers: Option<&Path>, main: Main) -> Result<bool> {
    let compiles_with = |prelude: &Path| {
        compiler.compile(Build::Unoptimised, "call.c", prelude).is_ok_and(|step| step.succeeded)
    };

    // Headers that the compiler refuses must not cost a build.
    if !headers.is_some_and(compiles_with) && !compiles_with(PRELUDE.as_ref()) {
        return Ok(false);
    }
    Ok(compiler.link(Build::Unoptimised, main)?.succeeded)
}

fn compile_without_call(compiler: &Compiler<'_>) -> BuildResult<()> {
    let step = compiler.compile(Build::AsOnLeetCode, &compiler.folder.copy, PRELUDE.as_ref())?;
    if step.output.lines().any(misses_uthash) {
        return Err(BuildError::Other(anyhow!(
            "it uses uthash, which LeetCode supplies. Install it: uthash-dev on Debian, uthash in Homebrew",
        )));
    }

    if !step.succeeded {
        return Err(BuildError::in_code(from_first_error(&step.output)));
    }
    Ok(())
}

fn misses_uthash(line: &str) -> bool {
    let misses_type = line.contains("unknown type name") && line.contains("UT_hash_handle");
    let misses_header = line.contains("fatal error") && line.contains("uthash.h");
    misses_type || misses_header
}

fn error_in_call(output: String) -> CompileError {
    let Some((_, error)) = output.lines().find_map(|line| line.split_once("error: ")) else {
        return CompileError::Code(output);
    };
    CompileError::WrongSignature(error.replace("queen_kit_int&", "int").replace("queen_kit_", ""))
}

/// Links LeetCode's build. The linker knows whether the file has a main: then the driver's own
/// clashes with it.
fn link(compiler: &Compiler<'_>) -> BuildResult<Main> {
    let with_drivers = compiler.link(Build::AsOnLeetCode, Main::Drivers)?;
    if with_drivers.succeeded {
        return Ok(Main::Drivers);
    }

    let with_users = compiler.link(Build::AsOnLeetCode, Main::Users)?;
    if with_users.succeeded {
        return Ok(Main::Users);
    }

    // The longer message also has an error about main, which is not the user's.
    let output = cmp::min_by_key(with_drivers.output, with_users.output, String::len);
    Err(linker_error(output).into())
}

/// The output without the warnings above the first error. If gcc finds that error inside a template,
/// the user's own line comes just before it, and stays.
fn from_first_error(output: &str) -> String {
    let lines = output.lines().collect_vec();
    let first = lines
        .iter()
        .position(|line| line.contains("error: ") || line.ends_with("required from here"));

    let errors = lines[first.unwrap_or(0)..].join("\n");
    without_blocks(&errors, |line| line.contains(PRELUDE) && !line.contains("error: "))
}

fn linker_error(output: String) -> CompileError {
    let undefined = output.lines().filter_map(undefined_name).unique().join("\n");
    if undefined.is_empty() {
        CompileError::Code(output)
    } else if undefined.contains(METHOD) {
        CompileError::WrongSignature(undefined)
    } else {
        CompileError::Code(undefined)
    }
}

/// The part of a linker's line that names a function with no body.
fn undefined_name(line: &str) -> Option<&str> {
    match line.find("undefined ") {
        // GNU's linker and lld.
        Some(start) => Some(&line[start..]),
        // Apple's.
        None => line.strip_suffix(", referenced from:"),
    }
}

/// LeetCode makes an error of this warning. `-Werror` would also refuse a bare `main()`.
fn refuse_missing_return(compiler: &Compiler<'_>, source: &str, warnings: &str) -> BuildResult<()> {
    let Some(error) = missing_return(warnings) else { return Ok(()) };

    // g++ also warns after a switch over every value of an enum. LeetCode's clang does not.
    let is_from_gcc = error.contains("control reaches end");
    if !(is_from_gcc && has_word(source, "enum") && has_word(source, "switch")) {
        return Err(BuildError::in_code(error));
    }

    if let Ok(clang) = compiler.ask_clang()
        && clang.succeeded
    {
        return match missing_return(&clang.output) {
            Some(error) => Err(BuildError::in_code(error)),
            None => Ok(()),
        };
    }
    Err(BuildError::Other(anyhow!(
        "{}\nAfter a switch on an enum, only clang++ can tell whether LeetCode refuses \
         that. Install it, or add a return",
        compiler.folder.with_users_name(&error)
    )))
}

/// That warning, worded as an error.
fn missing_return(warnings: &str) -> Option<String> {
    let mut lines = warnings.lines();
    let warning =
        lines.find(|line| line.contains("[-Wreturn-type]") && line.contains("non-void"))?;
    Some(warning.replacen("warning", "error", 1))
}

/// Whether the code has a `long` or a `1L`, as opposed to `long long` or `1LL`.
fn uses_plain_long(source: &str) -> bool {
    let code = only_code(source, &C);
    let words = words(&code).filter(|word| !word.is_empty()).collect_vec();

    // `long long` and `long double` are each one type.
    let mut types =
        words.chunk_by(|one, next| *one == "long" && matches!(*next, "long" | "double"));
    types.any(|words| words == ["long"]) || words.iter().any(|word| is_long_number(word))
}

fn is_long_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) && word.matches(['l', 'L']).count() == 1
}
