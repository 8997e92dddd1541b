//! `queen-kit test --checker`

use crate::common::*;

#[test]
fn a_checker_decides_and_its_message_is_shown() {
    let folder = Folder::new();
    // The answer file is only a hint: the checker would reject it as an output.
    let checker = folder.case("a", "5", "2").fake("checker", "check-sum");
    let judge = |steps| folder.judge(&["--checker", &checker, "--trust-checker"], steps);
    assert_eq!(judge("print 1 4").exits(0).prints("the sum is 5").stderr, "");
    judge("print 2 3").exits(0);
    judge("print 2 2").exits(1).prints("WA").prints("checker:\n      the sum is 4");
    judge("print 5").exits(1).prints("WA");
    judge("print 2").exits(1).prints("WA");
    judge("exit 1").exits(1).prints("RE").omits("checker");
    let report =
        folder.judge(&["--checker", &checker, "--trust-checker", "--json"], "print 2 2").json();
    assert_eq!(report["cases"][0]["message"], "the sum is 4");
    let ran = folder.judge(&["--checker", &checker], "print 2 2");
    ran.refuses("does not accept the answer file").notes("--trust-checker").omits("WA");
}

#[test]
fn a_checker_that_fails_gives_no_verdict() {
    let folder = one_case();
    for (steps, message) in [
        ("complain bad answer file; exit 3", "bad answer file"),
        ("crash", "the checker failed"),
        ("complain usage: checker ANSWER; exit 2", "usage"),
        ("exit 1", "does not accept the answer file"),
        ("print WA", "accepts an empty output"),
        ("complain partially correct (0)", "partially correct"),
        ("complain partially correct (1); exit 1", "partially correct"),
    ] {
        let checker = folder.fake("checker", steps);
        assert_eq!(folder.judge(&["--checker", &checker], "echo").refuses(message).stdout, "");
    }
    let trusted = ["--checker", &folder.fake("checker", "hang"), "--trust-checker"];
    folder.judge(&trusted, "echo").refuses("time limit of 10 s");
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
        folder.write("int.py", "import sys\nsys.exit(int(open(sys.argv[2]).read()) != 1)");
        judge("int.py", "print banana").exits(1).prints("WA").prints("ValueError");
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
        folder
            .judge(&["--checker", &checker, "--trust-checker"], &format!("print {output}"))
            .exits(1)
            .prints(output);
    }
    let ran = folder
        .judge(&["--checker", &checker, "--trust-checker", "--json"], "flood 2000000")
        .exits(1);
    assert!(ran.prints("WA").stdout.len() < 3000);
}

#[test]
fn a_command_is_split_whatever_its_first_word_ends_in() {
    let folder = one_case();
    copy_program(&PUPPET, &folder.path("check.exe"));
    folder.judge(&["--checker", "./check.exe echo", "--trust-checker"], "echo").exits(0);
}

#[test]
#[cfg(unix)]
fn a_script_with_a_misspelt_command_gives_no_verdict() {
    let folder = one_case();
    folder.write("check.sh", "got=$(cat \"$2\")\ntset \"$got\" = 1 || exit 1");
    folder.judge(&["--checker", "sh check.sh"], "echo").refuses("tset").omits("WA");
}

#[test]
fn the_empty_output_is_tried_once_on_a_case_whose_answer_is_not_blank() {
    let folder = Folder::new();
    let checker = folder.case("blank", "0", " \n").fake("checker", "log runs");
    folder.judge(&["--checker", &checker], "echo").exits(0);
    folder.case("one", "1", "1").case("two", "2", "1");
    let ran = folder.judge(&["--checker", &checker], "echo");
    ran.refuses("one.in: the checker accepts an empty output").notes("--trust-checker").omits("AC");
    folder.judge(&["--checker", &checker, "--trust-checker"], "echo").exits(0);

    let folder = Folder::new();
    (0..9).for_each(|number| _ = folder.case(&number.to_string(), "5", "1"));
    let checker = folder.fake("checker", "log runs; check-sum");
    folder.judge(&["--checker", &checker], "echo").exits(0);
    assert_eq!(folder.read("runs").lines().count(), 9 + 2);
}

#[test]
fn a_checker_that_only_prints_its_verdict_is_refused() {
    if has(PYTHON) {
        let folder = Folder::new();
        let checker = ["--checker", &format!("{PYTHON} check.py")];
        let counted = "import sys\nn, *all = map(int, open(sys.argv[2]).read().split())\n\
                       print('OK' if sum(all[i] for i in range(n)) == 9 else 'Wrong answer')";
        let yes_or_no = "import sys\nprint({'YES': 'OK', 'NO': 'Wrong answer'}[open(sys.argv[2]).read().strip()])";
        for (script, answer) in
            [(&*fixture("only-prints.py"), "2"), (counted, "2\n4 5"), (yes_or_no, "YES")]
        {
            folder.write("check.py", script).case("a", answer, answer);
            let ran = folder.judge(&checker, "echo").refuses("word changed");
            assert_eq!(ran.notes("Wrong answer").notes("--trust-checker").stdout, "");
            folder.judge(&[&checker[..], &["--trust-checker"]].concat(), "echo").exits(0);
        }
    }
}

#[test]
fn a_checker_with_a_tolerance_or_several_right_outputs_needs_no_flag() {
    if has(PYTHON) {
        let close = "abs(float(got[0]) - float(want[0])) <= 1e-2 * max(1, abs(float(want[0])))";
        for (is_right, answer) in [
            (close, "1e-9"),
            (close, "1000000000000000000"),
            ("abs(int(got[0]) - int(want[0])) <= 5", "2"),
            ("int(got[0]) >= int(want[0])", "7"),
            ("got[-1] == want[-1]", "Case 1: 5"),
            ("got[0] == want[0]", "2\n4 5"),
            ("sorted(got) == sorted(want)", "0 2"),
            ("got[0].upper() == want[0].upper()", "Yes"),
        ] {
            let script = format!(
                "import sys\ngot, want = (open(it).read().split() for it in sys.argv[2:])\n\
                 sys.exit(not ({is_right}))"
            );
            let folder = Folder::new();
            folder.write("check.py", script).case("a", answer, answer);
            folder.judge(&["--checker", &format!("{PYTHON} check.py")], "echo").exits(0);
        }
    }
}

#[test]
fn the_last_line_counts_the_cases_that_a_stop_left_unjudged() {
    let folder = Folder::new();
    // The answer of case 2 is wrong, so the checker rejects it and stops the run.
    for number in 1..=6 {
        folder.case(&number.to_string(), if number == 2 { "5" } else { "1" }, "1");
    }
    let ran = folder.judge(&["--checker", &folder.fake("checker", "check-sum")], "print 1");
    ran.refuses("does not accept the answer file").prints("\n1 passed, 0 failed, 5 not judged\n");
}
