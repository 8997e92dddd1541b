//! Which files are testcases. There are two sources of cases:
//!
//! - `patterns`: the user names the files, as in `--input 'in/{}.txt' --answer 'ref/{}.txt'`.
//! - `guess`: an input and an answer are a case if their absolute paths differ only in marker
//!   words, such as `in` and `out`. Of several such files the most alike wins. Where one case of a
//!   set has both an `expected` and an `output` file, each `output` of that set is a past run's.
//!
//! Both account for the other files in `Found`. Half of a case is an error. Source code, documents
//! and hidden files are passed over, and one note counts the rest.

mod candidate;
mod file_kind;
mod found;
pub mod guess;
mod halves;
mod listing;
mod matching;
pub mod patterns;
mod words;

pub use found::Case;
