//! Compares an output with its answer, holding one line of each at a time, and shows the
//! first difference.

use std::fmt;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::path::Path;

use crate::files::{decode, with_newlines};
use crate::terminal;

#[derive(Clone, Copy)]
pub enum Rule {
    Exact,
    /// Forgives line ends, trailing blanks and trailing blank lines.
    Lines,
    /// As the ICPC's default output validator compares, with a tolerance for numbers or none.
    Tokens(Option<f64>),
}

/// Except by `Rule::Exact`, the answer may have a BOM or be UTF-16.
pub fn first_difference(
    answer: impl Read,
    output: impl Read,
    rule: Rule,
) -> io::Result<Option<Difference>> {
    match rule {
        Rule::Exact => by_lines(Text::new(answer, true), Text::new(output, true)),
        Rule::Lines => by_lines(Text::new(decode(answer), false), Text::new(output, false)),
        Rule::Tokens(tolerance) => {
            by_tokens(Text::new(decode(answer), false), Text::new(output, false), tolerance)
        }
    }
}

/// A hash that two regular files share if `Rule::Lines` finds no difference between them.
pub fn fingerprint(path: &Path) -> Option<u64> {
    let (mut text, mut hasher) = (Text::new(open(path)?, false), DefaultHasher::new());
    while text.next_line().ok()? {
        if !text.rest().is_empty() {
            (text.number, text.rest()).hash(&mut hasher);
        }
    }
    Some(hasher.finish())
}

/// Whether the file has a NUL near its start, as gcc's `a.out` has and no text has.
pub fn is_binary(path: &Path) -> bool {
    let start = open(path).map(|text| BufReader::new(text.take(4096)).bytes());
    start.is_some_and(|bytes| bytes.map_while(Result::ok).any(|byte| byte == 0))
}

/// Only a regular file, since opening a named pipe could wait for ever.
fn open(path: &Path) -> Option<impl Read> {
    path.is_file().then(|| File::open(path))?.ok().map(decode)
}

fn by_lines(
    mut answer: Text<impl Read>,
    mut output: Text<impl Read>,
) -> io::Result<Option<Difference>> {
    loop {
        let (has_answer, has_output) = (answer.next_line()?, output.next_line()?);
        if answer.rest() != output.rest() {
            let lines = [has_answer.then(|| answer.rest()), has_output.then(|| output.rest())];
            return Ok(Some(Difference::of_lines(answer.number, lines)));
        }
        if !has_answer && !has_output {
            return Ok(None);
        }
    }
}

fn by_tokens(
    mut answer: Text<impl Read>,
    mut output: Text<impl Read>,
    tolerance: Option<f64>,
) -> io::Result<Option<Difference>> {
    let number =
        |token: &[u8]| str::from_utf8(token).ok()?.parse().ok().filter(|n: &f64| n.is_finite());
    loop {
        let (expected, got) = (answer.next_token()?, output.next_token()?);
        let tokens = [&answer.buffer[expected], &output.buffer[got]];
        let is_close = || {
            let (tolerance, expected) = (tolerance?, number(tokens[0])?);
            Some((expected - number(tokens[1])?).abs() <= tolerance * expected.abs().max(1.0))
        };
        if !tokens[0].eq_ignore_ascii_case(tokens[1]) && is_close() != Some(true) {
            // The place is the output's, unless that has ended.
            let place = match tokens[1] {
                [] => (answer.number, answer.tokens),
                _ => (output.number, output.tokens),
            };
            return Ok(Some(Difference::of_tokens(place, tokens)));
        }
        if tokens[0].is_empty() {
            return Ok(None);
        }
    }
}

struct Text<R> {
    reader: BufReader<R>,
    is_exact: bool,
    /// The bytes up to a `\n`. A lone `\r` among them ends a line too.
    buffer: Vec<u8>,
    /// Where the next line starts in `buffer`.
    next: usize,
    /// The part of the current line that no token has taken.
    line: Range<usize>,
    /// The line's number, and how many tokens were taken from it.
    number: u64,
    tokens: u64,
}

impl<R: Read> Text<R> {
    fn new(source: R, is_exact: bool) -> Self {
        let reader = BufReader::new(source);
        Self { reader, is_exact, buffer: Vec::new(), next: 0, line: 0..0, number: 0, tokens: 0 }
    }

    fn rest(&self) -> &[u8] {
        &self.buffer[self.line.clone()]
    }

    /// False at the end, where the line is empty. Unless exact, a line has no trailing blanks.
    fn next_line(&mut self) -> io::Result<bool> {
        if self.next >= self.buffer.len() {
            self.buffer.clear();
            self.next = 0;
            self.reader.read_until(b'\n', &mut self.buffer)?;
        }
        let (start, rest) = (self.next, &self.buffer[self.next..]);
        let mut length = rest.len();
        self.next = self.buffer.len();
        if !self.is_exact {
            length = rest.iter().position(|byte| matches!(byte, b'\r' | b'\n')).unwrap_or(length);
            self.next = start + length + if rest[length..] == *b"\r\n" { 2 } else { 1 };
            length -=
                rest[..length].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        }
        (self.line, self.number, self.tokens) = (start..start + length, self.number + 1, 0);
        Ok(!rest.is_empty())
    }

