//! C and C++: a build with gcc or clang, under the sanitizers that LeetCode uses.

mod compiler;
mod sanitizer;

use std::{cmp, fs};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::messages::without_blocks;
use super::{EXECUTABLE, Language, METHOD, Program};
use crate::files::{has_word, words};
use crate::process::scratch;
use crate::toolchain::{BuildFolder, CompileError};
use compiler::{Compiler, PRELUDE};

pub const C: Language = Language {
    extensions: &["c"],
    comment: "//",
    starter: asset!("c/starter.c"),
    method: METHOD,
    signature: "int minMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f)",
    install: "a C compiler (gcc or clang)",
    interpreter: None,
    files: &[("call.c", asset!("c/call.c")), ("driver.c", asset!("c/driver.c"))],
    build: |folder, source| build(folder, folder.find_tool(&["gcc", "clang"]), source),
};

pub const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "h"],
    starter: asset!("c/starter.cpp"),
    signature: "class Solution { public: \
                int minMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f) };",
    install: "a C++ compiler (g++ 11 or clang++ 13, or later)",
    build: |folder, source| build(folder, folder.find_tool(&["g++", "clang++"]), source),
    ..C
};

/// Parts of the warnings of gcc and clang that usually mean a bug, and never a matter of style.
const BUGS: &str = "mathematical meaning|chained comparison|assignment used as|assignment as a|\
    uninitialized]|-Wreturn-type|-Wbool-compare|-Wtautological|-Wlogical-not|-Wmisleading|\
    -Wempty-body|has no effect|-Wunused-comparison|by-zero|-Warray-bounds|-Wsequence-point";

fn build(folder: &BuildFolder<'_>, tool: &str, source: &str) -> Result<Program> {
    fs::create_dir_all(folder.path("bits")).with_context(scratch::cannot_write)?;
    folder.write("bits/stdc++.h", "")?;
    folder.write(&folder.copy, source)?;
    let compiler = Compiler::new(folder, tool)?;
    let built = build_with(&compiler, source);
    if built.is_ok() && compiler.driver_starts()? || compiler.has_sanitizers()? {
        return built;
    }
    let mut program = build_with(&compiler.without_sanitizers(), source)?;
    let caveat = format!("{tool} has no sanitizers that work, so memory faults may go unseen");
    program.caveats.insert(0, caveat);
    Ok(program)
}

fn build_with(compiler: &Compiler<'_>, source: &str) -> Result<Program> {
    let folder = compiler.folder;
    let warnings = compile(compiler)?;
    if compiler.is_cpp
        && let Some(error) = missing_return(compiler, source, &warnings)?
    {
        bail!(CompileError::Code(error));
    }
    let mut program = sanitizer::program(folder, EXECUTABLE);
    if link(compiler)? == Main::Users {
        program.unpasteable.push("its own `main`");
    }
    let mut included =
        source.lines().flat_map(|line| line.strip_prefix("#include \"")?.split('"').next());
    if included.any(|name| folder.origin.join(name).is_file()) {
        program.unpasteable.push("an #include of your other file");
    }
    let is_bug = |line: &str| BUGS.split('|').any(|part| line.contains(part));
    let mut lines = warnings.lines().map(|line| line.trim_start_matches("./"));
    let warning = lines.find(|line| line.starts_with(&folder.copy) && is_bug(line));
    program.hints.extend(warning.map(|line| folder.with_users_name(line)));
    if compiler.defines("__SIZEOF_LONG__ 4") && uses_plain_long(source) {
        program.hints.push("Here `long` has 32 bits, and on LeetCode 64. Use `long long`.".into());
    }
    Ok(program)
}

