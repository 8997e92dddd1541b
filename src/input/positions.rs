//! Makes positions from lines of numbers, and holds them to the count that the input starts with.

use super::line::{Line, off_the_board, quote};
use crate::position::{Position, is_coordinate};

pub(super) struct PositionBuilder {
    /// The position so far. It has `filled` numbers, from lines of `per_line` each.
    numbers: [i32; 6],
    filled: usize,
    per_line: usize,
    /// How many positions are finished.
    made: u64,
    count: Count,
}

/// What is known of a count of positions at the start of the input.
#[derive(Clone, Copy, PartialEq)]
enum Count {
    Absent,
    /// None was asked for, but the first line has a lone number.
    Suspected,
    Awaited,
    Given(u64),
}

impl PositionBuilder {
    pub fn new(is_counted: bool) -> Self {
        let count = if is_counted { Count::Awaited } else { Count::Absent };
        Self { numbers: [0; 6], filled: 0, per_line: 0, made: 0, count }
    }

    #[inline]
    pub fn awaits_count(&self) -> bool {
        self.count == Count::Awaited
    }

    pub fn starts_with_lone_number(&self) -> bool {
        self.count == Count::Suspected
    }

    pub fn take_count(&mut self, word: &str) -> Result<(), String> {
        let Ok(count) = word.parse() else {
            return Err(format!("expected a count of positions, found {}", quote(word)));
        };
        self.count = Count::Given(count);
        Ok(())
    }

    /// Returns the position that this line finishes, if it finishes one.
    #[inline]
    pub fn add(&mut self, line: &Line) -> Result<Option<Position>, String> {
        if line.count == 0 {
            return Ok(None);
        }

        let is_first_line = self.made == 0 && self.filled == 0;
        if is_first_line && line.count == 1 && self.count == Count::Absent {
            self.count = Count::Suspected;
        }

        self.check_length(line.count)?;
        self.per_line = line.count;
        for &number in &line.numbers[..line.count] {
            if !is_coordinate(number) {
                return Err(off_the_board(number));
            }
            self.numbers[self.filled] = number;
            self.filled += 1;
        }

        if self.filled < 6 {
            return Ok(None);
        }
        self.finish_position().map(Some)
    }

    /// The lines of one position all have one number, or two, or it is one line of six.
    #[inline]
    fn check_length(&self, count: usize) -> Result<(), String> {
        let Self { filled, per_line, .. } = *self;
        if filled > 0 && count != per_line {
            return Err(format!(
                "the position above has only {filled} of its 6 numbers, {per_line} a line, \
                 and this line has {count}"
            ));
        }

        if !matches!(count, 1 | 2 | 6) {
            let fault = if count < 6 { "few" } else { "many" };
            return Err(format!(
                "too {fault} numbers: found {count}, and a position is 6 on a line, \
                 2 a line or 1 a line"
            ));
        }
        Ok(())
    }

    #[inline]
    fn finish_position(&mut self) -> Result<Position, String> {
        let position = Position::new(self.numbers)?;
        if self.count == Count::Given(self.made) {
            return Err(format!("the count is {}, but more follow", self.made));
        }

        self.made += 1;
        self.filled = 0;
        Ok(position)
    }

    /// `awaits_number` says whether the input ends with a label.
    pub fn end_input(&self, awaits_number: bool) -> Result<(), String> {
        let Self { filled, made, .. } = *self;
        if filled > 0 || awaits_number {
            return Err(format!("too few numbers: the input ends after {filled} of 6"));
        }

        match self.count {
            Count::Given(count) if count == made => Ok(()),
            Count::Given(count) => {
                Err(format!("the count is {count}, but the input ends after {made}"))
            }
            _ if made > 0 => Ok(()),
            _ => Err("the input is empty: expected a position, such as 1 1 8 8 2 3".into()),
        }
    }
}
