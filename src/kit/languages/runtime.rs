//! Finds the real program behind `python3` or `node`.
//!
//! What is on `PATH` may be a version manager's shim or a launcher. It may choose by the current
//! folder, read variables of its own, or write in the home folder, and a confined solution's process
//! allows none of that. So the kit asks it once, as the user would run it, where the real program is.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path};
use std::sync::OnceLock;

use crate::toolchain::BuildFolder;

pub struct Runtime {
    /// The first of these that answers is used.
    names: &'static [&'static str],
    /// The arguments that make it print its own path.
    question: &'static [&'static str],
    path: OnceLock<OsString>,
}

impl Runtime {
    pub const fn new(names: &'static [&'static str], question: &'static [&'static str]) -> Self {
        Self { names, question, path: OnceLock::new() }
    }

    /// If no name answers, this is the first name, and running that will say why.
    pub fn path(&self, folder: &BuildFolder<'_>) -> &OsStr {
        self.path.get_or_init(|| {
            let real_path = self.names.iter().find_map(|name| self.ask(name, folder));
            real_path.unwrap_or(self.names[0].into())
        })
    }

    fn ask(&self, name: &str, folder: &BuildFolder<'_>) -> Option<OsString> {
        let job = folder.job_in_users_folder(&[&[name], self.question].concat());
        let step = folder.run(&job).ok().filter(|step| step.succeeded)?;

        // A launcher may print lines of its own. Links stay, since a virtual environment is one.
        let real_path = step.output.lines().map(Path::new).rfind(|line| line.is_file())?;
        Some(path::absolute(real_path).ok()?.into())
    }
}
