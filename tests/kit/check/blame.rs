//! `queen-kit check FILE` blames only what is at fault.

use serde_json::{Value, json};

use crate::common::*;

/// Unlike a loop, it leaves the core to other tests.
const STALL: &str = "__import__('time').sleep(999)";

#[track_caller]
fn assert_no_position_is_blamed(source: &str, verdict: &str, words: &str) {
    // Among several files, its JSON has the text too.
    let ran = Folder::new().write("a.py", source).kit(&["check", "--json", "a.py", "absent.py"]);
    let report: Value = ran.stdout.lines().next().unwrap().parse().unwrap();
    assert_eq!((&report["verdict"], &report["counterexample"]), (&json!(verdict), &Value::Null));
    let text = report["report"].as_str().unwrap();
    assert!(text.contains(words) && !text.contains("[Q]") && !text.contains("--at"), "{text}");
}

#[test]
fn state_between_calls_is_named_as_such() {
    if has(PYTHON) {
        assert_no_position_is_blamed(
            &fixture("shared-board.py"),
            "WA",
            "keeps state between calls",
        );
        let crashes = solution_that("py", "1 / next(left)") + "left = count(1000, -1)";
        assert_no_position_is_blamed(&crashes, "RE", "keeps state between calls");
    }
}

#[test]
fn a_failure_while_loading_has_no_position() {
    if has(PYTHON) {
        assert_no_position_is_blamed(&fixture("missing-import.py"), "RE", "No module named");
        assert_no_position_is_blamed(&fixture("whole-program.py"), "CE", "check -- COMMAND");
    }
    if has("gcc") {
        check("c", "int main(void) { puts(\"2\"); }", &[]).exits(1).prints("check -- COMMAND");
    }
}

#[test]
fn memory_that_piles_up_is_no_fault() {
    if has("gcc") {
        let source = fixture("never-frees.c").replace("64 * 64", "256");
        check("c", &source, &["--memory-limit=100"]).exits(0);
    }
}

#[test]
#[cfg_attr(windows, ignore = "Wine forgets a process's peak memory when it ends")]
fn memory_that_one_position_takes_briefly_is_blamed_on_it() {
    if has(PYTHON) {
        let source =
            solution_that("py", "if (a, b, c, d, e, f) == (2, 2, 1, 2, 1, 1): b'x' * (64 << 20)");
        let report = check("py", &source, &["--memory-limit=64", "--json"]).exits(1).json();
        assert_eq!(report["verdict"], "MLE");
        assert_eq!(report["counterexample"]["position"], json!([2, 2, 1, 2, 1, 1]));
    }
}

#[test]
fn a_hang_is_confirmed_and_names_its_position() {
    if has(PYTHON) {
        // Each run that is slow for a second leaves a mark.
        let folder = Folder::new();
        let sleep = "__import__('time').sleep(1)";
        let mark = format!("print(file=open({}, 'a'), flush=True)", json!(folder.path("slow")));
        let hang = format!("if (a, b, c, d, e, f) == (4, 6, 1, 1, 5, 5): {sleep}; {mark}; {STALL}");
        folder.write("a.py", solution_that("py", &hang));
        let ran = folder.kit(&["check", "a.py", "--time-limit=4", "--unconfined"]);
        ran.exits(1).prints("checked, 1 failed").prints("TLE at 4 6 1 1 5 5");
        assert_eq!(folder.read("slow").lines().count(), 2);
    }
}

#[test]
fn one_stall_is_not_tle() {
    if has(PYTHON) {
        let stall = &format!("if not os.path.exists('seen'): open('seen', 'w').close(); {STALL}");
        let at = ["--at", "1 1 8 8 2 3", SHORT_LIMIT];
        check("py", &solution_that("py", stall), &at).exits(0);
        check("py", &(solution_that("py", "pass") + stall), &at).exits(0);

        let folder = Folder::new();
        folder.write("main.py", format!("import os\n{stall}\nprint(2)"));
        folder.kit(&[&["check"], &at[..], &["--", PYTHON, "main.py"]].concat()).exits(0);
        std::fs::remove_file(folder.path("seen")).unwrap();
        folder
            .kit(&["check", "--batch", SHORT_LIMIT, "--", PYTHON, "main.py"])
            .exits(1)
            .prints("WA  too few");
    }
}

