//! `queen-kit test`: running and reporting.

use crate::common::*;
use serde_json::json;

#[test]
fn judges_queen_on_testcases_by_default() {
    let folder = Folder::new();
    folder.case("right", "1 1 8 8 2 3\n", "2\n");
    let ran = folder.kit(&["test"]).exits(0).prints(" MiB  right\n\n1 passed, 0 failed\n");
    ran.notes("judges the kit's built-in solution");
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
    for (name, pause) in [("10", 0), ("2", 0), ("1", 300), ("sub/deep/1", 0)] {
        folder.case(name, format!("sleep {pause}"), "");
    }
    let report = folder.judge(&["--json", "--jobs", "3"], "obey-stdin").exits(0).json();
    assert_eq!(column(&report, "name"), json!(["1", "2", "10", "sub/deep/1"]));
}

#[test]
fn runs_cases_at_the_same_time() {
    let folder = Folder::new();
    folder.case("1", "touch one; await two", "").case("2", "touch two; await one", "");
    folder.judge(&["--jobs", "2", "--time-limit", "60"], "obey-stdin").exits(0);
}

#[test]
fn cuts_long_text() {
    let folder = Folder::new();
    folder.case("a", "x".repeat(1 << 20), "y").case("b", "x\n".repeat(1 << 20), "y");
    assert!(folder.judge(&[], "echo").exits(1).prints("…").stdout.len() < 1000);
    assert!(folder.judge(&[], "echo-to-stderr; exit 1").exits(1).prints("…").stdout.len() < 2000);
}

#[test]
fn refuses_senseless_limits() {
    let folder = Folder::new();
    for option in ["--time-limit=0", "--time-limit=nan", "--memory-limit=-1", "--jobs=0"] {
        folder.kit(&["test", option]).refuses("invalid value");
    }
    folder
        .case("a", "1", "1")
        .judge(&["--time-limit=1e300", "--memory-limit=1e300"], "echo")
        .exits(0);
}

#[test]
fn escape_sequences_stay_text() {
    let (folder, nasty) = (Folder::new(), "\x1b]0x\x07\u{9b}2J\u{202e}\x7f");
    // Windows allows no C0 control in a name.
    let name = if cfg!(windows) { &nasty[5..] } else { nasty };
    let print = format!("print {nasty}");
    folder.case(name, nasty, "1").write(&format!("testcases/{name}2.in"), "");
    for ran in [
        folder.judge(&[], "echo").prints("\\u{1b}]0x\\u{7}\\u{9b}2J"),
        folder.judge(&[], "echo-to-stderr; exit 1"),
        folder.judge(&["--json"], "echo"),
        folder.kit(&["test", &format!("--{nasty}")]),
        folder.kit(&["check", nasty]),
        folder.kit(&["check", nasty, nasty]),
        folder.kit(&["new", &format!("{name}.py")]),
        folder.kit(&["check", "--", &PUPPET, &print]),
        folder.kit(&["check", "--json", "--", &PUPPET, &print]),
        folder.kit(&["export", "plain", nasty]),
    ] {
        let is_raw = |c: char| c != '\n' && c.is_control() || c == '\u{202e}';
        assert!(!ran.stdout.contains(is_raw) && !ran.stderr.contains(is_raw), "{ran:?}");
    }
    assert_eq!(folder.judge(&["--json"], "echo").json()["cases"][0]["name"], name);
}

#[test]
fn ends_quietly_when_its_output_is_closed() {
    let folder = Folder::new();
    folder.case("a", "", "").case("b", "", "");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        folder.process(KIT).args(["test", "--", &PUPPET, "echo"]).stdout(writer).output().unwrap();
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "");
    #[cfg(unix)]
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&output.status), Some(libc::SIGPIPE));
    #[cfg(windows)]
    assert_eq!(output.status.code(), Some(2));
    folder.assert_tidy();
}

#[test]
fn names_the_exit_code_or_crash_and_keeps_the_message() {
    let folder = Folder::new();
    folder.case("a", "1", "1");
    folder.judge(&[], "echo; exit 3").exits(1).prints("RE").prints("exit code 3");
    let crash = if cfg!(windows) { "0xC0000005 (access violation)" } else { "SIGSEGV" };
    folder.judge(&["--time-limit=60"], "crash").exits(1).prints("RE").prints(crash);
    let noisy = "complain first; count-on-stderr 200000; complain last words; exit 1";
    folder.judge(&["--time-limit=60"], noisy).prints("first").prints("200000\n      last words");
    folder.judge(&["--output-limit=1", "--time-limit=60"], "count-on-stderr 500000; echo").exits(0);
    let mut command = folder.command(KIT);
    command.env("RUST_BACKTRACE", "full").args(["test", "--time-limit=60", "--", &PUPPET]);
    run(command.arg("panic the message")).prints("the message");
}

#[test]
fn shows_stderr_under_a_failure_or_a_lone_case() {
    let folder = Folder::new();
    folder.case("right", "complain noise; print 1", "1").case(
        "wrong",
        "complain clue; print 2",
        "1",
    );
    folder.judge(&[], "obey-stdin").exits(1).prints("stderr:\n      clue").omits("noise");
    folder.judge(&["testcases/right.in"], "obey-stdin").exits(0).prints("stderr:\n      noise");
}

#[test]
fn ends_with_the_failed_cases_as_paths_to_paste() {
    let folder = Folder::new();
    folder.case("0", "1", "1").case("1 a", "1", "2");
    (2..9).for_each(|number| _ = folder.case(&number.to_string(), "1", "2"));
    let stdout = folder.judge(&[], "echo").exits(1).stdout.replace('\\', "/").replace('"', "'");
    let named = "Failed: 'testcases/1 a.in'\nFailed: testcases/2.in\n";
    assert!(stdout.contains(named), "{stdout}");
    assert!(stdout.ends_with("5.in\n… and 3 more\n1 passed, 8 failed (8 WA)\n"), "{stdout}");
}

