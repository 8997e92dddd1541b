//! The C++ headers, precompiled in the cache folder. Parsing them is most of a build.
//!
//! A file is named `SETUP-HEADERS-CHECKSUM.gch`, after hashes of the compiler with its flags, of
//! the headers that went into it, and of its own bytes. So a stale or damaged one is never used.
//! Whatever goes wrong here, the build goes on without it.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use itertools::Itertools;

use super::compiler::{Compiler, PRELUDE};
use crate::files::{checksum, entries, hash};
use crate::process::Input;
use crate::{terminal, toolchain};

/// Enough for two compilers, and a second set of flags.
const MAX_FILES: usize = 3;

pub fn find_or_make(compiler: &Compiler<'_>) -> Option<PathBuf> {
    /// Files that are checked at once wait for the first to make it.
    static MAKING: Mutex<()> = Mutex::new(());

    let folder = toolchain::cache_folder("headers").ok()?;
    let setup = hash((compiler.command(), &compiler.macros));
    let prefix = format!("{setup}-{}-", hash_of_headers(compiler).ok()?);
    let _turn = MAKING.lock();
    // If another kit is still writing one, it only goes without.
    toolchain::remove_unfinished(&folder, Duration::ZERO);
    let found = entries(&folder).find(|file| starts_with(file, &prefix) && is_intact(file));
    if let Some(file) = found {
        // The time of its last use decides which file goes first.
        let _ = File::options()
            .write(true)
            .open(&file)
            .and_then(|it| it.set_modified(SystemTime::now()));
        return Some(file);
    }
    let file = make(compiler, &folder, &prefix).ok()?;
    remove_old(&folder, &file, &setup);
    Some(file)
}

/// The compiler lists the headers, as a rule for Make. gcc would not notice that one has changed.
fn hash_of_headers(compiler: &Compiler<'_>) -> Result<String> {
    let step = compiler.folder.step(&[&compiler.command()[..], &["-M", PRELUDE]].concat())?;
    ensure!(step.succeeded);
    let rule = step.output.replace("\r\n", "\n").replace("\\\n", "").replace("\\ ", "\0");
    let headers = rule.split_whitespace().map(|word| word.replace('\0', " "));
    let stamp = |header: String| {
        let file = fs::metadata(&header).ok().filter(|_| header != PRELUDE);
        (header, file.map(|file| (file.len(), file.modified().ok())))
    };
    Ok(hash((compiler.dialect.prelude, headers.map(stamp).collect_vec())))
}

fn make(compiler: &Compiler<'_>, cache: &Path, prefix: &str) -> Result<PathBuf> {
    // If it could not be kept, it is not worth making.
    tempfile::tempfile_in(cache)?;
    terminal::error("precompiling the C++ headers. This check is slower, and the next ones faster");
    let folder = compiler.folder;
    // clang wants to find its input again, unless that was stdin. gcc cannot read it from there.
    let input = if compiler.defines("__clang__") { "-" } else { PRELUDE };
    let command = [&compiler.command()[..], &["-c", "-xc++-header", input, "-omade.gch"]].concat();
    let mut job = folder.build_job(&command);
    job.input = Input::File(folder.path(PRELUDE).into());
    let made = folder.path("made.gch");
    let kept = folder.run(&job).and_then(|step| {
        ensure!(step.succeeded);
        let path = cache.join(format!("{prefix}{}.gch", checksum(&made)?));
        toolchain::replace(&path, File::open(&made)?)?;
        Ok(path)
    });
    let _ = fs::remove_file(made);
    kept
}

/// Removes the older files of this setup, and of the rest, all but the last used.
fn remove_old(folder: &Path, new: &Path, setup: &str) {
    let last_used = |file: &PathBuf| Reverse(fs::metadata(file).and_then(|it| it.modified()).ok());
    let others = entries(folder).filter(|file| file != new).sorted_by_cached_key(last_used);
    let (replaced, rest): (Vec<_>, Vec<_>) = others.partition(|file| starts_with(file, setup));
    for file in replaced.iter().chain(rest.iter().skip(MAX_FILES - 1)) {
        let _ = fs::remove_file(file);
    }
}

fn starts_with(file: &Path, prefix: &str) -> bool {
    file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(prefix.as_bytes()))
}

fn is_intact(file: &Path) -> bool {
    checksum(file).is_ok_and(|sum| file.to_string_lossy().ends_with(&format!("-{sum}.gch")))
}
