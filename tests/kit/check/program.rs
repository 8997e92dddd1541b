//! `queen-kit check [--batch] -- COMMAND`

use serde_json::{Value, json};

use crate::common::*;

fn check(options: &[&str], steps: &str) -> Ran {
    Folder::new().kit(&[&["check"], options, &["--", &PUPPET, steps]].concat())
}

fn batch(steps: &str) -> Value {
    check(&["--batch", "--json"], steps).exits(1).json()
}

#[test]
fn batch_accepts_a_right_program() {
    let ran = check(&["--batch"], "solve untidy; print").exits(0);
    assert_eq!(ran.stdout, "AC  right on all 249,984 positions\n");
}

#[test]
fn batch_counts_wrong_answers_by_situation() {
    check(&["--batch"], "on all: say 2; solve")
        .exits(1)
        .prints("wrong on 79,856 of 249,984")
        .prints("26,096  26,096  the bishop captures on a diagonal")
        .prints("other situations");
    for (position, row) in [
        (
            "1 1 3 5 2 3",
            "1     512  neither piece is lined up, and the queen is right between them",
        ),
        ("3 3 1 1 8 8", "1     784  the bishop is on the queen's diagonal, but the rook blocks it"),
        ("5 3 3 4 5 2", "1   7,840  both pieces capture"),
    ] {
        check(&["--batch"], &format!("on {position}: say 7; solve")).prints(row);
    }
}

#[test]
fn batch_needs_one_answer_for_each_position() {
    let ran = check(&["--batch"], "on 8 8 8 7 7 8: skip; solve");
    ran.exits(1).prints("too few answers: 249,983").prints("got no answer");
    check(&["--batch"], "solve; print 1").exits(1).prints("too many answers: 249,985");
    check(&["--batch"], "exit 0").exits(1).prints("too few answers: 0");
    check(&["--batch"], "solve; exit 3").exits(1).prints("exit code 3, after a line for every");
    check(&["--batch", "--output-limit=1"], "flood 9999999999").exits(1).prints("OLE");
}

#[test]
fn batch_blames_no_position_for_what_none_does_alone() {
    for (steps, verdict, cause) in [
        ("on 99999: exit 1; solve", "RE", "no position does that alone"),
        ("on 99999: skip; solve", "WA", "too few answers"),
        ("print Enter positions:; solve", "WA", "too many answers"),
        ("solve; print Done", "WA", "too many answers"),
        ("on 99999: say 7; solve", "WA", "keeps state"),
    ] {
        let report = batch(steps);
        assert_eq!(
            (&report["verdict"], &report["counterexample"]),
            (&json!(verdict), &Value::Null)
        );
        assert!(report["cause"].as_str().unwrap().contains(cause), "{report}");
    }
}

#[test]
fn one_at_a_time_tries_the_testcases_first_and_stops() {
    let on = |fault: &str| check(&["--json"], &format!("on {fault}; solve")).exits(1).json();
    let named = on("8 8 1 2 8 1: say 2");
    assert_eq!(
        named["counterexample"],
        json!({"position": [8, 8, 1, 2, 8, 1], "expected": 1, "got": 2})
    );
    assert!(
        named["checked"].as_u64().unwrap() <= files_in(format!("{ROOT}/testcases")).len() as u64
    );
    let simple = on("2 2 1 2 1 1: exit 1");
    assert_eq!((&simple["verdict"], &simple["failed"]), (&json!("RE"), &json!(1)));
    assert_eq!(simple["counterexample"]["position"], json!([2, 2, 1, 2, 1, 1]));
    assert_eq!(on("all: twice")["verdict"], "WA");
}

#[test]
fn a_program_that_fails_before_it_reads_has_no_counterexample() {
    for mode in ["--batch", "-j2"] {
        let report = check(&[mode, "--json"], "complain no such module; exit 1").exits(1).json();
        assert_eq!((&report["verdict"], &report["counterexample"]), (&json!("RE"), &Value::Null));
        let reads_first = check(&[mode], "on all: complain oops, exit 1; solve");
        reads_first.exits(1).prints("[Q]").prints("    oops\n");
    }
}

#[test]
fn count_puts_the_number_of_positions_first() {
    check(&["--batch", "--count"], "solve counted").exits(0);
    check(&["--batch"], "solve counted").exits(1);
    let ran = check(&["--count"], "on 1 1 8 8 2 3: say 1; solve counted").exits(1);
    ran.prints("at 1 1 8 8 2 3: expected 2, got 1").prints("check --count --at 1 1 8 8 2 3 -- ");
}

#[test]
fn at_runs_a_program_on_one_position() {
    let at = ["--at", "1", "1", "8", "8", "2", "3"];
    check(&at, "complain clue; solve").exits(0).prints("AC").prints("clue");
    check(&at, "print 1").exits(1).prints("expected 2, got 1");
}

#[test]
fn the_printed_add_line_works() {
    let report = check(&[], "print 0").exits(1).stdout;
    let line = report.split_once("To keep it: queen-kit ").unwrap().1;
    let folder = Folder::new();
    folder.kit(&line.split_whitespace().collect::<Vec<_>>()).exits(0);
    folder.kit(&["test"]).exits(0);
}

#[test]
#[cfg(unix)]
fn stdin_is_a_regular_file_in_every_mode() {
    if has("gcc") {
        let folder = Folder::new();
        run(folder.write("a.c", fixture("reads-by-size.c")).command("gcc").arg("a.c")).exits(0);
        folder.kit(&["check", "--at", "1 1 8 8 2 3", "--", "./a.out"]).exits(0);
        folder.kit(&["check", "--batch", "--", "./a.out"]).exits(0);
        // One at a time, it gets as far as the position that is made to fail.
        let script = "./a.out; ! grep -q '8 8 1 2 8 1' /dev/stdin";
        folder.kit(&["check", "--", "sh", "-c", script]).prints("RE  at 8 8 1 2 8 1");
    }
}

#[test]
fn ids_and_addresses_in_a_crash_blame_no_position() {
    for steps in ["panic no input.txt", "complain-of-id; exit 1", "exit 1"] {
        for mode in ["--batch", "-j2", "--at=1 1 8 8 2 3"] {
            let report = check(&[mode, "--json"], steps).exits(1).json();
            assert_eq!(report["counterexample"], Value::Null, "{steps} {mode}");
        }
    }
}

#[test]
fn a_hang_under_batch_runs_into_the_time_limit_twice() {
    let folder = Folder::new();
    // The runs that narrow it down have a short limit, and do not get as far as the log.
    let steps = "on 4 6 1 1 5 5: sleep 1500, log slow, hang; solve";
    let ran = folder.kit(&["check", "--batch", "--time-limit=5", "--", &PUPPET, steps]);
    ran.exits(1).prints("TLE at 4 6 1 1 5 5");
    assert_eq!(folder.read("slow").lines().count(), 2);
}
