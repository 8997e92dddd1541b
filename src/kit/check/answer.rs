//! What a solution gave for one position.

use std::fmt;

use serde::Serialize;

use crate::terminal::excerpt;

const MAX_CHARACTERS: usize = 200;

#[derive(PartialEq, Serialize)]
#[serde(untagged)]
pub enum Answer {
    Number(i64),
    /// Any other value that a method returned, as its language writes it: `None`, `'1'`.
    Value(String),
    /// Anything else that a whole program printed.
    Output(String),
}

impl Answer {
    pub fn new(text: &str, is_output: bool) -> Self {
        let start = || text.chars().take(MAX_CHARACTERS).collect();
        match text.parse::<i64>() {
            Ok(number) if number.to_string() == text => Self::Number(number),
            _ if is_output => Self::Output(start()),
            _ => Self::Value(start()),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Value(text) => write!(out, "{}", excerpt(text)),
            Self::Output(text) => write!(out, "\"{}\"", excerpt(text)),
        }
    }
}
