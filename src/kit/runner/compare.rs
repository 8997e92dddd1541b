//! Compares an output with its answer, holding one line of each at a time.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

use capture_the_queen::input::Newlines;

use super::difference::Difference;
use crate::files::decode;

/// How much of a file is searched for a NUL.
const SNIFFED_BYTES: u64 = 4096;
/// As in testlib, a tolerance grows by this much, so that rounding fails no error of exactly that size.
const ROUNDING: f64 = 1e-15;
/// Two decimal numbers are close if they are within this tolerance.
const CLOSE: f64 = 1e-3;

#[derive(Clone, Copy)]
pub enum Rule {
    Exact,
    /// Forgives line ends, trailing blanks and trailing blank lines.
    Lines,
    /// As the ICPC's default output validator compares, with a tolerance for numbers or none.
    Tokens(Option<f64>),
    /// The same, where numbers with a point or an exponent may differ by little. It gives no verdict.
    CloseDecimals,
}

/// Except by `Rule::Exact`, the answer may have a BOM or be UTF-16.
pub fn first_difference(
    answer: impl Read,
    output: impl Read,
    rule: Rule,
) -> io::Result<Option<Difference>> {
    match rule {
        Rule::Exact => by_lines(exact(answer), exact(output)),
        Rule::Lines => by_lines(forgiving(decode(answer)), forgiving(output)),
        Rule::Tokens(_) | Rule::CloseDecimals => {
            by_tokens(forgiving(decode(answer)), forgiving(output), rule)
        }
    }
}

/// A hash that two regular files share if `Rule::Lines` finds no difference between them.
pub fn fingerprint(path: &Path) -> Option<u64> {
    let mut text = forgiving(open(path)?);
    let mut hasher = DefaultHasher::new();
    while text.next_line().ok()? {
        if !text.rest().is_empty() {
            (text.line_number, text.rest()).hash(&mut hasher);
        }
    }
    Some(hasher.finish())
}

/// Whether the file has a NUL near its start, as gcc's `a.out` has and no text has.
pub fn is_binary(path: &Path) -> bool {
    let Some(text) = open(path) else { return false };

    let mut start = Vec::new();
    let _ = text.take(SNIFFED_BYTES).read_to_end(&mut start);
    start.contains(&0)
}

/// Only a regular file, since opening a named pipe could wait for ever.
fn open(path: &Path) -> Option<impl Read> {
    if !path.is_file() {
        return None;
    }
    File::open(path).ok().map(decode)
}

fn by_lines(
    mut answer: Text<impl Read>,
    mut output: Text<impl Read>,
) -> io::Result<Option<Difference>> {
    loop {
        let has_answer = answer.next_line()?;
        let has_output = output.next_line()?;
        if !has_answer && !has_output {
            return Ok(None);
        }

        if answer.rest() != output.rest() {
            let expected = if has_answer { Some(answer.rest()) } else { None };
            let got = if has_output { Some(output.rest()) } else { None };
            return Ok(Some(Difference::of_lines(answer.line_number, expected, got)));
        }
    }
}

fn by_tokens(
    mut answer: Text<impl Read>,
    mut output: Text<impl Read>,
    rule: Rule,
) -> io::Result<Option<Difference>> {
    loop {
        let expected = answer.next_token()?.map(|token| &answer.line[token]);
        let got = output.next_token()?.map(|token| &output.line[token]);

        // The place that is shown is the output's, unless that has ended.
        let (line, token) = match (expected, got) {
            (None, None) => return Ok(None),
            (Some(expected), Some(got)) if agree(expected, got, rule) => continue,
            (_, Some(_)) => (output.line_number, output.tokens_taken),
            (_, None) => (answer.line_number, answer.tokens_taken),
        };
        return Ok(Some(Difference::of_tokens(line, token, expected, got)));
    }
}

