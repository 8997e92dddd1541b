//! What gcc, clang and the linker say, without the kit's own files in it.

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::compiler::PRELUDE;
use crate::languages::compile_error::{CompileError, line_in, without_blocks};
use crate::languages::language::METHOD;

const UTHASH: &str = if cfg!(windows) {
    "put uthash.h in the compiler's include folder"
} else if cfg!(target_os = "macos") {
    "brew install uthash"
} else {
    "uthash-dev on Debian and Ubuntu"
};

/// For the user's file, compiled by itself.
pub fn of_users_file(output: &str) -> Result<CompileError> {
    let lacks_uthash = |line: &str| {
        line.contains("unknown type name") && line.contains("UT_hash_handle")
            || line.contains("fatal error") && line.contains("uthash.h")
    };
    ensure!(
        !output.lines().any(lacks_uthash),
        "it uses uthash, which LeetCode supplies. Install it: {UTHASH}"
    );
    let lines = output.lines().collect_vec();
    let Some(first) = lines.iter().position(|line| line.contains("error: ")) else {
        return Ok(CompileError::new(output.into()));
    };
    // Warnings come first. So does the user's line, if gcc finds the error inside a template.
    let is_inside_template = line_in(lines[first]).is_none();
    let cause = lines[..first]
        .iter()
        .rfind(|line| is_inside_template && line.ends_with("required from here"));
    let is_noise = |line: &str| {
        line.starts_with("In file included from")
            || line.contains(PRELUDE) && !line.contains("error: ")
            || line.ends_with(" generated.")
            || line.starts_with("cc1")
    };
    Ok(CompileError::new(without_blocks(
        &cause.into_iter().chain(&lines[first..]).join("\n"),
        is_noise,
    )))
}

/// For a file that compiles, but not with the call to its method.
pub fn of_call(output: &str) -> CompileError {
    match output.lines().find_map(|line| line.split_once("error: ")) {
        Some((_, error)) => {
            CompileError::unfit(&error.replace("queen_int&", "int").replace("queen_int", "int"))
        }
        None => CompileError::new(output.into()),
    }
}

/// GNU's linker, lld and Apple's each have their own words for a function with no body.
pub fn of_linker(output: &str) -> CompileError {
    let undefined = output.lines().filter_map(|line| {
        let start = line.find("undefined reference").or(line.find("undefined symbol"));
        start.map(|start| &line[start..]).or(line.trim().strip_suffix(", referenced from:"))
    });
    match &undefined.unique().join("\n") {
        nothing if nothing.is_empty() => CompileError::new(output.into()),
        names if names.contains(METHOD) => {
            CompileError::unfit("the method is declared, but has no body")
        }
        names => CompileError::new(names.clone()),
    }
}
