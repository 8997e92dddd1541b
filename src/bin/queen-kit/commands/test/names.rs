//! What a file's name says: is it an input or an answer, and of which case?
//!
//! One rule serves every judge's layout. A word such as `in` or `out` marks the file: its
//! extension, or else its folder's name, or else a word of its own name. An input and an answer
//! belong together if their paths are the same but for those words.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Answer,
}

fn role_of_word(word: &[u8]) -> Option<Role> {
    match &word.to_ascii_lowercase()[..] {
        b"in" | b"input" => Some(Role::Input),
        b"out" | b"output" | b"ans" | b"answer" => Some(Role::Answer),
        _ => None,
    }
}

/// The runs of letters in a name, and what is between them.
fn words(name: &OsStr) -> impl Iterator<Item = &[u8]> {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic();
    name.as_encoded_bytes().chunk_by(move |one, other| is_letter(one) == is_letter(other))
}

/// The role that the extensions `.in`, `.out` and `.ans` give.
pub fn role_by_extension(path: &Path) -> Option<Role> {
    // macOS leaves `._NAME` beside a file, and Emacs `.#NAME`.
    let name = path.file_name()?.as_encoded_bytes();
    let is_litter = name.starts_with(b"._") || name.starts_with(b".#");
    let extension = path.extension().filter(|extension| extension.len() <= 3 && !is_litter)?;
    role_of_word(extension.as_encoded_bytes())
}

pub fn role_of_folder(folder: &Path) -> Option<Role> {
    role_of_word(folder.file_name()?.as_encoded_bytes())
}

/// Without one of those extensions, only a `.txt` file or one with no extension has a role.
pub fn role(path: &Path) -> Option<Role> {
    if let Some(role) = role_by_extension(path) {
        return Some(role);
    }
    let stem = path.file_stem().filter(|stem| !stem.as_encoded_bytes().starts_with(b"."))?;
    let is_number = stem.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    let by_word =
        || path.parent().and_then(role_of_folder).or_else(|| words(stem).find_map(role_of_word));
    match &path.extension().unwrap_or_default().as_encoded_bytes().to_ascii_lowercase()[..] {
        b"txt" => by_word(),
        // Polygon has `01` and `01.a`.
        b"" => by_word().or(is_number.then_some(Role::Input)),
        b"a" => is_number.then_some(Role::Answer),
        _ => None,
    }
}

/// A folder and a name, which the files of one case share.
pub type Key = (PathBuf, Vec<u8>);

/// Ways to make a key, strictest first. So `in/1.in` takes `in/1.out` before `out/1.out`.
pub const KEYS: [fn(&Path) -> Key; 3] = [
    |path| (path.with_file_name(""), stem(path).as_encoded_bytes().into()),
    |path| (folder_without_word(path), stem(path).as_encoded_bytes().into()),
    |path| (folder_without_word(path), stem_without_words(path)),
];

fn stem(path: &Path) -> &OsStr {
    path.file_stem().unwrap_or_default()
}

fn folder_without_word(path: &Path) -> PathBuf {
    let folder = path.with_file_name("");
    if role_of_folder(&folder).is_some() { folder.with_file_name("*") } else { folder }
}

/// In lower case, as Windows and macOS take names that differ only in case for the same.
fn stem_without_words(path: &Path) -> Vec<u8> {
    let blanked =
        words(stem(path)).map(|word| if role_of_word(word).is_some() { b"*" } else { word });
    blanked.flatten().map(u8::to_ascii_lowercase).collect()
}
