//! The `queen` binary. The reader behind it has unit tests in `src/input`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::*;

fn queen(arguments: &[&str], input: impl Into<Vec<u8>>) -> Ran {
    run(assert_cmd::Command::new(QUEEN).args(arguments).write_stdin(input))
}

#[test]
fn answers_every_position() {
    assert!(queen(&[], ALL_INPUT.as_str()).exits(0).stdout == *ALL_ANSWERS);
    assert!(queen(&[], ALL_INPUT.replace(' ', "\n")).exits(0).stdout == *ALL_ANSWERS);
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

#[test]
fn a_fault_is_one_line_on_stderr_after_the_answers_so_far() {
    let ran = queen(&["--count"], utf16("2\n1 1 8 8 2 3\n")).exits(2);
    assert_eq!(ran.stdout, "2\n");
    assert_eq!(ran.stderr, "queen: line 2: the count is 2, but the input ends after 1\n");

    assert_eq!(queen(&["--count"], "1\n1 1 8 8 2 3\n").exits(0).stdout, "2\n");
}