    /// Its place in `buffer`, which is empty at the end.
    fn next_token(&mut self) -> io::Result<Range<usize>> {
        // C's `isspace` counts the vertical tab.
        let is_space = |byte: &&u8| byte.is_ascii_whitespace() || **byte == 0x0b;
        loop {
            self.line.start += self.rest().iter().take_while(is_space).count();
            if !self.line.is_empty() || !self.next_line()? {
                let start = self.line.start;
                self.line.start += self.rest().iter().take_while(|byte| !is_space(byte)).count();
                self.tokens += 1;
                return Ok(start..self.line.start);
            }
        }
    }
}

/// How much text is shown on each side of the first byte that differs.
const CONTEXT_BYTES: usize = 40;
const SHOWN_BYTES: usize = 600;
const SHOWN_LINES: usize = 8;

pub struct Difference {
    pub line: u64,
    /// The token's number in its line, where the text that is shown does not tell.
    token: Option<u64>,
    pub expected: String,
    pub got: String,
}

impl Difference {
    /// From the answer's line and the output's, each if there is one.
    pub fn of_lines(line: u64, lines: [Option<&[u8]>; 2]) -> Self {
        let [one, other] = lines.map(Option::unwrap_or_default);
        let same = one.iter().zip(other).take_while(|(x, y)| x == y).count();
        let token = (one.len().max(other.len()) > CONTEXT_BYTES).then(|| {
            let [one, other] = [one, other]
                .map(|text| text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()));
            one.zip(other).take_while(|(x, y)| x == y).count() as u64 + 1
        });
        let [expected, got] = lines.map(|text| show(text, same));
        Self { line, token, expected, got }
    }

    /// From the answer's token and the output's, each empty at the end.
    pub fn of_tokens((line, token): (u64, u64), tokens: [&[u8]; 2]) -> Self {
        let [expected, got] =
            tokens.map(|text| show(Some(text).filter(|text| !text.is_empty()), 0));
        Self { line, token: Some(token), expected, got }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, token, expected, got } = self;
        let token = token.map_or(String::new(), |token| format!(", token {token}"));
        writeln!(out, "    line {line}{token}:\n      expected {expected}\n      got      {got}")?;
        // Within a line that starts alike, a mark saves counting.
        let same = got.chars().zip(expected.chars()).take_while(|(x, y)| x == y).map(|pair| pair.0);
        match console::measure_text_width(&String::from_iter(same)) {
            0 | 1 => Ok(()),
            width => writeln!(out, "               {}^", " ".repeat(width)),
        }
    }
}

/// The bytes around the one at `middle`, escaped and in quotes. No character is cut in two.
fn show(text: Option<&[u8]>, middle: usize) -> String {
    let Some(text) = text else { return "the end of the output".into() };
    let [start, end] = [middle.saturating_sub(CONTEXT_BYTES), middle + CONTEXT_BYTES].map(|cut| {
        let rest = text.iter().skip(cut).take(if cut == 0 { 0 } else { 3 });
        text.len().min(cut + rest.take_while(|&&byte| byte & 0b1100_0000 == 0b1000_0000).count())
    });
    let mut shown = String::new();
    for chunk in text[start..end].utf8_chunks() {
        shown += &format!("{}{}", chunk.valid().escape_debug(), chunk.invalid().escape_ascii());
    }
    let [open, close] = [start > 0, end < text.len()].map(|is_cut| if is_cut { "…" } else { "" });
    format!("{open}\"{shown}\"{close}")
}

/// A few lines from the start of a text, under a heading. Nothing, if it is empty.
pub fn section(heading: &str, source: impl Read) -> String {
    let mut start = Vec::new();
    let _ = source.take(SHOWN_BYTES as u64).read_to_end(&mut start);
    let mut text = with_newlines(&String::from_utf8_lossy(&start));
    if start.len() == SHOWN_BYTES {
        text.pop(); // The last character may have been cut in two.
        text.push('…');
    }
    terminal::section(heading, &text, SHOWN_LINES, 0)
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

    #[test]
    fn a_tolerance_takes_finite_decimal_numbers() {
        let third = format!("0.{}", "3".repeat(100_000));
        for (answer, output, passes) in [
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
            let rule = Rule::Tokens(Some(1e-6));
            let found = first_difference(answer.as_bytes(), output.as_bytes(), rule).unwrap();
            assert_eq!(found.is_none(), passes, "{answer}");
        }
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
