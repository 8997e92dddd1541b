use itertools::Itertools;

use super::*;

/// What `answer_all` writes, and how it ends.
fn answer(text: impl AsRef<[u8]>, counted: bool) -> (String, Result<(), Error>) {
    let mut answers = Vec::new();
    let result = answer_all(text.as_ref(), &mut answers, Options { counted, typed: false });
    (String::from_utf8(answers).unwrap(), result)
}

#[track_caller]
fn answers_to(text: impl AsRef<[u8]>, counted: bool) -> String {
    let (answers, result) = answer(text, counted);
    result.unwrap();
    answers
}

/// The answers before the fault, whose message is one line that has these words.
#[track_caller]
fn answers_before(words: &str, text: &str, counted: bool) -> String {
    let (answers, result) = answer(text, counted);
    let message = format!("{}\n", result.unwrap_err());
    assert!(message.contains(words) && message.lines().count() == 1, "{message}");
    answers
}

fn positions_in(bytes: &[u8], counted: bool) -> Result<Vec<Position>, Error> {
    let mut positions = Vec::new();
    read(bytes, Options { counted, typed: false }, |position| {
        positions.push(position);
        Ok(())
    })?;
    Ok(positions)
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn pick<T: Copy>(random: &mut fastrand::Rng, choices: &[T]) -> T {
    *random.choice(choices).unwrap()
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
        assert_eq!(answers_to(text, false), "2\n1\n", "{text:?}");
        let text = text.trim_start_matches('\u{feff}');
        assert_eq!(answers_to(utf16(text), false), "2\n1\n", "{text:?}");
        assert_eq!(answers_to(format!("2\n{text}"), true), "2\n1\n");
    }
    assert_eq!(answers_to("0\n", true), "");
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
        assert_eq!(answers_before(message, text, false), answers, "{text:?}");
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
        assert_eq!(answers_before(message, text, true), answers);
    }
}

#[test]
fn holds_back_no_more_than_ten_thousand_answers() {
    let spread = |count| "1 1\n8 8\n2 3\n".repeat(count) + "1 1\n";
    assert_eq!(answers_before("too few", &spread(10_000), false), "");
    assert_eq!(answers_before("too few", &spread(10_001), false), "2\n".repeat(10_001));
}

#[test]
fn a_line_may_have_16_mib() {
    let line = |bytes: usize| format!("5 3 3 4 5 2\r\n{}1 1 8 8 2 3\r\n", " ".repeat(bytes - 11));
    assert_eq!(answers_to(line(16 << 20), false), "1\n2\n");
    answers_before("line 2: the line is longer than 16 MiB", &line((16 << 20) + 1), false);
}

#[test]
fn any_spelling_reads_back() {
    let random = &mut fastrand::Rng::with_seed(3001);
    let all = Position::all().collect_vec();
    for _ in 0..2000 {
        let positions = (0..random.usize(1..4)).map(|_| pick(random, &all)).collect_vec();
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
            assert_eq!(positions_in(&bytes, counted).expect(&text), positions, "{text:?}");
        }
    }
}

#[test]
fn any_bytes_give_positions_or_one_clean_line() {
    let random = &mut fastrand::Rng::with_seed(3001);
    for counted in [false, true].repeat(1000) {
        let length = random.usize(0..40);
        let byte = |_| match random.usize(0..10) {
            0 => random.u8(..),
            _ => pick(random, b"12348  \n\n\r,=abc\xff\xfe"),
        };
        let bytes = (0..length).map(byte).collect_vec();
        match positions_in(&bytes, counted) {
            Ok(positions) => assert!(counted || !positions.is_empty(), "{bytes:?}"),
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{bytes:?}"),
        }
    }
}
