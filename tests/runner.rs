//! `queen-kit test`: finding cases, comparing and reporting.

mod common;

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;

use common::*;
use serde_json::{Value, json};

fn column(report: &Value, field: &str) -> Value {
    report["cases"].as_array().unwrap().iter().map(|case| case[field].clone()).collect()
}

#[test]
fn judges_queen_on_testcases_by_default() {
    let folder = Folder::new();
    folder.case("right", "1 1 8 8 2 3\n", "2\n");
    folder.kit(&["test"]).exits(0).prints(" MiB  right\n\n1 passed, 0 failed\n");
    folder.case("wrong", "5 3 3 4 5 2\n", "2\n");
    folder.kit(&["test"]).exits(1).prints("1 passed, 1 failed (1 WA)").prints(
        "wrong\n    input:\n      5 3 3 4 5 2\n    line 1:\n      expected \"2\"\n      got      \"1\"\n",
    );
    let report = folder.kit(&["test", "--json"]).exits(1).json();
    assert_eq!(column(&report, "verdict"), json!(["AC", "WA"]));
    assert_eq!((&report["passed"], &report["failed"]), (&json!(1), &json!(1)));
    assert!(report["cases"][0]["time_ms"].is_u64());
    assert!(report["cases"][0]["memory_kib"].as_u64().unwrap() > 0);
}

#[test]
fn reports_in_natural_order_whatever_ends_first() {
    let folder = Folder::new();
    folder.case("10", "0", "").case("2", "0", "").case("1", "0.3", "").case("sub/deep/1", "0", "");
    let report = folder.judge(&["--json", "--jobs", "3"], "sleep $(cat)").exits(0).json();
    assert_eq!(column(&report, "name"), json!(["1", "2", "10", "sub/deep/1"]));
}

#[test]
fn runs_cases_at_the_same_time() {
    let folder = Folder::new();
    folder.case("1", "one two", "").case("2", "two one", "");
    let meet = "read me you; touch $me; until [ -e $you ]; do sleep 0.01; done";
    folder.judge(&["--jobs", "2", "--time-limit", "60"], meet).exits(0);
}

#[test]
fn finds_answers_and_ignores_stray_files() {
    let folder = Folder::new();
    folder
        .write("d/a.in", "1")
        .write("d/a.ans", "1")
        .write("d/b.1.IN", "2")
        .write("d/b.1.OUT", "2");
    folder.write("d/notes.txt", "").write("d/._a.in", "").write("d/a.out", "1\r\n");
    symlink("nowhere", folder.path("d/stray")).unwrap();
    let names = |paths: &[&str]| column(&folder.judge(paths, "cat").exits(0).json(), "name");
    assert_eq!(names(&["--json", "d"]), json!(["a", "b.1"]));
    assert_eq!(names(&["--json", "d/a.in"]), json!(["a"]));
    assert_eq!(names(&["--json", "d/a.in", "d"]), json!(["d/a", "d/b.1"]));
}

#[test]
fn forgives_only_line_ends_trailing_blanks_and_encoding() {
    let folder = Folder::new();
    for answer in
        [b"1\r\n2\r\n\r\n".into(), b"1 \n2".into(), "\u{feff}1\n2\n".into(), utf16("1\n2\n")]
    {
        folder.case("a", "1\n2\n", answer as Vec<u8>);
        folder.judge(&[], "cat").exits(0);
        folder.judge(&["--exact"], "cat").exits(1);
    }
    for answer in ["1 2\n", " 1\n2\n", "1\n\n2\n", "1\n", "1\n2\n3\n", "01\n2\n", ""] {
        folder.case("a", "1\n2\n", answer).judge(&[], "cat").exits(1).prints("WA");
    }
    folder.case("a", "1\n2\n", "1\n2\n").judge(&["--exact"], "cat").exits(0);
}

#[test]
fn cuts_long_text() {
    let folder = Folder::new();
    folder.case("a", "x".repeat(1 << 20), "y").case("b", "x\n".repeat(1 << 20), "y");
    assert!(folder.judge(&[], "cat").exits(1).prints("…").stdout.len() < 1000);
    assert!(folder.judge(&[], "cat >&2; exit 1").exits(1).prints("…").stdout.len() < 2000);
}

