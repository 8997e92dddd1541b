//! `check FILE` divides the positions among `--jobs` processes.

use serde_json::json;

use crate::common::*;

const STALL: &str = "__import__('time').sleep(999)";
/// One of the first positions of a check, and one of the last.
const EARLY: &str = "(a, b, c, d, e, f) == (4, 6, 1, 1, 5, 5)";
const LATE: &str = "(a, b, c, d, e, f) == (8, 8, 7, 6, 8, 5)";

#[test]
fn the_report_is_the_same_for_any_number_of_jobs() {
    if !has(PYTHON) {
        return;
    }
    // The late crash comes first on the clock.
    let slow_crash = "__import__('time').sleep(0.5); 1 / 0";
    for (statement, blame) in [
        ("if a + f == 15: return 2".to_owned(), "WA  at "),
        (format!("if {EARLY}: 1 / 0"), "RE  at 4 6 1 1 5 5"),
        (format!("if a + f == 15: return 2\n        if {LATE}: 1 / 0"), "RE  at 8 8 7 6 8 5"),
        (format!("if {EARLY}: {slow_crash}\n        if {LATE}: [][0]"), "RE  at 4 6 1 1 5 5"),
        (format!("if {LATE}: {STALL}"), "TLE at 8 8 7 6 8 5"),
    ] {
        let folder = Folder::new();
        folder.write("a.py", solution_that("py", &statement));
        let [one, two, seven] =
            ["-j1", "-j2", "-j7"].map(|jobs| folder.kit(&["check", "a.py", jobs]).exits(1).stdout);

        assert!(one.contains(blame), "{one}");
        assert_eq!([&two, &seven], [&one; 2]);
    }
}

#[test]
fn a_crash_stops_the_later_stretches() {
    if has(PYTHON) {
        let source = solution_that("py", &format!("if {EARLY}: 1 / 0\n        if {LATE}: {STALL}"));
        let options = ["-j2", "--time-limit=9999", "--total-time=9999"];
        check("py", &source, &options).exits(1).prints("RE  at 4 6 1 1 5 5");
    }
}

#[test]
fn kept_state_is_caught_in_many_processes() {
    if has(PYTHON) {
        check_fixture("shared-board.py", &["-j7"]).exits(1).prints("keeps state between calls");

        let after_another = "if a == 8 and seen: 1 / 0\n        seen.append(a)";
        let source = solution_that("py", after_another) + "seen = []";
        check("py", &source, &["-j7"]).exits(1).prints("keeps state between calls");
    }
}

#[test]
fn a_class_has_one_process_for_each_file() {
    if has(PYTHON) {
        let folder = Folder::new();
        let log = format!("print(file=open({}, 'a'), flush=True)", json!(folder.path("starts")));
        folder.write("class/a.py", solution_that("py", "pass") + &log);

        for (path, starts) in [("class", 1), ("class/a.py", 3)] {
            let options = ["-j3", "--unconfined", "--time-limit=60"];
            folder.write("starts", "").kit(&[&["check", path], &options[..]].concat()).exits(0);
            assert_eq!(folder.read("starts").lines().count(), starts);
        }
    }
}

#[test]
#[cfg(unix)]
fn processes_that_hold_each_other_up_cause_no_tle() {
    if has(PYTHON) {
        // Whichever process loads first keeps the other from loading, for longer than the limit.
        let folder = Folder::new();
        let lock = format!("import fcntl\nlock = open({}, 'a')\n", json!(folder.path("lock")));
        let load = "fcntl.flock(lock, fcntl.LOCK_EX)\ncalls = count()";
        let slow_start = "if next(calls) < 15: __import__('time').sleep(0.2)";
        folder.write("a.py", solution_that("py", slow_start) + &lock + load);
        folder.kit(&["check", "a.py", "-j2", "--unconfined"]).exits(0);
    }
}

#[test]
fn each_process_is_confined_and_has_the_memory_limit() {
    if has(PYTHON) {
        let folder = Folder::new();
        // It fails only among the others, so the run of that position alone cannot stand in.
        let outside = json!(folder.path("outside"));
        let writes = format!("if next(calls) and {LATE}: open({outside}, 'w')");
        if landlock_abi() > 0 {
            folder.write("a.py", solution_that("py", &writes) + "calls = count()");
            folder.kit(&["check", "a.py", "-j2"]).exits(1).prints("PermissionError");
            assert!(!folder.path("outside").exists());
        }

        folder.write(
            "a.py",
            solution_that("py", &format!("if {LATE}: big = b'x' * (200 << 20); {STALL}")),
        );
        folder
            .kit(&["check", "a.py", "-j2", "--memory-limit=100", "--time-limit=60"])
            .prints("MLE at 8 8 7 6 8 5");
    }
}

#[test]
#[cfg(unix)]
fn an_interrupt_leaves_no_process_behind() {
    if has(PYTHON) {
        let folder = Folder::new();
        let log = format!(
            "print(os.getpid(), file=open({}, 'a'), flush=True)",
            json!(folder.path("ids"))
        );
        folder.write("ids", "").write("a.py", solution_that("py", STALL) + &log);
        let arguments = ["check", "a.py", "-j3", "--unconfined", "--time-limit=999"];
        let mut kit = folder.process(KIT).args(arguments).spawn().unwrap();

        wait_until(|| folder.read("ids").lines().count() == 3);
        unsafe { libc::kill(kit.id() as i32, libc::SIGINT) };
        kit.wait().unwrap();

        for id in folder.read("ids").lines() {
            assert_eq!(unsafe { libc::kill(id.parse().unwrap(), 0) }, -1);
        }
        folder.assert_tidy();
    }
}

#[test]
fn a_slow_search_that_is_wrong_far_from_the_first_positions_is_wa() {
    if has(PYTHON) {
        let folder = Folder::new();
        folder.write("class/a.py", fixture("slow-and-wrong.py"));

        for [path, jobs] in [["class/a.py", "-j1"], ["class/a.py", "-j3"], ["class", "-j2"]] {
            let options = ["--total-time=1", "--time-limit=60", "--json"];
            let report =
                folder.kit(&[&["check", path, jobs], &options[..]].concat()).exits(1).json();
            assert_eq!((&report["verdict"], &report["failed"]), (&json!("WA"), &json!(24)));
            assert_eq!(report["counterexample"]["position"], json!([1, 1, 3, 1, 8, 1]));
        }
    }
}
