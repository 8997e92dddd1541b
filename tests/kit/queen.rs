//! `queen`, and the reader behind it.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::random::{any_position, pick, seeded};
use crate::common::*;
use capture_the_queen::input::{self, Options};
use capture_the_queen::position::Position;
use itertools::Itertools;

fn queen(arguments: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    run(assert_cmd::Command::new(QUEEN).args(arguments).write_stdin(input))
}

#[test]
fn answers_every_position() {
    assert!(queen(&[], ALL_INPUT.as_str()).exits(0).stdout == *ALL_ANSWERS);
    assert!(queen(&[], ALL_INPUT.replace(' ', "\n")).exits(0).stdout == *ALL_ANSWERS);
}

#[test]
fn reads_each_accepted_form() {
    for text in [
        "1 1 8 8 2 3\n5 3 3 4 5 2\n",
        "1 1\n8 8\n2 3\n5 3\n3 4\n5 2",
        "1\n1\n8\n8\n2\n3\n5\n3\n3\n4\n5\n2\n",
        "1\t1\t8\t8\t2\t3\r\n\r\n5;3;3;4;5;2\r\n,,,,,\r\n",
        "1 1 8 8 2 3\r5\u{a0}3 3 4 5 2\r",
        "\u{feff}[1,1,8,8,2,3]\n(5,3) (3,4) (5,2)",
        "Input: a = 1, b = 1, c = 8, d = 8, e = 2, f = 3\nINPUT:A=5,B=3,C=3,D=4,E=5,F=2",
        "输入：a = 1, b = 1, c = 8, d = 8, e = 2, f = 3\n5 3\n3 4\n5 2",
        "a =\n1\nb =\n1\nc =\n8\nd =\n8\ne =\n2\nf =\n3\n5 3 3 4 5 2",
    ] {
        assert_eq!(queen(&[], text).exits(0).stdout, "2\n1\n", "{text:?}");
        let text = text.trim_start_matches('\u{feff}');
        assert_eq!(queen(&[], utf16(text)).exits(0).stdout, "2\n1\n", "{text:?}");
        assert_eq!(queen(&["--count"], format!("2\n{text}")).exits(0).stdout, "2\n1\n");
    }
    assert_eq!(queen(&["--count"], "0\n").exits(0).stdout, "");
}

#[test]
fn names_the_line_and_the_cause() {
    for (text, answers, message) in [
        (
            "1 1 8 8 2 3\r\n\r\nOutput: 2",
            "2\n",
            "line 3: expected a whole number, found \"Output:\"",
        ),
        ("1 1 8 8 2 3.0", "", "line 1: expected a whole number, found \"3.0\""),
        ("1 1 8 Input: 8 2 3", "", "found \"Input:\""),
        ("Input:Input:1 1 8 8 2 3", "", "expected a whole number"),
        ("1 1 8 8 2 \x1b[2J", "", "found \"\\u{1b}\""),
        ("abcdefghijklmnopqrstuvwxyz", "", "found \"abcdefghijklmnopqrstuvwx\"…"),
        ("1 1\n8 9\n2 3", "", "line 2: 9 is off the board"),
        ("1 1 8 8 2 -1", "", "-1 is off the board"),
        ("1 1 8 8 2 99999999999", "", "\"99999999999\" is off the board"),
        ("1 1 2 3 2 3", "", "line 1: the bishop and the queen are on the same square, (2, 3)"),
        ("a=1 c=8 b=1 d=8 e=2 f=3", "", "line 1: labels out of order: expected b, found c"),
        ("a=1 b 1", "", "expected \"=\" after the label b"),
        ("a=1\nb\n", "", "line 2: expected \"=\" after the label b"),
        ("a=1\nb=1 c", "", "line 2: expected \"=\" after the label c"),
        ("a=a=1", "", "found \"a\""),
        ("1 1 8 8 2 3 a=", "2\n", "too few numbers"),
        ("1 1 8 8 2\n5 3 3 4 5 2\n", "", "line 1: too few numbers: found 5"),
        ("1 1 8 8 2 3 4", "", "line 1: too many numbers: found 7"),
        ("1 1\n8 8\n\n\n", "", "line 2: too few numbers: the input ends after 4 of 6"),
        ("1 1\n8 8\n5 3 3 4 5 2", "", "line 3: the position above has only 4 of its 6 numbers"),
        ("1 1\n8 8\n5 3\n3 4\n5 2\n", "", "line 5: too few numbers"),
        ("", "", "line 1: the input is empty"),
        ("\n \n", "", "the input is empty"),
    ] {
        let ran = queen(&[], text).refuses(message);
        assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), (answers, 1), "{text:?}");
    }
}