fn agree(expected: &[u8], got: &[u8], rule: Rule) -> bool {
    if expected.eq_ignore_ascii_case(got) {
        return true;
    }

    let tolerance = match rule {
        Rule::Tokens(Some(tolerance)) => tolerance,
        Rule::CloseDecimals if expected.iter().chain(got).any(|it| b".eE".contains(it)) => CLOSE,
        _ => return false,
    };
    let (Some(expected), Some(got)) = (finite_number(expected), finite_number(got)) else {
        return false;
    };

    // A tolerance of 0 stays 0.
    let tolerance = tolerance + ROUNDING.min(tolerance);
    (expected - got).abs() <= tolerance * expected.abs().max(1.0)
}

fn finite_number(token: &[u8]) -> Option<f64> {
    let number: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    if number.is_finite() { Some(number) } else { None }
}

/// A text that is read a line or a token at a time.
struct Text<R> {
    reader: BufReader<R>,
    /// The bytes that are dropped from the end of each line.
    trimmed: &'static [u8],
    line: Vec<u8>,
    line_number: u64,
    /// How many bytes and tokens of the line have been taken.
    bytes_taken: usize,
    tokens_taken: u64,
}

fn exact(source: impl Read) -> Text<impl Read> {
    Text::new(source, b"")
}

/// Its lines have neither line ends nor trailing blanks.
fn forgiving(source: impl Read) -> Text<impl Read> {
    Text::new(Newlines::new(source), b" \t\n")
}

impl<R: Read> Text<R> {
    fn new(source: R, trimmed: &'static [u8]) -> Self {
        let reader = BufReader::new(source);
        Self { reader, trimmed, line: Vec::new(), line_number: 0, bytes_taken: 0, tokens_taken: 0 }
    }

    /// The part of the line that no token has taken.
    fn rest(&self) -> &[u8] {
        &self.line[self.bytes_taken..]
    }

    /// False at the end, where the line is empty.
    fn next_line(&mut self) -> io::Result<bool> {
        self.line.clear();
        let length = self.reader.read_until(b'\n', &mut self.line)?;
        while self.line.last().is_some_and(|byte| self.trimmed.contains(byte)) {
            self.line.pop();
        }

        self.line_number += 1;
        self.bytes_taken = 0;
        self.tokens_taken = 0;
        Ok(length > 0)
    }

    /// Its place in `line`.
    fn next_token(&mut self) -> io::Result<Option<Range<usize>>> {
        loop {
            self.bytes_taken += self.rest().iter().take_while(|&&byte| is_space(byte)).count();
            if !self.rest().is_empty() {
                break;
            }
            if !self.next_line()? {
                return Ok(None);
            }
        }

        let start = self.bytes_taken;
        self.bytes_taken += self.rest().iter().take_while(|&&byte| !is_space(byte)).count();
        self.tokens_taken += 1;
        Ok(Some(start..self.bytes_taken))
    }
}

