//! Handing an export over. With `-o FILE`, the file is replaced whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::files::hash_as_name;
use crate::rust_source::submission::{Proof, Submission};
use crate::terminal::{self, escape_path};
use crate::toolchain;

pub fn warn_unless_compiled(submission: &Submission) {
    if let Proof::NotCompiled(reason) = &submission.proof {
        terminal::note(&format!("the export was not compiled: {reason}"));
    }
}

pub fn refuse_source(output: &Path, source: &Path) -> Result<()> {
    // To compare them opens both, and opening a named pipe could wait for ever.
    if !source.is_file() || !output.is_file() {
        return Ok(());
    }

    let is_same = same_file::is_same_file(source, output).unwrap_or(true);
    let shown = escape_path(output);
    ensure!(!is_same, "{shown} is the solution that is being exported. Give -o another file");
    Ok(())
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    write_to(path, text).with_context(|| format!("cannot write {}", escape_path(path)))
}

fn write_to(path: &Path, text: &str) -> Result<()> {
    if is_stdout(path) {
        return Ok(io::stdout().write_all(text.as_bytes())?);
    }

    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        if !old.is_file() || names_a_descriptor(path) {
            return Ok(File::options().append(true).open(path)?.write_all(text.as_bytes())?);
        }
        if old.permissions().readonly() {
            return Err(io::Error::from(ErrorKind::PermissionDenied).into());
        }
    }
    replace(path, old, text)
}

fn is_stdout(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }

    match (Handle::from_path(path), Handle::stdout()) {
        (Ok(file), Ok(stdout)) => file == stdout,
        _ => false,
    }
}

/// Through `/dev/stderr` or `/dev/fd/3`, even a regular file is the shell's, and is not replaced.
fn names_a_descriptor(path: &Path) -> bool {
    let folder = fs::canonicalize(path.with_file_name(".")).unwrap_or_default();
    folder.starts_with("/proc") || folder == Path::new("/dev") || folder == Path::new("/dev/fd")
}

fn replace(typed: &Path, old: Option<Metadata>, text: &str) -> Result<()> {
    // A link stays a link.
    let path = fs::canonicalize(typed).or_else(|_| path::absolute(typed))?;
    let folder = path.with_file_name("");
    let mut new = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    new.write_all(text.as_bytes())?;

    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
        keep_unless_exported(typed)?;
    }
    new.persist(path).map_err(io::Error::from)?;

    // If this fails, the next export only makes a copy that it need not.
    if let Ok(record) = record_of(typed) {
        let _ = fs::write(record, hash_as_name(text.as_bytes()));
    }
    Ok(())
}

fn keep_unless_exported(file: &Path) -> Result<()> {
    if is_last_export(file).unwrap_or(false) {
        return Ok(());
    }

    let copy = copy_beside(file).context("its old text cannot be kept in a .bak file")?;
    terminal::note(&format!(
        "the old text of {} is now in {}",
        escape_path(file),
        escape_path(&copy)
    ));
    Ok(())
}

fn is_last_export(file: &Path) -> Result<bool> {
    let recorded = fs::read(record_of(file)?)?;
    Ok(recorded == hash_as_name(fs::read(file)?).as_bytes())
}

/// Where the cache has the hash of the last export to this file. Each file has its own, since
/// a tidy solution is the same text as its export.
fn record_of(file: &Path) -> Result<PathBuf> {
    Ok(toolchain::cache_folder("exports")?.join(hash_as_name(fs::canonicalize(file)?)))
}

/// Copies it to `FILE.N.bak`, with the first number that is free.
fn copy_beside(file: &Path) -> io::Result<PathBuf> {
    let mut old = File::open(file)?;
    let (name, copy) = create_backup(file)?;

    if let Err(error) = fill(copy, &mut old) {
        let _ = fs::remove_file(&name);
        return Err(error);
    }
    Ok(name)
}

fn create_backup(file: &Path) -> io::Result<(PathBuf, File)> {
    let mut number = 1;
    loop {
        let mut name = file.as_os_str().to_owned();
        name.push(format!(".{number}.bak"));

        match File::create_new(&name) {
            Ok(backup) => return Ok((name.into(), backup)),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error),
        }
    }
}

fn fill(mut copy: File, old: &mut File) -> io::Result<()> {
    copy.set_permissions(old.metadata()?.permissions())?;
    io::copy(old, &mut copy)?;
    copy.sync_all()
}
