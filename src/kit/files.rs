//! Reading files and folders, and the text in them.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use capture_the_queen::input::Newlines;
use encoding_rs_io::DecodeReaderBytesBuilder;
use itertools::Itertools;
use walkdir::WalkDir;

use crate::terminal::{escape, escape_path};

const MAX_SOURCE_BYTES: u64 = 1 << 20;

/// A file as UTF-8, without a byte-order mark.
pub fn decode(file: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file)
}

/// The text with `\n` for each line end.
pub fn with_newlines(text: &str) -> String {
    io::read_to_string(Newlines::new(text.as_bytes())).expect("only ASCII bytes have changed")
}

/// The names and keywords in a piece of code, and those in its comments and strings.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|character| !is_in_word(character))
}

pub fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub fn has_word(code: &str, word: &str) -> bool {
    words(code).contains(&word)
}

/// A whole source file, with `\n` line ends.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| decode(file).take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", escape_path(path)))?;
    ensure!(bytes.len() as u64 <= MAX_SOURCE_BYTES, "{} is larger than 1 MiB", escape_path(path));

    Ok(with_newlines(&String::from_utf8_lossy(&bytes)))
}

/// Writes a file that must not exist yet.
pub fn create_file(path: &Path, text: &str) -> Result<()> {
    File::create_new(path)
        .and_then(|mut file| file.write_all(text.as_bytes()))
        .with_context(|| format!("cannot write {}", escape_path(path)))
}

/// Whether its own name starts with a dot.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// In any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| is_among(own, extensions))
}

pub fn is_among(word: &OsStr, list: &[&str]) -> bool {
    list.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// What is directly in a folder, whose path may be empty. Nothing, if it cannot be read.
pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let listing = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let folder = folder.to_owned();
    listing.map(move |entry| folder.join(entry.file_name()))
}

/// Every file, to any depth and through links, without the files and folders that are not `wanted`.
/// What cannot be listed adds a message to `errors`.
pub fn files_below(
    folder: &Path,
    mut wanted: impl FnMut(&Path) -> bool,
    errors: &mut Vec<String>,
) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).follow_links(true).into_iter();

    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || wanted(entry.path())) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) => match error.path() {
                // A link to nowhere is a file like any other, until something tries to read it.
                Some(link) if link.is_symlink() && !link.exists() => files.push(link.into()),
                _ => errors.push(describe(&error, folder)),
            },
        }
    }
    files
}

fn describe(error: &walkdir::Error, folder: &Path) -> String {
    let path = escape_path(error.path().unwrap_or(folder));
    match error.io_error() {
        Some(cause) => format!("cannot read {path}: {cause}"),
        None => escape(&error.to_string()),
    }
}

/// It may differ between builds of the kit.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// The same, as a name for a file in the cache.
pub fn hash_as_name(value: impl Hash) -> String {
    format!("{:016x}", hash(value))
}
