//! Keeps the text that `export -o` replaces, unless the kit itself wrote that text there.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files::checksum::{checksum, hash};
use crate::terminal::console;
use crate::terminal::escape::escape_path;
use crate::toolchain::cache;

pub fn keep_unless_exported(file: &Path) -> Result<()> {
    let is_export = || anyhow::Ok(fs::read_to_string(record_of(file)?)? == checksum(file)?);
    if !is_export().unwrap_or(false) {
        let copy = copy_beside(file).context("its old text cannot be kept in a .bak file")?;
        let [file, copy] = [file, &copy].map(escape_path);
        console::error(&format!("the old text of {file} is now in {copy}"));
    }
    Ok(())
}

/// If this fails, the next export only makes a copy that it need not.
pub fn record_export(file: &Path) {
    if let (Ok(record), Ok(sum)) = (record_of(file), checksum(file)) {
        let _ = fs::write(record, sum);
    }
}

/// Where the cache has the checksum of the last export to this file. Each file has its own, since
/// a tidy solution is the same text as its export.
fn record_of(file: &Path) -> Result<PathBuf> {
    Ok(cache::folder("exports")?.join(hash(fs::canonicalize(file)?)))
}

/// Copies it to `FILE.N.bak`, with the first number that is free.
fn copy_beside(file: &Path) -> io::Result<PathBuf> {
    let mut old = File::open(file)?;
    let mut number = 1;
    loop {
        let mut name = file.as_os_str().to_owned();
        name.push(format!(".{number}.bak"));
        match File::create_new(&name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error),
            Ok(mut copy) => {
                let copied = (copy.set_permissions(old.metadata()?.permissions()))
                    .and_then(|()| io::copy(&mut old, &mut copy))
                    .and_then(|_| copy.sync_all());
                drop(copy);
                copied.inspect_err(|_| drop(fs::remove_file(&name)))?;
                return Ok(name.into());
            }
        }
    }
}
