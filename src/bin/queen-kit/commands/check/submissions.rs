//! The files that `check` takes from its arguments. A folder stands for the solutions below it.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::escape::escape_path;
use crate::file_kind::is_source;
use crate::languages;
use crate::source::read_text;
use crate::text::has_word;
use crate::walk::files_below;

#[derive(Default)]
pub struct Submissions {
    pub files: Vec<PathBuf>,
    /// Source files that lack the method, or are in a language that the kit does not know.
    pub others: Vec<PathBuf>,
    pub errors: Vec<String>,
}

pub fn find(paths: &[PathBuf]) -> Submissions {
    let mut found = Submissions::default();
    for path in paths {
        if !path.is_dir() {
            found.files.push(path.clone());
            continue;
        }
        let sources = files_below(path, &mut found.errors).into_iter().filter(|it| is_source(it));
        let in_order = sources.sorted_by(|one, other| {
            natord::compare(&one.to_string_lossy(), &other.to_string_lossy())
        });
        let (solutions, others): (Vec<_>, Vec<_>) = in_order.partition(|it| is_solution(it));
        if solutions.is_empty() {
            let (folder, extensions) = (escape_path(path), languages::extensions());
            found.errors.push(format!(
                "{folder}: no file in it has the method. The kit reads {extensions}"
            ));
        }
        found.files.extend(solutions);
        found.others.extend(others);
    }
    found
}

/// A file that cannot be read may be one, so it gets a row that says why it was not judged.
fn is_solution(file: &Path) -> bool {
    // Opening a named pipe could wait for ever.
    let Some(language) = languages::of(file).filter(|_| file.is_file()) else { return false };
    read_text(file).map_or(true, |text| has_word(&text, language.method))
}
