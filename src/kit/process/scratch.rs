//! Temporary folders. They all lie in one, so that an interrupt can remove them at any moment.

use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{env, fs, io, mem, thread};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use crate::terminal::escape_path;

/// The variable that moves the temporary folder.
pub const VARIABLE: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

enum Root {
    NotMade,
    At(PathBuf),
    Removed,
}

static ROOT: Mutex<Root> = Mutex::new(Root::NotMade);

/// A new, empty folder with an absolute path.
pub fn new_folder() -> Result<TempDir> {
    let mut root = ROOT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Root::NotMade = *root {
        *root = Root::At(make_root().with_context(cannot_write)?);
    }

    let Root::At(root) = &*root else { bail!("interrupted") };
    private_folder("", root).with_context(cannot_write)
}

fn make_root() -> io::Result<PathBuf> {
    // Unix programs name their files with links resolved. Windows would add a `\\?\` prefix.
    let temp = env::temp_dir();
    let temp = if cfg!(unix) { fs::canonicalize(temp)? } else { path::absolute(temp)? };

    Ok(private_folder("queen-kit-", &temp)?.keep())
}

/// On Windows, the temporary folder is the user's own already.
fn private_folder(prefix: &str, parent: &Path) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix(prefix).tempdir_in(parent)
}

/// Removes them all. After this, `new_folder` fails.
pub fn remove_all() {
    let mut root = ROOT.lock().unwrap_or_else(PoisonError::into_inner);
    let Root::At(root) = mem::replace(&mut *root, Root::Removed) else { return };

    // Another thread may still be adding files, and Windows lets go of a program's file late.
    for _ in 0..100 {
        if fs::remove_dir_all(&root).is_ok() || !root.exists() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
}

/// The message for a temporary folder that is full, missing or read-only.
pub fn cannot_write() -> String {
    format!("cannot write in the temporary folder {}", escape_path(&env::temp_dir()))
}
