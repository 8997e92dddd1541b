//! `queen-kit check [--batch] -- COMMAND`

mod common;

use common::*;
use serde_json::json;

/// Checks a script in which `$0` is `queen`.
fn check(options: &[&str], script: &str) -> Ran {
    Folder::new().kit(&[&["check"], options, &["--", "sh", "-c", script, QUEEN]].concat())
}

#[test]
fn batch_accepts_a_right_program() {
    let ran = check(&["--batch"], r#""$0" | sed 's/$/ \r/'; echo"#).exits(0);
    assert_eq!(ran.stdout, "AC  right on all 249,984 positions\n");
}

#[test]
fn batch_counts_wrong_answers_by_situation() {
    check(&["--batch"], "sed 's/.*/2/'")
        .exits(1)
        .prints("wrong on 79,856 of 249,984")
        .prints("7,840    7,840  both pieces capture")
        .prints("other situations");
    check(&["--batch"], "sed 's/.*/1/'")
        .prints("512      512  neither piece is lined up, and the queen is right between them")
        .prints("784      784  the bishop is on the queen's diagonal, but the rook blocks it");
}

#[test]
fn batch_needs_one_answer_for_each_position() {
    let ran = check(&["--batch"], r#""$0" | sed '$d'"#);
    ran.exits(1).prints("too few answers: 249,983").prints("got no answer");
    check(&["--batch"], r#""$0"; echo 1"#).exits(1).prints("too many answers: 249,985");
    check(&["--batch"], "true").exits(1).prints("too few answers: 0");
    check(&["--batch"], r#""$0"; exit 3"#).exits(1).prints("exit code 3, after a line for every");
    check(&["--batch", "--output-limit=1"], "yes 2").exits(1).prints("OLE");
}

#[test]
fn batch_finds_the_position_behind_a_crash_or_hang_in_spite_of_buffering() {
    for (fault, verdict) in [("exit 1", "RE"), ("sleep 600", "TLE")] {
        let script =
            format!(r#"cat >input; if grep -q '4 6 1 1 5 5' input; then {fault}; fi; "$0" <input"#);
        let report = check(&["--batch", "--json", "--time-limit=1"], &script).exits(1).json();
        assert_eq!(report["verdict"], verdict);
        assert_eq!(
            report["counterexample"],
            json!({"position": [4, 6, 1, 1, 5, 5], "expected": 1, "got": null})
        );
    }
    let too_much = r#"cat >input; [ $(wc -l <input) -lt 99999 ] && "$0" <input"#;
    check(&["--batch"], too_much).exits(1).prints("no position does that alone");
}

#[test]
fn one_at_a_time_tries_the_testcases_first_and_stops() {
    let on = |position: &str, action: &str| {
        let script = format!(
            r#"read p; if [ "$p" = '{position}' ]; then {action}; else echo $p | "$0"; fi"#
        );
        check(&["--json"], &script).exits(1).json()
    };
    let testcases = files_in(format!("{ROOT}/testcases")).len() as u64 / 2;
    let report = on("8 8 1 2 8 1", "echo 2");
    assert_eq!(
        report["counterexample"],
        json!({"position": [8, 8, 1, 2, 8, 1], "expected": 1, "got": 2})
    );
    assert!(report["checked"].as_u64().unwrap() <= testcases);
    let report = on("2 2 1 2 1 1", "exit 1");
    assert_eq!((&report["verdict"], &report["failed"]), (&json!("RE"), &json!(1)));
    assert!(report["checked"].as_u64().unwrap() > testcases);
    assert_eq!(on("1 1 8 8 2 3", "echo 2; echo 2")["verdict"], "WA");
}

#[test]
fn one_at_a_time_shows_the_time_left() {
    let folder = Folder::new();
    let mut command = folder.process(KIT);
    command.args(["check", "--", QUEEN]);
    assert!(Terminal::start(command).read_until(" left").contains("/249,984"));
}

#[test]
fn the_printed_add_line_works() {
    let report = check(&[], "echo 0").exits(1).stdout;
    let line = report.split_once("To keep it: queen-kit ").unwrap().1;
    let folder = Folder::new();
    folder.kit(&line.split_whitespace().collect::<Vec<_>>()).exits(0);
    folder.kit(&["test"]).exits(0);
}

#[test]
fn names_a_command_that_cannot_start() {
    for mode in ["--batch", "--json"] {
        Folder::new().kit(&["check", mode, "--", "./absent"]).refuses("cannot start ./absent");
    }
}
