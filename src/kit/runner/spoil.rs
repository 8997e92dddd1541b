//! Makes wrong outputs from an answer, to try a checker with. They keep the answer's form, so that
//! a checker which crashes on nonsense still has to reject them.

use std::io::{self, BufReader, Cursor, Read};

const OPPOSITES: [(&str, &str); 3] = [("yes", "no"), ("true", "false"), ("possible", "impossible")];
/// Of a longer word, only the start is changed.
const MAX_WORD_BYTES: usize = 1000;

/// A change to one word of an answer. The answer itself may be large, so it is never held.
#[derive(PartialEq)]
pub struct Change {
    old: Word,
    new: String,
}

#[derive(Clone, Default, PartialEq)]
struct Word {
    /// How many bytes stand before it.
    start: u64,
    bytes: Vec<u8>,
}

impl Change {
    fn of(old: Word, distance: f64) -> Self {
        Self { new: changed(&String::from_utf8_lossy(&old.bytes), distance), old }
    }

    /// The wrong output. `open` gives the answer from its start.
    pub fn apply<R: Read>(&self, open: impl Fn() -> io::Result<R>) -> io::Result<impl Read> {
        let before = open()?.take(self.old.start);

        let mut after = open()?;
        let end_of_word = self.old.start + self.old.bytes.len() as u64;
        io::copy(&mut after.by_ref().take(end_of_word), &mut io::sink())?;

        Ok(before.chain(Cursor::new(self.new.clone())).chain(after))
    }
}

/// One for the answer's first word, and one for its last. A checker may rightly pass over one of
/// them, such as a label. The first word is often a count, so a number there is changed little.
/// There are none if the answer is blank.
pub fn changes_to(answer: impl Read) -> io::Result<Vec<Change>> {
    let Some((first, last)) = first_and_last_word(answer)? else { return Ok(Vec::new()) };

    let mut changes = vec![Change::of(first, 1.0), Change::of(last, 500.0)];
    changes.dedup();
    Ok(changes)
}

fn first_and_last_word(answer: impl Read) -> io::Result<Option<(Word, Word)>> {
    let mut first = None;
    let mut last = Word::default();
    let mut is_in_word = false;

    for (offset, byte) in (0..).zip(BufReader::new(answer).bytes()) {
        let byte = byte?;
        if byte.is_ascii_whitespace() {
            is_in_word = false;
            continue;
        }

        if !is_in_word {
            if first.is_none() && !last.bytes.is_empty() {
                first = Some(last.clone());
            }
            last.start = offset;
            last.bytes.clear();
            is_in_word = true;
        }
        if last.bytes.len() < MAX_WORD_BYTES {
            last.bytes.push(byte);
        }
    }

    if last.bytes.is_empty() {
        return Ok(None);
    }
    Ok(Some((first.unwrap_or_else(|| last.clone()), last)))
}

/// Another word of the same kind. A number changes by all of its size, and by `distance` at least.
fn changed(word: &str, distance: f64) -> String {
    if word.contains(|c: char| c.is_ascii_digit())
        && let Ok(number) = word.parse::<f64>()
    {
        let other = if number.abs() >= distance { 0.0 } else { 2.0 * distance };
        return other.to_string();
    }

    if let Some(opposite) = opposite_of(word) {
        return in_the_case_of(word, opposite);
    }

    let mut rest = word.chars();
    let other = match rest.next() {
        Some('x' | 'X') => "y",
        _ => "x",
    };
    in_the_case_of(word, other) + rest.as_str()
}

fn opposite_of(word: &str) -> Option<&'static str> {
    let mut pairs = OPPOSITES.into_iter().flat_map(|(one, other)| [(one, other), (other, one)]);
    pairs.find(|(own, _)| word.eq_ignore_ascii_case(own)).map(|(_, opposite)| opposite)
}

/// The lower-case `word` as `YES`, `Yes` or `yes`, whichever `model` is like.
fn in_the_case_of(model: &str, word: &str) -> String {
    if !model.starts_with(char::is_uppercase) {
        return word.into();
    }
    if !model.contains(char::is_lowercase) {
        return word.to_uppercase();
    }
    word[..1].to_uppercase() + &word[1..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrong_outputs(answer: &str) -> Vec<String> {
        let changes = changes_to(answer.as_bytes()).unwrap();
        let outputs = changes.iter().map(|change| change.apply(|| Ok(answer.as_bytes())).unwrap());
        outputs.map(|output| io::read_to_string(output).unwrap()).collect()
    }

    #[test]
    fn only_the_start_of_a_long_word_is_held() {
        let word = "a".repeat(3 * MAX_WORD_BYTES);
        assert_eq!(changes_to(word.as_bytes()).unwrap()[0].old.bytes.len(), MAX_WORD_BYTES);
        assert_eq!(wrong_outputs(&word), [word.replacen('a', "x", 1)]);
    }

    #[test]
    fn a_wrong_output_has_the_answers_form_and_is_beyond_any_tolerance() {
        for (answer, outputs) in [
            ("2\n", &["0\n", "1000\n"][..]),
            ("1e-9", &["2", "1000"]),
            ("-1000000000000000000", &["0"]),
            (" \n", &[]),
            ("3\n4 5 6\n", &["0\n4 5 6\n", "3\n4 5 1000\n"]),
            ("YES\r\nNo\r\n", &["NO\r\nNo\r\n", "YES\r\nYes\r\n"]),
            ("Case 1: nan", &["Xase 1: nan", "Case 1: xan"]),
            ("xyz 皇后", &["yyz 皇后", "xyz x后"]),
        ] {
            assert_eq!(wrong_outputs(answer), outputs);
        }
    }
}
