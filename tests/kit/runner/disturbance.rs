//! Cases that disturb each other are no WA or RE.

use serde_json::json;

use crate::common::*;

/// Each input is the puppet's steps, and each answer is blank.
fn with_cases(inputs: &[&str]) -> Folder {
    let folder = Folder::new();
    for (number, steps) in inputs.iter().enumerate() {
        folder.case(&number.to_string(), steps, "");
    }
    folder
}

#[test]
fn a_failure_that_does_not_come_again_alone_stops_the_run() {
    for (failure, shown) in [("print 7", "got      \"7\""), ("exit 3", "exit code 3")] {
        let folder = with_cases(&["sleep 0", &format!("once seen {failure}"), "print 8"]);
        let ran = folder.judge(&["-j2"], "obey-stdin").refuses("1.in: it failed beside other");
        ran.notes(shown).notes("-j 1").notes("chance").prints("1 passed, 0 failed, 2 not judged");
    }
}

#[test]
fn a_program_with_a_scratch_file_gets_no_wa() {
    if has(PYTHON) {
        let folder = Folder::new();
        for number in (0..12).map(|number| number.to_string()) {
            folder.case(&number, &number, &number);
        }

        folder.write("main.py", fixture("scratch-file.py"));
        let test = |jobs| folder.kit(&["test", jobs, "--time-limit=60", "--", PYTHON, "main.py"]);
        test("-j4").omits("WA ").omits("RE ");
        test("-j1").exits(0);
    }
}

#[test]
fn only_the_first_failure_beside_other_cases_is_run_again() {
    for (options, runs) in [(&["-j2"][..], 4), (&["-j1"], 3), (&["-j2", "testcases/1.in"], 1)] {
        let folder = with_cases(&["exit 1", "print 7", "print 7"]);
        let ran = folder.judge(&[options, &["--json"]].concat(), "log runs; obey-stdin").exits(1);
        assert_eq!(ran.json()["errors"], json!([]));
        assert_eq!(folder.read("runs").lines().count(), runs);
    }
}

#[test]
fn no_other_case_runs_beside_the_control() {
    // The control would hang if case 1 were still at work.
    let first = "await started; once seen exit 1; stall-if-held busy";
    let folder = with_cases(&[first, "hold busy; touch started; sleep 500"]);
    folder.judge(&["-j2", "--time-limit=20"], "obey-stdin").refuses("passed alone");
}
