//! `queen-kit explain`. The samples in the docs pin its board and its pictures.

use crate::common::random::{any_position, seeded};
use crate::common::*;
use capture_the_queen::search::shortest_capture;

fn explain(arguments: &str, stdin: impl Into<Vec<u8>>) -> Ran {
    run(assert_cmd::Command::new(KIT)
        .arg("explain")
        .args(arguments.split_whitespace())
        .write_stdin(stdin))
}

#[test]
fn takes_any_form_as_arguments_or_on_stdin() {
    let expected = explain("1 1 8 8 2 3", "").exits(0).stdout;
    assert_eq!(explain("Input: a = 1, b = 1, c = 8, d = 8, e = 2, f = 3", "").stdout, expected);
    assert_eq!(explain("(1,1) (8,8) (2,3)", "").stdout, expected);
    assert_eq!(explain("", utf16("1\r\n1\r\n8\r\n8\r\n2\r\n3\r\n")).stdout, expected);
}

#[test]
fn refuses_anything_but_one_position() {
    explain("1 1 8 8 2", "").refuses("too few");
    explain("-1 1 8 8 2 3", "").refuses("off the board");
    explain("", "").refuses("empty");
    explain("", "1 1 8 8 2 3\n5 3 3 4 5 2\n").refuses("expected one position");
}

#[test]
fn says_where_the_other_piece_stands() {
    for (position, words) in [
        ("1 1 3 1 8 1", "The bishop blocks the rook's column to the queen."),
        ("3 3 1 1 8 8", "The rook blocks the bishop's diagonal to the queen."),
        ("2 2 6 6 7 7", "clear diagonal to the queen.\nThe rook is behind the bishop."),
        ("1 8 8 1 4 5", "The rook is beyond the queen."),
        ("4 6 1 1 5 5", "The rook is on the queen's other diagonal."),
        ("5 5 4 4 2 6", "The rook is on the bishop's other diagonal."),
        ("1 1 3 8 1 8", "The bishop is on the queen's column."),
        ("1 1 1 5 8 1", "The bishop is on the rook's row."),
        (
            "1 1 3 3 1 8",
            "clear row to the queen.\nThe bishop shares no diagonal with the queen.\nAnswer",
        ),
    ] {
        explain(position, "").exits(0).prints(words);
    }
}

/// `solution.rs` proves each of the search's sequences legal.
#[test]
fn shows_the_searchs_sequence() {
    let mut random = seeded();
    for _ in 0..100 {
        let position = any_position(&mut random);
        let text = explain(&position.to_string(), "").exits(0).stdout;
        let (moves, lines) = (shortest_capture(position), Vec::from_iter(text.lines()));
        let listed = Vec::from_iter(text.split_once("Answer: ").unwrap().1.lines().skip(1));
        assert_eq!(listed.len(), moves.len(), "{text}");
        for (step, line) in moves.iter().zip(listed) {
            let start = format!("{:?} on {}", step.piece, step.from).to_lowercase();
            let end = format!("{}.", step.to);
            assert!(line.contains(&start) && line.ends_with(&end), "{text}");
            let mark = lines[step.to.row as usize].as_bytes()[2 + 3 * step.to.column as usize];
            assert_eq!(mark, if step.to == position.queen() { b'Q' } else { b'1' }, "{text}");
        }
    }
}