#[test]
fn a_broken_toolchain_is_no_verdict() {
    for (tool, file) in [("rustc", "a.rs"), ("node", "a.js"), ("g++", "a.cpp"), ("javac", "a.java")]
    {
        let folder = Folder::new();
        folder.kit(&["new", file]).exits(0);
        folder.fake(tool, "complain libfoo.so is missing; exit 1");
        let mut command = folder.command(KIT);
        command.env("PATH", folder.path("bin")).env("WINEPATH", folder.path("bin"));
        let ran = run(command.args(["check", file])).refuses("even an empty solution fails");
        assert_eq!(ran.refuses("libfoo.so").stdout, "");
    }
}

#[test]
fn an_early_exit_or_an_odd_value_is_never_accepted() {
    if has(PYTHON) {
        check("py", &solution_that("py", "sys.exit(0)"), &ONE).exits(1).prints("RE");
        check("py", &solution_that("py", "if a == 2: __import__('os')._exit(0)"), &[])
            .prints("instead of returning");
        check("py", &(solution_that("py", "pass") + "1 / 0"), &ONE)
            .prints("while the file was loading");
        for (value, got) in [("None", "None"), ("True", "True"), ("'1'", "'1'"), ("1.0", "1.0")] {
            let source = solution_that("py", &format!("return {value}"));
            let report = check("py", &source, &["--json", "--at=1 1 1 2 2 1"]).exits(1).json();
            assert_eq!(report["counterexample"]["got"], got);
        }
        check("py", &solution_that("py", "return 1.0"), &[]).prints("wrong on 249,984 of");
    }
}

#[test]
fn an_endless_print_loop_has_the_verdict_of_the_command_that_repeats_it() {
    if has(PYTHON) {
        let folder = Folder::new();
        folder.write("a.py", solution_that("py", "while a == 2: print('x' * 99_999)"));
        let report = folder.kit(&["check", "a.py", SHORT_LIMIT]).exits(1).stdout;
        let repeat = report.split_once("To repeat it: queen-kit ").unwrap().1;
        let again = folder.kit(&Vec::from_iter(repeat.split_whitespace())).exits(1).stdout;
        assert!(report.starts_with("TLE "), "{report}");
        assert_eq!(report.lines().next(), again.lines().next());
    }
}

#[test]
fn go_with_gods_is_no_verdict() {
    if has("go") {
        let source = solution_that("go", "redblacktree.NewWithIntComparator()");
        check("go", &source, &ONE).refuses("go get github.com/emirpasic/gods");
        let import = "import \"github.com/emirpasic/gods/trees/redblacktree\"\n";
        check("go", &format!("{import}{source}"), &ONE).refuses("gods");
    }
}

#[test]
#[cfg(unix)]
fn a_compiler_that_is_too_old_is_no_verdict() {
    if has("rustc-1.31") {
        // It cannot build even the starter, which is the machine's fault.
        let folder = Folder::new();
        folder.write("a.rs", fixture("right.rs")).write("bin/.keep", "");
        std::os::unix::fs::symlink(find_on_path("rustc-1.31").unwrap(), folder.path("bin/rustc"))
            .unwrap();
        run(folder.command(KIT).env("PATH", folder.path("bin")).args(["check", "a.rs"]))
            .refuses("1.85");
    }
}

#[test]
fn the_starter_decides_whether_the_compiler_broke_down() {
    if has("gcc") {
        let comment = "a = ; // internal compiler error: no space left on device";
        check("c", &solution_that("c", comment), &ONE).exits(1).prints("CE");
    }
    let folder = Folder::new();
    folder
        .write("a.go", solution_that("go", ""))
        .fake("go", "complain queen_user.go:1: internal compiler error; exit 2");
    let mut command = folder.command(KIT);
    command.env("PATH", folder.path("bin")).env("WINEPATH", folder.path("bin"));
    run(command.args(["check", "a.go"])).refuses("even an empty solution fails");
}