#[test]
fn a_count_line_is_never_taken_for_a_coordinate() {
    for text in ["1\n1 1 8 8 2 3", "1\n1 1\n8 8\n2 3", "1\n1\n1\n8\n8\n2\n3", "100\n1 1 8 8 2 3"] {
        assert_eq!(queen(&[], text).refuses("pass --count").stdout, "", "{text:?}");
    }
    for text in ["1 1 8 8 2", "1 1 8 8 2 3\n1\n", "1\n1\n8\n8\n2\n3\n1 1 8 8 2 3\nx"] {
        assert!(!queen(&[], text).exits(2).stderr.contains("--count"), "{text:?}");
    }
}

#[test]
fn a_count_must_match() {
    for (text, answers, message) in [
        ("2\n1 1 8 8 2 3\n", "2\n", "line 2: the count is 2, but the input ends after 1\n"),
        ("1\n1 1 8 8 2 3\n5 3 3 4 5 2", "2\n", "line 3: the count is 1, but more follow\n"),
        ("-1\n", "", "expected a count of positions"),
        ("1\n1\n1\n", "", "the input ends after 2 of 6\n"),
        ("", "", "the input is empty"),
    ] {
        assert_eq!(queen(&["--count"], text).refuses(message).stdout, answers);
    }
}

#[test]
fn holds_back_no_more_than_ten_thousand_answers() {
    let spread = |count| "1 1\n8 8\n2 3\n".repeat(count) + "1 1\n";
    assert_eq!(queen(&[], spread(10_000)).exits(2).stdout, "");
    assert_eq!(queen(&[], spread(10_001)).exits(2).stdout, "2\n".repeat(10_001));
}

#[test]
fn a_line_may_have_16_mib() {
    let line = |bytes: usize| format!("5 3 3 4 5 2\r\n{}1 1 8 8 2 3\r\n", " ".repeat(bytes - 11));
    assert_eq!(queen(&[], line(16 << 20)).exits(0).stdout, "1\n2\n");
    queen(&[], line((16 << 20) + 1)).refuses("line 2: the line is longer than 16 MiB");
}

#[test]
fn answers_through_a_pipe_and_ends_quietly_when_it_closes() {
    let mut command = std::process::Command::new(QUEEN);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    stdin.write_all(b"1 1 8 8 2 3\n").unwrap();
    let reader = std::thread::spawn(|| BufReader::new(stdout).lines().next());
    wait_until(|| reader.is_finished());
    assert_eq!(reader.join().unwrap().unwrap().unwrap(), "2");
    while stdin.write_all(b"1 1 8 8 2 3\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

fn read(bytes: &[u8], counted: bool) -> Result<Vec<Position>, input::Error> {
    let (mut positions, mut options) = (Vec::new(), Options::default());
    options.counted = counted;
    input::read(bytes, options, |position| {
        positions.push(position);
        Ok(())
    })?;
    Ok(positions)
}

#[test]
fn any_spelling_reads_back() {
    let random = &mut seeded();
    for _ in 0..2000 {
        let positions = (0..random.usize(1..4)).map(|_| any_position(random)).collect_vec();
        let width = pick(random, &[1, 2, 6]);
        let separator = pick(random, &[" ", "\t", ",", ", ", ";", ") ("]);
        let (open, close) =
            pick(random, &[("", ""), ("[", "]"), ("(", ")"), ("{", "},"), (" ", " ")]);
        let label = pick(random, &["", "x=", "x = ", "X= "]);
        let heading = pick(random, &["", "Input: ", "input:"]);
        let line_end = pick(random, &["\n", "\r\n", "\r", "\n\n"]);
        let (counted, ends_line) = (random.bool(), random.bool());

        let spelled = positions.iter().map(|position| {
            let words = "abcdef".chars().zip(position.numbers()).map(|(letter, number)| {
                let letter = letter.to_string();
                let label = label.replace('x', &letter).replace('X', &letter.to_uppercase());
                format!("{label}{number}")
            });
            let lines = words.chunks(width);
            let mut lines =
                lines.into_iter().map(|mut line| format!("{open}{}{close}", line.join(separator)));
            format!("{heading}{}", lines.join(line_end))
        });
        let count = counted.then(|| positions.len().to_string());
        let text =
            count.into_iter().chain(spelled).chain(ends_line.then(String::new)).join(line_end);
        for bytes in [text.clone().into(), format!("\u{feff}{text}").into(), utf16(&text)] {
            assert_eq!(read(&bytes, counted).expect(&text), positions, "{text:?}");
        }
    }
}

#[test]
fn any_bytes_give_positions_or_one_clean_line() {
    let random = &mut seeded();
    for counted in [false, true].repeat(1000) {
        let length = random.usize(0..40);
        let byte = |_| match random.usize(0..10) {
            0 => random.u8(..),
            _ => pick(random, b"12348  \n\n\r,=abc\xff\xfe"),
        };
        let bytes = (0..length).map(byte).collect_vec();
        match read(&bytes, counted) {
            Ok(positions) => assert!(counted || !positions.is_empty(), "{bytes:?}"),
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{bytes:?}"),
        }
    }
}
