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
    pub skip_reason: Option<String>,
    /// Whether that is no error, because the user did not name this entry.
    pub is_optional: bool,
    pub notes: Vec<String>,
}

/// A lone folder stands for its entries. Each entry or PATH is one student's.
pub fn find(paths: &[PathBuf]) -> Vec<HandIn> {
    let listing = paths.iter().filter(|_| paths.len() == 1).flat_map(|folder| entries(folder));
    let inside = sorted(listing.filter(|path| is_shown(path)));
    let students = if inside.is_empty() { paths } else { &inside };
    students.iter().flat_map(|path| of_student(path, !inside.is_empty())).collect()
}

fn of_student(top: &Path, is_optional: bool) -> Vec<HandIn> {
    let mut errors = Vec::new();
    let files =
        if top.is_dir() { files_below(top, is_shown, &mut errors) } else { vec![top.into()] };
    let (mut attempts, mut skipped) = (Vec::new(), Vec::new());
    for file in sorted(files).into_iter().sorted_by_key(|file| languages::of(file).is_none()) {
        let name =
            file.strip_prefix(top).ok().filter(|_| file != top).map_or("it".into(), escape_path);
        match skip_reason(&file).filter(|_| is_optional || file != top) {
            Some(reason) => skipped.push(format!("{name} {reason}")),
            None => attempts.push(file),
        }
    }
    if skipped.len() > MAX_NAMED {
        let more = skipped.split_off(MAX_NAMED).len();
        skipped.push(format!("and {more} more"));
    }
    let skipped = (!skipped.is_empty()).then(|| skipped.join("; "));
    let attempt = |path: PathBuf| {
        let imports = imports_another_file(&path).then(|| "It imports another file.".into());
        let notes = imports.into_iter().chain(skipped.iter().map(|all| format!("Skipped: {all}.")));
        HandIn { path, skip_reason: None, is_optional: false, notes: notes.collect() }
    };
    let mut rows = attempts.into_iter().map(attempt).collect_vec();
    if rows.is_empty() || !errors.is_empty() {
        let is_optional = is_optional && errors.is_empty();
        let skip_reason =
            errors.into_iter().next().or(skipped).or(Some("there are no files in it".into()));
        rows.push(HandIn { path: top.into(), skip_reason, is_optional, notes: Vec::new() });
    }
    rows
}

fn is_shown(path: &Path) -> bool {
    path.file_name().is_none_or(|name| !name.as_encoded_bytes().starts_with(b"."))
}

fn sorted(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let order = |x: &Path, y: &Path| natord::compare(&x.to_string_lossy(), &y.to_string_lossy());
    paths.into_iter().sorted_by(|x, y| order(x, y)).collect()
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
    let defines = |(at, _)| is_definition(&text[..at], &text[at + method.len()..]);
    match has_word(&text, method) {
        true if text.match_indices(method).any(defines) => None,
        true => Some(format!("only calls or declares the method{imports}")),
        false => Some(format!("has no {method}{imports}")),
    }
}

/// From the text on each side of the method's name. It holds for code that does not compile too.
fn is_definition(before: &str, after: &str) -> bool {
    // Looking further after each of many mentions would take quadratic time.
    let after = after.char_indices().nth(1000).map_or(after, |(end, _)| &after[..end]);
    let keyword =
        before.trim_end().rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let has_keyword = ["def", "fn", "func", "fun", "function", "int", "Integer"].contains(&keyword);
    let line = after.trim_start_matches(' ').lines().next().unwrap_or_default();
    let is_assigned = line.starts_with([':', '=']) && !has_word(line, "require");
    let parameters = after.split_once(')').filter(|_| line.starts_with('('));
    let body = parameters.map_or("", |(_, rest)| rest.trim_start());
    is_assigned
        || body.starts_with(['{', ':']) && !before.ends_with('.')
        || has_keyword && !body.starts_with(';')
}

/// Whether a line that imports has the name of a file beside this one.
pub fn imports_another_file(file: &Path) -> bool {
    let text = text_of(file).unwrap_or_default();
    let keywords = ["import", "require", "include", "mod"];
    let imports = |line: &&str| words(line).any(|word| keywords.contains(&word));
    let beside =
        |name| file.with_file_name(name).with_extension(file.extension().unwrap_or_default());
    let names = text.lines().filter(imports).flat_map(words).filter(|name| !name.is_empty());
    let is_other =
        |name: &&str| file.file_stem().is_some_and(|stem| !stem.eq_ignore_ascii_case(name));
    names.filter(is_other).any(|name| beside(name).is_file())
}
