//! `export -o FILE`: the file is replaced whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};

use crate::escape::escape_path;

pub fn refuse_source(output: &Path, source: Option<&Path>) -> Result<()> {
    // To compare them opens both, and opening a named pipe could wait for ever.
    let is_same = |source: &Path| {
        source.is_file()
            && output.is_file()
            && same_file::is_same_file(source, output).unwrap_or(true)
    };
    ensure!(
        !source.is_some_and(is_same),
        "{} is the solution that is being exported. Give -o another file",
        escape_path(output)
    );
    Ok(())
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    replace(path, text).with_context(|| format!("cannot write {}", escape_path(path)))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    match &old {
        // A device, such as /dev/stdout, is written to and not replaced.
        Some(old) if !old.is_file() => return fs::write(path, text),
        Some(old) if old.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    // A link stays a link.
    let path = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
    let create = |name: &Path| fs::File::create_new(name);
    let mut new = tempfile::Builder::new().make_in(path.with_file_name(""), create)?;
    new.write_all(text.as_bytes())?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.persist(path)?;
    Ok(())
}
