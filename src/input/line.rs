//! Reads the numbers on a line, word by word, past labels such as `a =` and LeetCode's heading.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::{fmt, mem};

const LABELS: [&str; 6] = ["a", "b", "c", "d", "e", "f"];
/// What LeetCode puts before an example, in English and in Chinese.
const HEADINGS: [&str; 2] = ["input:", "输入："];
/// How much of a word a message shows.
const QUOTED_CHARACTERS: usize = 24;

#[derive(Default)]
pub(super) struct Line {
    /// Its first numbers. A line with more than six is refused, so the rest are only counted.
    pub numbers: [i32; 6],
    pub count: usize,
}

#[derive(Default)]
pub(super) struct LineReader {
    line: Line,
    /// How many numbers of the position stand on the lines above. It tells which label is due.
    numbers_above: usize,
    label: Label,
}

/// How much of an `a =` stands before the next number.
#[derive(Clone, Copy, Default, PartialEq)]
enum Label {
    #[default]
    None,
    Letter,
    Whole,
}

impl LineReader {
    #[inline]
    pub fn take_word(&mut self, word: &str) -> Result<(), String> {
        if self.label == Label::Letter {
            return self.take_equals_sign(word);
        }

        match word.parse::<i32>() {
            Ok(number) => {
                self.take_number(number);
                Ok(())
            }
            Err(error) if matches!(error.kind(), PosOverflow | NegOverflow) => {
                Err(off_the_board(quote(word)))
            }
            Err(_) => self.take_label_or_heading(word),
        }
    }

    #[inline]
    pub fn end_line(&mut self) -> Result<Line, String> {
        if self.label == Label::Letter {
            return Err(self.lacks_equals_sign());
        }

        self.numbers_above = self.numbers_so_far() % 6;
        Ok(mem::take(&mut self.line))
    }

    /// Whether a label has been read, and its number has not.
    pub fn awaits_number(&self) -> bool {
        self.label != Label::None
    }

    #[inline]
    fn take_number(&mut self, number: i32) {
        if let Some(slot) = self.line.numbers.get_mut(self.line.count) {
            *slot = number;
        }
        self.line.count += 1;
        self.label = Label::None;
    }

    fn take_equals_sign(&mut self, word: &str) -> Result<(), String> {
        if word != "=" {
            return Err(self.lacks_equals_sign());
        }
        self.label = Label::Whole;
        Ok(())
    }

    fn take_label_or_heading(&mut self, word: &str) -> Result<(), String> {
        let is_label = LABELS.iter().any(|label| word.eq_ignore_ascii_case(label));
        if is_label && self.label == Label::None {
            return self.take_label(word);
        }

        // One heading may start a position, with or without a space after it.
        if self.numbers_so_far() == 0
            && let Some(rest) = after_heading(word)
            && after_heading(rest).is_none()
        {
            return if rest.is_empty() { Ok(()) } else { self.take_word(rest) };
        }

        Err(format!("expected a whole number, found {}", quote(word)))
    }

    fn take_label(&mut self, word: &str) -> Result<(), String> {
        let expected = self.due_label();
        if !word.eq_ignore_ascii_case(expected) {
            return Err(format!("labels out of order: expected {expected}, found {word}"));
        }
        self.label = Label::Letter;
        Ok(())
    }

    fn numbers_so_far(&self) -> usize {
        self.numbers_above + self.line.count
    }

    fn due_label(&self) -> &'static str {
        LABELS[self.numbers_so_far() % 6]
    }

    fn lacks_equals_sign(&self) -> String {
        format!("expected \"=\" after the label {}", self.due_label())
    }
}

fn after_heading(word: &str) -> Option<&str> {
    for heading in HEADINGS {
        if let Some((start, rest)) = word.split_at_checked(heading.len())
            && start.eq_ignore_ascii_case(heading)
        {
            return Some(rest);
        }
    }
    None
}

pub(super) fn off_the_board(number: impl fmt::Display) -> String {
    format!("{number} is off the board: rows and columns run from 1 to 8")
}

/// The start of a word, safe to print.
pub(super) fn quote(word: &str) -> String {
    match word.char_indices().nth(QUOTED_CHARACTERS) {
        Some((cut, _)) => format!("{:?}…", &word[..cut]),
        None => format!("{word:?}"),
    }
}
