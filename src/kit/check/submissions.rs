//! What `check` takes from its PATHs. A folder stands for the solutions below it, and each PATH
//! gets at least one row.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::files::{files_below, has_word, read_text};
use crate::languages;
use crate::terminal::{self, escape_path};

/// What one row is about.
pub struct Submission {
    pub path: PathBuf,
    /// Why there is nothing to judge, for a folder with no solution.
    pub lack: Option<String>,
}

#[derive(Default)]
pub struct Submissions {
    pub rows: Vec<Submission>,
    /// What could not be listed.
    pub errors: Vec<String>,
    /// The files that are no solutions, and how many hidden files and folders were not opened.
    others: Vec<PathBuf>,
    hidden: usize,
}

impl Submissions {
    pub fn find(paths: &[PathBuf]) -> Self {
        let mut found = Self::default();
        for path in paths {
            if path.is_dir() {
                found.add_folder(path);
            } else {
                found.rows.push(Submission { path: path.clone(), lack: None });
            }
        }
        found
    }

    fn add_folder(&mut self, folder: &Path) {
        let before = (self.errors.len(), self.hidden);
        let is_shown = |entry: &Path| {
            let is_hidden = entry.file_name().is_some_and(|it| it.as_encoded_bytes()[0] == b'.');
            self.hidden += usize::from(is_hidden);
            !is_hidden
        };
        let mut files = files_below(folder, is_shown, &mut self.errors);
        files.sort_by(|one, other| {
            natord::compare(&one.to_string_lossy(), &other.to_string_lossy())
        });
        let (solutions, others): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|it| is_solution(it));
        if solutions.is_empty() {
            let lack = match self.errors.drain(before.0..).next() {
                Some(error) => error,
                None if !others.is_empty() => why_none_is_a_solution(&others, folder),
                None if self.hidden > before.1 => "it has only hidden files".into(),
                None => "there are no files in it".into(),
            };
            self.rows.push(Submission { path: folder.into(), lack: Some(lack) });
        }
        self.rows.extend(solutions.into_iter().map(|path| Submission { path, lack: None }));
        self.others.extend(others);
    }

    /// One line that counts what was not judged.
    pub fn note(&self) -> Option<String> {
        let what = "without the method, or in none of the kit's languages, so not judged";
        let hidden = format!("hidden files and folders, not judged: {}", self.hidden);
        let parts = [terminal::list_files(what, &self.others), (self.hidden > 0).then_some(hidden)];
        parts.into_iter().flatten().reduce(|one, other| format!("{one}; {other}"))
    }
}

/// A file that cannot be read may be one, so it gets a row that says why it was not judged.
fn is_solution(file: &Path) -> bool {
    // Opening a named pipe could wait for ever.
    let Some(language) = languages::of(file).filter(|_| file.is_file()) else { return false };
    read_text(file).map_or(true, |text| has_word(&text, language.method))
}

/// The reasons of a few of the files, source code first.
fn why_none_is_a_solution(files: &[PathBuf], folder: &Path) -> String {
    const NAMED: usize = 3;
    let reason = |file: &PathBuf| {
        let name = escape_path(file.strip_prefix(folder).unwrap_or(file));
        match languages::of(file) {
            Some(language) => format!("{name} has no {}", language.method),
            None => format!("{name} has an unknown extension"),
        }
    };
    let in_order = files.iter().sorted_by_key(|file| languages::of(file).is_none());
    let more = (files.len() > NAMED).then(|| "…".into());
    in_order.take(NAMED).map(reason).chain(more).join("; ")
}

/// Windows shells pass `*` and `?` on as they are. No file there can have one in its name.
#[cfg(windows)]
pub fn expand_wildcards(path: &Path) -> Option<Vec<PathBuf>> {
    let text = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists())?;
    let options =
        glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::default() };
    let found = glob::glob_with(&text.replace('[', "[[]"), options).ok()?;
    let paths = found.map(|it| it.unwrap_or_else(|error| error.path().into())).collect_vec();
    (!paths.is_empty()).then_some(paths)
}

#[cfg(not(windows))]
pub fn expand_wildcards(_path: &Path) -> Option<Vec<PathBuf>> {
    None
}
