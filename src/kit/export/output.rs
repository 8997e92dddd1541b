//! `export -o FILE`: the file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::files::hash;
use crate::terminal::{self, escape_path};
use crate::toolchain;

pub fn refuse_source(output: &Path, source: Option<&Path>) -> Result<()> {
    // To compare them opens both, and opening a named pipe could wait for ever.
    let source = source.filter(|source| source.is_file() && output.is_file());
    let is_same = source.is_some_and(|path| same_file::is_same_file(path, output).unwrap_or(true));
    let shown = escape_path(output);
    ensure!(!is_same, "{shown} is the solution that is being exported. Give -o another file");
    Ok(())
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    replace(path, text).with_context(|| format!("cannot write {}", escape_path(path)))
}

fn replace(typed: &Path, text: &str) -> Result<()> {
    let old = fs::metadata(typed).ok();
    // Through `/dev/stdout` or `/dev/fd/3`, even a regular file is the shell's to open, not ours.
    let folder = fs::canonicalize(typed.with_file_name(".")).unwrap_or_default();
    let is_stream =
        folder.starts_with("/proc") || ["/dev", "/dev/fd"].map(Path::new).contains(&&*folder);
    let is_stdout = |file| Handle::stdout().is_ok_and(|stdout| stdout == file);
    if typed.is_file() && Handle::from_path(typed).is_ok_and(is_stdout) {
        return Ok(io::stdout().write_all(text.as_bytes())?);
    } else if old.as_ref().is_some_and(|old| is_stream || !old.is_file()) {
        return Ok(File::options().append(true).open(typed)?.write_all(text.as_bytes())?);
    } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::from(ErrorKind::PermissionDenied).into());
    }
    // A link stays a link.
    let path = fs::canonicalize(typed).or_else(|_| path::absolute(typed))?;
    let create = |name: &Path| fs::File::create_new(name);
    let mut new = tempfile::Builder::new().make_in(path.with_file_name(""), create)?;
    new.write_all(text.as_bytes())?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
        keep_unless_exported(typed)?;
    }
    new.persist(path).map_err(io::Error::from)?;
    // If this fails, the next export only makes a copy that it need not.
    let _ = record_of(typed).map(|record| fs::write(record, hash(text.as_bytes())));
    Ok(())
}

fn keep_unless_exported(file: &Path) -> Result<()> {
    let is_export = || anyhow::Ok(fs::read(record_of(file)?)? == hash(fs::read(file)?).as_bytes());
    if !is_export().unwrap_or(false) {
        let copy = copy_beside(file).context("its old text cannot be kept in a .bak file")?;
        let [file, copy] = [file, &copy].map(escape_path);
        terminal::error(&format!("the old text of {file} is now in {copy}"));
    }
    Ok(())
}

/// Where the cache has the hash of the last export to this file. Each file has its own, since
/// a tidy solution is the same text as its export.
fn record_of(file: &Path) -> Result<PathBuf> {
    Ok(toolchain::cache_folder("exports")?.join(hash(fs::canonicalize(file)?)))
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