#[test]
fn runs_nothing_when_the_two_dashes_are_forgotten() {
    let folder = Folder::new();
    folder.case("a", "1 1 8 8 2 3", "2").write("mine.py", "");
    for paths in [&["testcases/a.in", "mine.py"][..], &["testcases", "python3", "mine.py"]] {
        let ran = folder.kit(&[&["test"], paths].concat()).refuses("put its command after --");
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn names_a_command_that_cannot_start_and_gives_a_hint() {
    let folder = Folder::new();
    folder.case("a", "1", "1").case("b", "1", "1").write("mine.py", "").write("mine.cpp", "");
    let interpreter = format!("try -- {PYTHON} mine.py");
    for (command, hint) in [
        ("no-such-program", if cfg!(unix) { "(os error 2)\n" } else { "not found\n" }),
        ("./testcases/a.in", "(os error "),
        ("python3 mine.py", "without quotes"),
        ("mine.py", &interpreter),
        ("./mine.cpp", "compile it"),
    ] {
        for mode in [&["test"][..], &["check"], &["check", "--batch"]] {
            let ran = folder.kit(&[mode, &["--", command]].concat());
            let ran = ran.refuses(&format!("cannot start {command}")).refuses(hint);
            assert_eq!(ran.stderr.lines().count(), 1);
        }
    }
}

#[test]
fn with_no_command_it_judges_its_own_solution_and_no_other_queen() {
    let folder = Folder::new();
    folder.case("a", "1 1 8 8 2 3", "2").fake("queen", "print stale");
    let kit = folder.path("bin").join(std::path::Path::new(KIT).file_name().unwrap());
    copy_program(KIT, &kit);
    run(folder.command(&kit).arg("test")).exits(0);
    folder.kit_with_bin(&["test"]).exits(0);
}

#[test]
fn hindi_and_thai_are_shown_as_they_are() {
    for name in ["रानी-क्\u{200d}ष", "ที่นี่"] {
        let folder = Folder::new();
        folder.kit(&["add", name, "1 1 8 8 2 3"]).exits(0).prints(name);
        let ran = folder.judge(&[], &format!("complain {name}; print ที่นี่")).exits(1);
        ran.prints(&format!("MiB  {name}\n")).prints(&format!("      {name}\n")).prints("\"ที่นี่\"");
        folder.judge(&["--json"], "echo").prints(name);
    }
    one_case().judge(&[], "complain 1\u{200d}ก\u{200f}; exit 1").prints("1\\u{200d}ก\\u{200f}");
    Folder::new().kit(&["add", "ก\u{202e}", "1 1 8 8 2 3"]).refuses("cannot name");
}

#[test]
#[cfg(windows)]
fn a_path_has_one_kind_of_separator() {
    let folder = Folder::new();
    folder.case("deep/a", "1", "2").write("testcases/deep/b.in", "");
    let ran = folder.judge(&["testcases/deep"], "echo").prints(r"Failed: testcases\deep\a.in");
    ran.refuses(r"testcases\deep\b.in");
}

#[test]
fn a_run_that_fails_shows_its_input_and_what_it_printed() {
    let folder = Folder::new();
    folder.case("a", "the input", "1");
    for (option, steps, verdict) in [
        ("-j1", "exit 1", "RE"),
        (SHORT_LIMIT, "hang", "TLE"),
        ("--memory-limit=50", "hog 60; hang", "MLE"),
        ("--output-limit=1", "flood 9999999", "OLE"),
    ] {
        let ran = folder.judge(&[option], &format!("print clue; {steps}")).exits(1).prints(verdict);
        assert!(
            ran.prints("    input:\n      the input\n    stdout:\n      clue\n").stdout.len() < 600
        );
    }
}

#[test]
fn a_difference_below_the_first_line_is_shown_with_the_start_of_both_texts() {
    let folder = Folder::new();
    let judge = |output: &str, answer: &str, options| {
        folder.case("a", output, answer).judge(options, "echo").exits(1)
    };
    judge("1\n2 5\n3\n", "1\n2 4\n3\n", &[]).omits("--tokens").prints(
        "      got      \"2 5\"\n                  ^\n    expected:\n      1\n      2 4\n      3\n    \
         got:\n      1\n      2 5\n      3\n\n",
    );
    judge(&"1\n".repeat(9), "2\n", &[]).omits("got:");
    for (output, options) in [("YES no\n", &[][..]), ("Yes\nno", &[]), ("Yes no \n", &["--exact"])]
    {
        judge(output, "Yes no\n", options).prints("so --tokens would pass it.\n");
    }
}

#[test]
fn a_program_that_writes_to_its_testcase_gets_no_verdict() {
    for file in ["input.txt", "output.txt"] {
        let folder = Folder::new();
        folder.write("input.txt", "1").write("output.txt", "2");
        let ran = folder.judge(&["input.txt"], &format!("touch {file}"));
        let ran = ran.refuses(&format!("{file} changed during the run")).notes("stdin and stdout");
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn a_program_that_writes_to_another_case_gets_exit_code_2() {
    for (first, second, changed) in
        [("touch testcases/2.out", "print", "2.out"), ("print", "touch testcases/1.out", "1.out")]
    {
        let folder = Folder::new();
        folder.case("1", first, "\n").case("2", second, "\n");
        folder.judge(&["-j1"], "obey-stdin").refuses(&format!("{changed} changed during the run"));
    }
}
