//! What C and C++ share: a build with gcc or clang, under the sanitizers that LeetCode uses.

mod compiler;
mod messages;
mod precompiled;
mod sanitizer;

use std::{cmp, fs};

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::compile_error::CompileError;
use super::language::{Build, EXECUTABLE, Files, Program};
use crate::files::{has_word, words};
use crate::process::scratch;
use crate::toolchain::{BuildFolder, Step};
use compiler::{Compiler, PRELUDE};

pub use compiler::Dialect;

pub const FILES: Files = &[("call.c", asset!("c/call.c")), ("driver.c", asset!("c/driver.c"))];

pub fn build(
    folder: &BuildFolder<'_>,
    tool: &str,
    dialect: &Dialect,
    source: &str,
) -> Result<Build> {
    folder.write(PRELUDE, dialect.prelude)?;
    fs::create_dir_all(folder.path("bits")).with_context(scratch::cannot_write)?;
    folder.write("bits/stdc++.h", "")?;
    folder.write(&folder.copy, source)?;

    let compiler = Compiler::new(folder, tool, dialect)?;
    let build = build_with(&compiler, source)?;
    if matches!(build, Build::Done(_)) && compiler.driver_starts()? || compiler.has_sanitizers()? {
        return Ok(build);
    }
    let mut build = build_with(&compiler.without_sanitizers(), source)?;
    if let Build::Done(program) = &mut build {
        program.caveat =
            Some(format!("{tool} has no sanitizers that work, so memory faults may go unseen"));
    }
    Ok(build)
}

fn build_with(compiler: &Compiler<'_>, source: &str) -> Result<Build> {
    let folder = compiler.folder;
    let compiled = match compile(compiler)? {
        Ok(step) => step,
        Err(error) => return Ok(Build::Failed(error)),
    };
    if compiler.dialect.is_cpp
        && let Some(warning) = missing_return(compiler, source, &compiled.output)?
    {
        return Ok(Build::Failed(CompileError::new(warning)));
    }
    // The linker knows whether the file has a main: then the driver's own clashes with it.
    let mut program = Program::new(&[folder.path(EXECUTABLE)]);
    let linked = compiler.link(false)?;
    if !linked.succeeded {
        let again = compiler.link(true)?;
        if !again.succeeded {
            // The longer message also has an error about main, which is not the user's.
            let output = cmp::min_by_key(linked.output, again.output, String::len);
            return Ok(Build::Failed(messages::of_linker(&output)));
        }
        program.unpasteable.push("its own `main`");
    }
    let mut included =
        source.lines().flat_map(|line| line.strip_prefix("#include \"")?.split('"').next());
    if included.any(|name| folder.origin.join(name).is_file()) {
        program.unpasteable.push("an #include of your other file");
    }
    if compiler.defines("__SIZEOF_LONG__ 4") && uses_plain_long(source) {
        program.hints.push("Here `long` has 32 bits, and on LeetCode 64. Use `long long`.".into());
    }
    program.environment = sanitizer::environment();
    program.read_stderr = |stderr, folder, source| sanitizer::shorten(stderr, &folder.copy, source);
    program.has_unset_locals = true;
    program.unbuffered = Some("QUEEN_SHOWS_PRINTS");
    Ok(Build::Done(program))
}

/// Only a success is taken from the precompiled headers. After a failure, the user's file is
/// compiled without them and without the call, which tells whose fault it is.
fn compile(compiler: &Compiler<'_>) -> Result<Result<Step, CompileError>> {
    let cached = compiler.dialect.is_cpp.then(|| precompiled::find_or_make(compiler)).flatten();
    let plain = |file: &str| compiler.compile(file, PRELUDE.as_ref());
    let first = match &cached {
        Some(cached) => compiler.compile("call.c", &cached.with_extension("")).ok(),
        None => Some(plain("call.c")?),
    };
    if let Some(step) = first.filter(|step| step.succeeded) {
        return Ok(Ok(step));
    }
    let alone = plain(&compiler.folder.copy)?;
    if !alone.succeeded {
        return Ok(Err(messages::of_users_file(&alone.output)?));
    }
    let step = plain("call.c")?;
    if !step.succeeded {
        return Ok(Err(messages::of_call(&step.output)));
    }
    // So the compiler has refused the headers. New ones are kept only if it takes those.
    if let Some(refused) = cached
        && fs::remove_file(refused).is_ok()
        && let Some(new) = precompiled::find_or_make(compiler)
        && !compiler.takes(&new.with_extension(""))
    {
        let _ = fs::remove_file(new);
    }
    Ok(Ok(step))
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
