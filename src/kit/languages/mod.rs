//! The languages of `check FILE` and `new`. Each is a folder here, with its row, its build steps,
//! its starter and its driver, and has a line in `ALL`.
//!
//! A language's driver runs in an empty subfolder of the build folder, so that the user's code
//! meets none of the kit's files. It speaks to the kit through three files in `..`:
//!
//! - It reads `positions`: seven bytes each, `a` to `f` and then 1 if it must flush after that one.
//! - Once the user's code has loaded, it creates `answers` and adds a line for each position.
//!   So prints cannot pass for answers.
//! - It may add lines to `messages`. Each starts with one of the tags in `message.rs`.

mod c;
mod c_family;
pub mod compile_error;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod kotlin;
pub mod language;
pub mod message;
mod python;
mod rust;
pub mod stderr;
mod typescript;

use std::path::Path;

use itertools::Itertools;

use crate::terminal::escape_path;
use language::Language;

const ALL: &[&Language] = &[
    &rust::RUST,
    &python::PYTHON,
    &c::C,
    &cpp::CPP,
    &java::JAVA,
    &javascript::JAVASCRIPT,
    &go::GO,
    &typescript::TYPESCRIPT,
    &csharp::CSHARP,
    &kotlin::KOTLIN,
];

/// The language that a file's extension names.
pub fn of(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?;
    let is_meant = |known: &&str| extension.eq_ignore_ascii_case(known);
    ALL.iter().copied().find(|language| language.extensions.iter().any(is_meant))
}

/// `.rs, .py, …`
pub fn extensions() -> String {
    ALL.iter().map(|language| format!(".{}", language.extensions[0])).join(", ")
}

/// The message for a file that has no language.
pub fn unknown(path: &Path) -> String {
    format!("{}: the extension is none of {}", escape_path(path), extensions())
}

/// Whether `export` takes it.
pub fn is_rust(language: &Language) -> bool {
    language.extensions == rust::RUST.extensions
}