/// Returns the warnings. Only a success is taken from the precompiled headers. After a failure,
/// the user's file is compiled without them and without the call, which tells whose fault it is.
fn compile(compiler: &Compiler<'_>) -> Result<String> {
    let headers = compiler.precompiled_headers();
    let with_call = |prelude| compiler.compile("call.c", prelude);
    let first = with_call(headers.as_deref().unwrap_or(PRELUDE.as_ref()));
    if let Some(step) = first.ok().filter(|step| step.succeeded) {
        return Ok(step.output);
    }
    let alone = compiler.compile(&compiler.folder.copy, PRELUDE.as_ref())?;
    let lacks_uthash = |line: &str| {
        line.contains("unknown type name") && line.contains("UT_hash_handle")
            || line.contains("fatal error") && line.contains("uthash.h")
    };
    ensure!(
        !alone.output.lines().any(lacks_uthash),
        "it uses uthash, which LeetCode supplies. Install it: uthash-dev on Debian, uthash in Homebrew"
    );
    ensure!(alone.succeeded, CompileError::Code(from_first_error(&alone.output)));
    let step = with_call(PRELUDE.as_ref())?;
    let error = step.output.lines().find_map(|line| line.split_once("error: "));
    if let Some((_, error)) = error.filter(|_| !step.succeeded) {
        let error = error.replace("queen_kit_int&", "int").replace("queen_kit_", "");
        bail!(CompileError::WrongSignature(error));
    }
    ensure!(step.succeeded, CompileError::Code(step.output));
    // So the compiler has refused the headers.
    if headers.is_some_and(|refused| fs::remove_file(refused.with_extension("gch")).is_ok()) {
        compiler.precompiled_headers();
    }
    Ok(step.output)
}

/// Whose `main` a program has.
#[derive(PartialEq)]
enum Main {
    Drivers,
    Users,
}

/// Some code links only once the optimiser has removed a reference, as LeetCode's does: a `static
/// const` member that is passed to `min`, or an `inline` function in C.
fn link(compiler: &Compiler<'_>) -> Result<Main> {
    if let Ok(main) = link_with_either_main(compiler)? {
        return Ok(main);
    }

    let step = compiler.compile_optimised()?;
    ensure!(step.succeeded, CompileError::Code(from_first_error(&step.output)));
    Ok(link_with_either_main(compiler)?.map_err(linker_error)?)
}

/// The linker knows whether the file has a main: then the driver's own clashes with it.
/// The inner error is what the linker said.
fn link_with_either_main(compiler: &Compiler<'_>) -> Result<Result<Main, String>> {
    let with_drivers = compiler.link(&[])?;
    if with_drivers.succeeded {
        return Ok(Ok(Main::Drivers));
    }

    let with_users = compiler.link(&["-DQUEEN_USER_HAS_MAIN"])?;
    if with_users.succeeded {
        return Ok(Ok(Main::Users));
    }

    // The longer message also has an error about main, which is not the user's.
    Ok(Err(cmp::min_by_key(with_drivers.output, with_users.output, String::len)))
}

/// Warnings come first. So does the user's line, if gcc finds the error inside a template.
fn from_first_error(output: &str) -> String {
    let is_ours = |line: &str| line.contains(PRELUDE) && !line.contains("error: ");
    let starts = |line: &str| line.contains("error: ") || line.ends_with("required from here");
    let first = output.lines().position(starts).unwrap_or(0);
    without_blocks(&output.lines().skip(first).join("\n"), is_ours)
}

/// GNU's linker, lld and Apple's each have their own words for a function with no body.
fn linker_error(output: String) -> CompileError {
    let undefined = output.lines().filter_map(|line| {
        let from_gnu_or_lld = line.find("undefined ").map(|start| &line[start..]);
        from_gnu_or_lld.or(line.strip_suffix(", referenced from:"))
    });
    match undefined.unique().join("\n") {
        names if names.contains(METHOD) => CompileError::WrongSignature(names),
        names => CompileError::Code(if names.is_empty() { output } else { names }),
    }
}

/// The warning that LeetCode makes an error of. `-Werror` would also refuse a bare `main()`.
fn missing_return(compiler: &Compiler<'_>, source: &str, warnings: &str) -> Result<Option<String>> {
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
    match compiler.ask_clang() {
        Ok(step) if step.succeeded => Ok(find(&step.output)),
        _ => bail!(
            "{}\nAfter a switch on an enum, only clang++ can tell whether LeetCode refuses \
             that. Install it, or add a return",
            compiler.folder.with_users_name(&warning.unwrap_or_default())
        ),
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