/// As C's `isspace`, which counts the vertical tab too.
fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn shown(
        answer: impl AsRef<[u8]>,
        output: impl AsRef<[u8]>,
        rule: Rule,
    ) -> (u64, String, String) {
        let found = first_difference(answer.as_ref(), output.as_ref(), rule).unwrap().unwrap();
        (found.line, found.expected, found.got)
    }

    #[test]
    fn shows_the_first_line_that_differs() {
        let end = "the end of the output";
        for (answer, output, rule, line, expected, got) in [
            ("1\n2", "1 2", Rule::Lines, 1, r#""1""#, r#""1 2""#),
            ("ab\r\n12\n", "ab \n1\t3\n", Rule::Lines, 2, r#""12""#, r#""1\t3""#),
            ("1\n2\n", "1\n", Rule::Lines, 2, r#""2""#, end),
            ("1\n", "1\n\n\n7", Rule::Lines, 4, end, r#""7""#),
            ("1\n", "\u{feff}1\n", Rule::Lines, 1, r#""1""#, r#""\u{feff}1""#),
            ("1\n", "1", Rule::Exact, 1, r#""1\n""#, r#""1""#),
            ("1\n", "1\r\n", Rule::Exact, 1, r#""1\n""#, r#""1\r\n""#),
            ("1\n\n2", "1", Rule::Tokens(None), 3, r#""2""#, end),
        ] {
            assert_eq!(shown(answer, output, rule), (line, expected.into(), got.into()));
        }
        let (_, expected, got) = shown(b"\xef\xbb\xbf\xfe", b"\xff", Rule::Lines);
        assert_eq!([expected, got], [r#""\xfe""#, r#""\xff""#]);
    }

    #[test]
    fn cuts_a_long_line_around_the_difference() {
        let line =
            |before, middle, after| format!("{}{middle}{}", "a".repeat(before), "b".repeat(after));
        let whole = format!("{:?}", line(40, 'X', 39));
        assert_eq!(shown(line(40, 'X', 39), line(40, 'Y', 39), Rule::Lines).1, whole);
        for extra in [1, 500] {
            let [answer, output] = ['X', 'Y'].map(|middle| line(40 + extra, middle, 39 + extra));
            assert_eq!(shown(answer, output, Rule::Lines).1, format!("…{whole}…"));
        }
    }

    #[test]
    fn forgives_what_the_rules_say_and_no_more() {
        let lines = |text: &str| -> Vec<String> {
            let text = text.replace("\r\n", "\n").replace('\r', "\n");
            text.trim_end().split('\n').map(|line| line.trim_end().into()).collect()
        };
        let mut random = fastrand::Rng::with_seed(3001);
        let mut text = || -> String {
            (0..random.usize(0..6))
                .map(|_| *random.choice(b"112 \t\r\n\n").unwrap() as char)
                .collect()
        };
        for _ in 0..20_000 {
            let (one, other) = (text(), text());
            let passes =
                |rule| first_difference(one.as_bytes(), other.as_bytes(), rule).unwrap().is_none();
            let has_same_tokens = one.split_whitespace().eq(other.split_whitespace());
            assert_eq!(passes(Rule::Exact), one == other, "{one:?} {other:?}");
            assert_eq!(passes(Rule::Lines), lines(&one) == lines(&other), "{one:?} {other:?}");
            assert_eq!(passes(Rule::Tokens(None)), has_same_tokens, "{one:?} {other:?}");
        }
    }

    fn passes(answer: &str, output: &str, tolerance: f64) -> bool {
        let rule = Rule::Tokens(Some(tolerance));
        first_difference(answer.as_bytes(), output.as_bytes(), rule).unwrap().is_none()
    }

    #[test]
    fn a_tolerance_takes_finite_decimal_numbers() {
        let third = format!("0.{}", "3".repeat(100_000));
        for (answer, output, is_right) in [
            ("0.333333333", &*third, true),
            ("1000000", "1000000.5", true),
            ("0", "-1e-7", true),
            ("Yes", "YES", true),
            ("0.333", "0.334", false),
            ("1", "0x1", false),
            ("1", "nan", false),
            ("inf", "1e400", false),
            ("1", "1 1", false),
        ] {
            assert_eq!(passes(answer, output, 1e-6), is_right, "{answer}");
        }
    }

    #[test]
    fn an_error_of_exactly_the_tolerance_passes_and_a_larger_one_does_not() {
        for n in 1..1000 {
            let [below, above] = [n, n + 1].map(|hundredths| format!("{}e-2", hundredths % 100));
            assert_eq!(passes(&below, &above, 0.01), n % 100 != 99, "{below}");
            assert!(passes(&format!("{n}"), &format!("{}e-2", 99 * n), 0.01), "{n}");
            assert!(!passes(&format!("{n}"), &format!("{}.000001e-2", 101 * n), 0.01), "{n}");
        }
        assert!(!passes("1000000000000000", "1000000000000001", 0.0));
    }

    #[test]
    fn any_bytes_are_shown_without_control_characters() {
        let mut random = fastrand::Rng::with_seed(3001);
        let mut bytes =
            || -> Vec<u8> { (0..random.usize(0..100)).map(|_| random.u8(..)).collect() };
        for rule in [Rule::Exact, Rule::Lines, Rule::Tokens(Some(0.1))].repeat(5_000) {
            let (one, other) = (bytes(), bytes());
            let found = first_difference(&one[..], &other[..], rule).unwrap();
            let shown = found.map(|shown| shown.expected + &shown.got).unwrap_or_default();
            assert!(!shown.contains(char::is_control), "{one:?} {other:?}");
        }
    }
}
