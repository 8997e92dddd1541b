//! The comparison by lines, called directly.

use crate::common::random::{pick, seeded};
use crate::comparison::lines::first_difference;

#[track_caller]
fn shown(expected: impl AsRef<[u8]>, got: impl AsRef<[u8]>, exact: bool) -> (u64, String, String) {
    let found = first_difference(expected.as_ref(), got.as_ref(), exact).unwrap().unwrap();
    (found.line, found.expected, found.got)
}

#[test]
fn shows_the_first_line_that_differs() {
    let end = "the end of the output";
    for (expected, got, exact, line, shown_expected, shown_got) in [
        ("1\n2", "1 2", false, 1, r#""1""#, r#""1 2""#),
        ("ab\r\n12\n", "ab \n1\t3\n", false, 2, r#""12""#, r#""1\t3""#),
        ("1\n2\n", "1\n", false, 2, r#""2""#, end),
        ("1\n", "1\n\n\n7", false, 4, end, r#""7""#),
        ("1\n", "\u{feff}1\n", false, 1, r#""1""#, r#""\u{feff}1""#),
        ("1\n", "1", true, 1, r#""1\n""#, r#""1""#),
        ("1\n", "1\r\n", true, 1, r#""1\n""#, r#""1\r\n""#),
    ] {
        assert_eq!(shown(expected, got, exact), (line, shown_expected.into(), shown_got.into()));
    }
    assert_eq!(
        shown(b"\xef\xbb\xbf\xfe", b"\xff", false),
        (1, r#""\xfe""#.into(), r#""\xff""#.into())
    );
}

#[test]
fn cuts_a_long_line_around_the_difference() {
    let line =
        |before, middle, after| format!("{}{middle}{}", "a".repeat(before), "b".repeat(after));
    let whole = format!("{:?}", line(40, 'X', 39));
    assert_eq!(shown(line(40, 'X', 39), line(40, 'Y', 39), false).1, whole);
    for extra in [1, 500] {
        let [expected, got] = ['X', 'Y'].map(|middle| line(40 + extra, middle, 39 + extra));
        assert_eq!(shown(expected, got, false).1, format!("…{whole}…"));
    }
}

/// The rule, in its plainest form.
fn forgive(text: &str) -> Vec<String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.trim_end().split('\n').map(|line| line.trim_end().into()).collect()
}

#[test]
fn forgives_what_the_rule_says_and_no_more() {
    let mut random = seeded();
    let mut text = || -> String {
        (0..random.usize(0..6)).map(|_| pick(&mut random, b"112 \t\r\n\n") as char).collect()
    };
    for _ in 0..20_000 {
        let (one, other) = (text(), text());
        let found = first_difference(one.as_bytes(), other.as_bytes(), false).unwrap();
        assert_eq!(found.is_none(), forgive(&one) == forgive(&other), "{one:?} {other:?}");
    }
}

#[test]
fn any_bytes_are_shown_without_control_characters() {
    let mut random = seeded();
    let mut bytes = || -> Vec<u8> { (0..random.usize(0..100)).map(|_| random.u8(..)).collect() };
    for exact in [false, true].repeat(10_000) {
        let (one, other) = (bytes(), bytes());
        let found = first_difference(&one[..], &other[..], exact).unwrap();
        assert!(!exact || found.is_none() == (one == other), "{one:?} {other:?}");
        let shown = found.map(|it| it.expected + &it.got).unwrap_or_default();
        assert!(!shown.contains(char::is_control), "{one:?} {other:?}");
    }
}