#[test]
fn names_the_exit_code_or_signal_and_keeps_the_message() {
    let folder = Folder::new();
    folder.case("a", "1", "1");
    folder.judge(&[], "cat; exit 3").exits(1).prints("RE").prints("exit code 3");
    folder.judge(&[], "ulimit -c 0; kill -SEGV $$").exits(1).prints("SIGSEGV");
    let noisy = "echo first >&2; seq 200000 >&2; echo last words >/dev/stderr; exit 1";
    folder.judge(&[], noisy).prints("first").prints("200000\n      last words");
    folder.judge(&["--output-limit", "1"], "head -c 5000000 /dev/zero >&2; cat").exits(0);

    folder.compile("rustc", "2024", r#"fn main() { panic!("the message") }"#);
    folder.judge(&[], "RUST_BACKTRACE=full ./main").prints("the message");
}

#[test]
fn names_what_it_could_not_judge() {
    let folder = Folder::new();
    folder.kit(&["test"]).refuses("testcases: No such file");
    folder.write("testcases/notes.txt", "").kit(&["test"]).refuses("testcases: no testcases");
    folder.kit(&["test", "testcases/notes.txt"]).refuses("neither a folder nor an .in file");

    folder.case("good", "1", "1").case("both", "1", "1").write("testcases/both.ans", "2");
    folder.write("testcases/lonely.in", "").write("testcases/orphan.out", "");
    symlink("self.in", folder.path("testcases/self.in")).unwrap();
    symlink(".", folder.path("testcases/circle")).unwrap();
    folder
        .judge(&[], "cat")
        .refuses("lonely.in: no .out or .ans")
        .refuses("orphan.out: an answer with no .in")
        .refuses("both.out: two answers that differ")
        .refuses("self.in: not a readable")
        .refuses("testcases/circle")
        .prints("1 passed, 0 failed, 5 not judged");
    let report = folder.judge(&["--json"], "false").exits(2).json();
    assert_eq!(report["errors"].as_array().unwrap().len(), 5);
}

#[test]
fn names_a_command_that_cannot_start() {
    let folder = Folder::new();
    folder.case("a", "1", "1").case("b", "1", "1");
    run(folder.command("sh").args(["-c", "echo cat >text; chmod +x text"])).exits(0);
    for command in ["no-such-program", "./testcases/a.in", "./text", "cat | cat"] {
        let ran = folder.kit(&["test", "--", command]).refuses(&format!("cannot start {command}"));
        assert_eq!(ran.stderr.lines().count(), 1);
    }
}

#[test]
fn an_unreadable_case_is_not_passed() {
    let folder = Folder::new();
    folder.case("open", "1", "1").case("secret", "1", "1");
    // Root reads anything, so it runs a copy as nobody.
    run(folder.command("cp").args([KIT, "kit"])).exits(0);
    fs::create_dir(folder.path("testcases/shut")).unwrap();
    let modes = [("", 0o755), ("tmp", 0o777), ("testcases/secret.in", 0), ("testcases/shut", 0)];
    for (name, mode) in modes {
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    let mut command = folder.process(folder.path("kit"));
    if unsafe { libc::geteuid() } == 0 {
        command.uid(65534);
    }
    run(assert_cmd::Command::from_std(command).args(["test", "--", "/bin/cat"]))
        .refuses("cannot read testcases/secret.in: Permission denied")
        .refuses("cannot read testcases/shut: Permission denied")
        .prints("1 passed, 0 failed, 2 not judged");
    fs::remove_dir(folder.path("testcases/shut")).unwrap();
}

#[test]
fn refuses_senseless_limits() {
    let folder = Folder::new();
    for option in ["--time-limit=0", "--time-limit=nan", "--memory-limit=-1", "--jobs=0"] {
        folder.kit(&["test", option]).refuses("invalid value");
    }
    folder
        .case("a", "1", "1")
        .judge(&["--time-limit=1e300", "--memory-limit=1e300"], "cat")
        .exits(0);
}

#[test]
fn escape_sequences_stay_text() {
    let (folder, nasty) = (Folder::new(), "\x1b]0;x\x07\u{9b}2J\u{202e}\x7f");
    folder.case(nasty, nasty, "1").write(&format!("testcases/{nasty}2.in"), "");
    for ran in [
        folder.judge(&[], "cat").prints("\\u{1b}]0;x\\u{7}\\u{9b}2J"),
        folder.judge(&[], "cat >&2; exit 1"),
        folder.judge(&["--json"], "cat"),
        folder.kit(&["test", &format!("--{nasty}")]),
        folder.kit(&["check", nasty]),
        folder.kit(&["check", "--", "echo", nasty]),
        folder.kit(&["check", "--json", "--", "echo", nasty]),
        folder.kit(&["export", "plain", nasty]),
    ] {
        let is_raw = |c: char| c != '\n' && c.is_control() || c == '\u{202e}';
        assert!(!ran.stdout.contains(is_raw) && !ran.stderr.contains(is_raw), "{ran:?}");
    }
    assert_eq!(folder.judge(&["--json"], "cat").json()["cases"][0]["name"], nasty);
}

#[test]
fn a_terminal_gets_colour_and_a_progress_bar() {
    let folder = Folder::new();
    folder.case("a", "", "");
    let start = |no_color: &str, pause: &str| {
        let mut command = folder.process(KIT);
        command.args(["test", "--time-limit=99", "--", "sleep", pause]).env("NO_COLOR", no_color);
        Terminal::start(command)
    };
    assert!(start("", "0").read_until("passed").contains("\x1b[32mAC"));
    assert!(!start("1", "0").read_until("passed").contains("\x1b[32m"));
    start("", "90").read_until("0/1");
}

#[test]
fn ends_quietly_when_its_output_is_closed() {
    let folder = Folder::new();
    folder.case("a", "", "").case("b", "", "");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = folder.process(KIT).args(["test", "--", "true"]).stdout(writer).output().unwrap();
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "");
    folder.assert_tidy();
}
