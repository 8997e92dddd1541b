//! Which files of a class get a row. Every entry is judged, or named with the reason why not.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::files::{entries, files_below, has_word, read_text, words};
use crate::languages;
use crate::terminal::escape_path;

const MAX_NAMED: usize = 10;

/// What one row is about.
pub struct HandIn {
    pub path: PathBuf,
    /// Why there is nothing to judge.
    pub lack: Option<String>,
    /// Whether that lack is no error, because the user did not name this entry.
    pub is_optional: bool,
    pub notes: Vec<String>,
}

/// A lone folder stands for its entries. Each entry or PATH is one student's.
pub fn find(paths: &[PathBuf]) -> Vec<HandIn> {
    let inside = if let [folder] = paths {
        sorted(entries(folder).filter(|it| is_shown(it)))
    } else {
        Vec::new()
    };
    let students = if inside.is_empty() { paths } else { &inside };
    students.iter().flat_map(|path| of_student(path, !inside.is_empty())).collect()
}

fn of_student(top: &Path, is_optional: bool) -> Vec<HandIn> {
    let mut errors = Vec::new();
    let files = if top.is_dir() {
        sorted(files_below(top, is_shown, &mut errors))
    } else {
        vec![top.into()]
    };
    let (mut attempts, mut skipped) = (Vec::new(), Vec::new());
    for file in files.into_iter().sorted_by_key(|file| languages::of(file).is_none()) {
        let name =
            file.strip_prefix(top).ok().filter(|_| file != top).map_or("it".into(), escape_path);
        match skip_reason(&file).filter(|_| is_optional || file != top) {
            Some(reason) => skipped.push(format!("{name} {reason}")),
            None => attempts.push(file),
        }
    }
    let more =
        (skipped.len() > MAX_NAMED).then(|| format!("and {} more", skipped.len() - MAX_NAMED));
    let skipped = Some(skipped.into_iter().take(MAX_NAMED).chain(more).join("; "))
        .filter(|it| !it.is_empty());
    let unreadable = errors.into_iter().next().map(|error| (error, false));
    let lack = attempts
        .is_empty()
        .then(|| (skipped.clone().unwrap_or("there are no files in it".into()), is_optional));
    let row = |(lack, is_optional)| HandIn {
        path: top.into(),
        lack: Some(lack),
        is_optional,
        notes: Vec::new(),
    };
    let attempt = |path: PathBuf| {
        let imports = imports_another_file(&path).then(|| "It imports another file.".into());
        let notes =
            imports.into_iter().chain(skipped.iter().map(|it| format!("Skipped: {it}."))).collect();
        HandIn { path, lack: None, is_optional: false, notes }
    };
    attempts.into_iter().map(attempt).chain(unreadable.or(lack).map(row)).collect()
}

fn is_shown(path: &Path) -> bool {
    path.file_name().is_none_or(|name| !name.as_encoded_bytes().starts_with(b"."))
}

fn sorted(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let order =
        |x: &PathBuf, y: &PathBuf| natord::compare(&x.to_string_lossy(), &y.to_string_lossy());
    paths.into_iter().sorted_by(order).collect()
}

/// Opening a named pipe could wait for ever.
fn text_of(file: &Path) -> Option<String> {
    file.is_file().then(|| read_text(file).ok())?
}

/// None for an attempt. A file that cannot be read may be one, so its row says why it was not judged.
fn skip_reason(file: &Path) -> Option<String> {
    let Some(language) = languages::of(file) else {
        return Some("has an unknown extension".into());
    };
    let (text, method) = (text_of(file)?, language.method);
    let imports = if imports_another_file(file) { ", and imports another file" } else { "" };
    let is_defined = text
        .match_indices(method)
        .any(|(at, _)| is_definition(&text[..at], &text[at + method.len()..]));
    match has_word(&text, method) {
        true if is_defined => None,
        true => Some(format!("only calls or declares the method{imports}")),
        false => Some(format!("has no {method}{imports}")),
    }
}

/// From the text on each side of the method's name. It holds for code that does not compile too.
fn is_definition(before: &str, after: &str) -> bool {
    let keyword = before.trim_end().rsplit(char::is_whitespace).next().unwrap_or_default();
    let has_keyword = ["def", "fn", "func", "fun", "function", "int", "Integer"].contains(&keyword);
    let line = after.trim_start_matches(' ').lines().next().unwrap_or_default();
    let is_assigned = line.starts_with([':', '=']) && !has_word(line, "require");
    let body =
        after.split_once(')').filter(|_| line.starts_with('(')).map_or("", |it| it.1.trim_start());
    is_assigned
        || body.starts_with(['{', ':']) && !before.ends_with('.')
        || has_keyword && !body.starts_with(';')
}

/// Whether a line that imports has the name of a file beside this one.
pub fn imports_another_file(file: &Path) -> bool {
    let text = text_of(file).unwrap_or_default();
    let imports =
        |line: &&str| words(line).any(|it| ["import", "require", "include", "mod"].contains(&it));
    let beside =
        |name| file.with_file_name(name).with_extension(file.extension().unwrap_or_default());
    let names = text.lines().filter(imports).flat_map(words).filter(|name| !name.is_empty());
    names
        .filter(|name| file.file_stem().is_some_and(|own| !own.eq_ignore_ascii_case(name)))
        .any(|it| beside(it).is_file())
}
