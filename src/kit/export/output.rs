//! `export -o FILE`: the file is replaced whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path};

use anyhow::{Context, Result, ensure};

use super::backup;
use crate::terminal::escape::escape_path;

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

fn replace(typed: &Path, text: &str) -> Result<()> {
    let old = fs::metadata(typed).ok();
    match &old {
        // A device, such as /dev/stdout, is written to and not replaced.
        Some(old) if !old.is_file() => return Ok(fs::write(typed, text)?),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::from(io::ErrorKind::PermissionDenied).into());
        }
        _ => {}
    }
    // A link stays a link.
    let path = fs::canonicalize(typed).or_else(|_| path::absolute(typed))?;
    let create = |name: &Path| fs::File::create_new(name);
    let mut new = tempfile::Builder::new().make_in(path.with_file_name(""), create)?;
    new.write_all(text.as_bytes())?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
        backup::keep_unless_exported(typed)?;
    }
    new.persist(path).map_err(io::Error::from)?;
    backup::record_export(typed);
    Ok(())
}
