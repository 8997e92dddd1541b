//! `queen-kit test --checker`

use crate::common::*;

#[test]
fn a_checker_decides_and_its_message_is_shown() {
    let folder = Folder::new();
    // The answer file is only a hint: the checker would reject it as an output.
    let checker = folder.case("a", "5", "2").fake("checker", "check-sum");
    let judge = |steps| folder.judge(&["--checker", &checker], steps);
    assert_eq!(judge("print 1 4").exits(0).prints("the sum is 5").stderr, "");
    judge("print 2 3").exits(0);
    judge("print 2 2").exits(1).prints("WA").prints("checker:\n      the sum is 4");
    judge("print 5").exits(1).prints("WA");
    judge("print 2").exits(1).prints("WA");
    judge("exit 1").exits(1).prints("RE").omits("checker");
    let report = folder.judge(&["--checker", &checker, "--json"], "print 2 2").json();
    assert_eq!(report["cases"][0]["message"], "the sum is 4");
}

#[test]
fn a_checker_that_fails_gives_no_verdict() {
    let folder = one_case();
    for (steps, message) in [
        ("complain bad answer file; exit 3", "bad answer file"),
        ("crash", "the checker failed"),
        ("peek; complain Traceback (most recent call last):; exit 1", "Traceback"),
        ("hang", "time limit of 10 s"),
        ("complain usage: checker ANSWER; exit 2", "usage"),
        ("complain-of-id; exit 1", "without looking at the output"),
        ("exit 1", "without looking at the output"),
    ] {
        let checker = folder.fake("checker", steps);
        assert_eq!(folder.judge(&["--checker", &checker], "echo").refuses(message).stdout, "");
    }
    folder.judge(&["--checker", "./absent"], "echo").refuses("the checker: cannot start ./absent");
    folder.judge(&["--checker", "a 'b"], "echo").refuses("--checker: missing closing quote");
    folder.judge(&["--checker", " "], "echo").refuses("needs a program");
}

#[test]
fn a_checker_may_be_a_command_and_a_broken_script_is_no_verdict() {
    if has(PYTHON) {
        let folder = one_case();
        let judge = |script: &str, steps| {
            folder.judge(&["--checker", &format!("{PYTHON} \"{script}\"")], steps)
        };
        folder
            .write("my check.py", "import sys\nsys.exit(open(sys.argv[2]).read().strip() != '1')");
        judge("my check.py", "echo").exits(0);
        judge("my check.py", "print 2").exits(1).prints("WA");
        folder.write("tabs.py", "if True:\n\tpass\n        pass\n");
        judge("tabs.py", "echo").refuses("TabError");
        judge("absent.py", "echo").refuses("absent.py");
    }
}

#[test]
fn a_rejection_stays_wa_whatever_it_quotes_and_however_long() {
    let folder = one_case();
    let checker = folder.fake("checker", "complain got; quote-output; exit 1");
    for output in ["line 1: syntax error", "Traceback (most recent call last):", "goroutine 1"] {
        folder.judge(&["--checker", &checker], &format!("print {output}")).exits(1).prints(output);
    }
    let ran = folder.judge(&["--checker", &checker, "--json"], "flood 2000000").exits(1);
    assert!(ran.prints("WA").stdout.len() < 3000);
}

#[test]
#[cfg(unix)]
fn a_silent_checker_that_reads_the_output_is_believed() {
    use std::fs::{self, File, FileTimes};
    use std::time::UNIX_EPOCH;

    let folder = one_case();
    let probe = folder.write("probe", "1").path("probe");
    File::open(&probe).unwrap().set_times(FileTimes::new().set_accessed(UNIX_EPOCH)).unwrap();
    folder.read("probe");
    if or_skip(fs::metadata(probe).unwrap().accessed().unwrap() > UNIX_EPOCH, "access times") {
        let checker = folder.fake("checker", "peek; exit 1");
        folder.judge(&["--checker", &checker], "echo").exits(1).prints("WA");
    }
}

#[test]
fn a_failed_assertion_is_a_rejection_and_any_other_error_is_not() {
    let folder = one_case();
    let python = "import sys\ngot = open(sys.argv[2]).read().strip()\n";
    folder.write("assert.py", format!("{python}assert got == '1', 'not one'"));
    folder.write("int.py", format!("{python}assert int(got) == 1"));
    folder.write("chain.py", format!("{python}try: assert got == '1'\nexcept Exception: typo"));
    folder.write(
        "assert.js",
        "require('assert').equal(+require('fs').readFileSync(process.argv[3]), 1)",
    );
    for (tool, script, code) in [
        (PYTHON, "assert.py", 1),
        (PYTHON, "int.py", 2),
        (PYTHON, "chain.py", 2),
        ("node", "assert.js", 1),
    ] {
        if has(tool) {
            let ran =
                folder.judge(&["--checker", &format!("{tool} {script}")], "print x").exits(code);
            assert!(!ran.stderr.contains("answer file too"), "{ran:?}");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_script_that_breaks_after_reading_gets_a_warning() {
    let folder = one_case();
    folder.write("check.sh", "got=$(cat \"$2\")\ntset \"$got\" = 1 || exit 1");
    let ran = folder.judge(&["--checker", "sh check.sh"], "echo").exits(1).prints("WA");
    ran.notes("the checker rejects the answer file too");
}

#[test]
fn a_command_is_split_whatever_its_first_word_ends_in() {
    let folder = one_case();
    copy_program(&PUPPET, &folder.path("check.exe"));
    folder.judge(&["--checker", "./check.exe peek"], "echo").exits(0);
}

#[test]
fn the_control_stops_once_it_has_warned() {
    let folder = Folder::new();
    (0..9).for_each(|number| _ = folder.case(&number.to_string(), "5", "2"));
    let checker = folder.fake("checker", "log runs; check-sum");
    let ran = folder.judge(&["--checker", &checker], "print 1 1").exits(1).prints("9 WA");
    assert_eq!(ran.stderr.matches("rejects the answer file too").count(), 1);
    assert!(folder.read("runs").lines().count() <= 9 + 2);
}

#[test]
fn a_checker_that_accepts_without_looking_gets_a_warning() {
    let folder = one_case();
    let checker = folder.fake("checker", "exit 0");
    let ran = folder.judge(&["--checker", &checker], "print 7").exits(0);
    assert!(ran.stderr.contains("accepts even an output that does not exist"));
}
