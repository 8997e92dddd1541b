//! What `queen-kit check` prints, `--at`, several files, and `new`.

use serde_json::{Value, json};

use crate::common::*;

/// What an 80 × 24 terminal shows once the prompt is back.
fn last_screen(text: &str) -> String {
    let mut rows = 0;
    let fits = |line: &&str| {
        rows += line.chars().count().div_ceil(80).max(1);
        rows < 24
    };
    text.lines().rev().take_while(fits).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_last_screen_says_what_happened() {
    if has(PYTHON) {
        let noisy = "if (a, b, c, d, e, f) == (4, 6, 1, 1, 5, 5): print('x\\n' * 999); ";
        for (fault, lines) in [
            ("return 2", ["WA  at 4 6 1 1 5 5: expected 1, got 2", "--at 4 6 1 1 5 5"]),
            ("[][0]", ["RE  at 4 6 1 1 5 5: expected 1, got no answer", "    IndexError: list"]),
        ] {
            let ran = check("py", &solution_that("py", &format!("{noisy}{fault}")), &[]).exits(1);
            assert!(lines.iter().all(|line| last_screen(&ran.stdout).contains(line)), "{ran:?}");
            assert!(
                ran.prints("      x\n      …\n").omits("queen-kit add").stdout.lines().count() < 70
            );
        }
    }
}

#[test]
fn a_crash_ends_with_the_errors_own_line() {
    for (tool, extension, statement, line) in [
        ("rustc", "rs", "Vec::<i32>::new().remove(0);", "removal index (is 0)"),
        ("node", "js", "null.x;", "TypeError: Cannot read"),
        ("javac", "java", "new int[0][0].clone()[a] = null;", "ArrayIndexOutOfBoundsException"),
        ("go", "go", "_ = []int{}[a]", "panic: runtime error: index out of range"),
        ("g++", "cpp", "vector<int>().at(a);", "$x.cpp:6: runtime error: abort: vector"),
        ("gcc", "c", "a += INT_MAX;", "$x.c:11: runtime error: signed integer overflow"),
    ] {
        if has(tool) {
            let ran =
                check(extension, &solution_that(extension, statement), &["--at", "1 1 8 8 2 3"]);
            assert!(ran.stdout.lines().last().unwrap().contains(line), "{}", ran.stdout);
            assert!(ran.exits(1).stdout.lines().count() < 45);
        }
    }
}

#[test]
fn at_runs_one_position_and_shows_its_prints() {
    if has(PYTHON) {
        let folder = Folder::new();
        let statement =
            "print('out', a); print('err', file=sys.stderr)\n        if a == 5: return 2";
        folder.write("a.py", solution_that("py", statement));
        for arguments in [
            &["a.py", "--at", "1", "1", "8", "8", "2", "3"][..],
            &["--at", "(1,1) (8,8) (2,3)", "a.py"],
            &["a.py", "--at=Input: a = 1, b = 1, c = 8, d = 8, e = 2, f = 3"],
        ] {
            let ran = folder.kit(&[&["check"], arguments].concat()).exits(0);
            let shown = "    stdout:\n      out 1\n    stderr:\n      err\n";
            assert_eq!(ran.stdout, format!("AC  right at 1 1 8 8 2 3: got 2\n{shown}"));
        }
        folder.kit(&["check", "a.py", "--at", "1 1 8 8 2"]).refuses("--at: line 1: too few");

        let report = folder.kit(&["check", "a.py", "--time-limit=30"]).exits(1).stdout;
        assert_eq!(report.matches("out ").count(), 2, "one print, and the table's heading");
        let repeat = report.split_once("To repeat it: queen-kit ").unwrap().1;
        assert!(repeat.starts_with("check a.py --time-limit 30 --at 5 "));
        folder.kit(&repeat.split_whitespace().collect::<Vec<_>>()).exits(1).prints("out 5");
    }
}

#[test]
fn several_files_get_a_row_each_and_the_worst_exit_code() {
    if has(PYTHON) {
        let folder = Folder::new();
        folder
            .write("ann.py", solution_that("py", "pass"))
            .write("bo.py", solution_that("py", "return 2"));
        let ran =
            folder.kit(&["check", "bo.py", "absent.py", "ann.py"]).refuses("cannot read absent.py");
        assert_eq!(
            ran.stdout,
            "WA  bo.py      wrong on 79,856 of 249,984 positions; at 1 1 1 2 2 1: expected 1, got 2\n\
             --  absent.py  not judged\n\
             AC  ann.py     right on all 249,984 positions\n"
        );
        folder.kit(&["check", "ann.py", "ann.py"]).exits(0);
        folder.kit(&["check", "bo.py", "ann.py"]).exits(1);
        let ran = folder.kit(&["check", "--json", "bo.py", "a.kt", "ann.py"]).exits(2);
        let rows = ran.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let rows: Value = rows.map(|row| json!([row["file"], row["verdict"]])).collect();
        assert_eq!(rows, json!([["bo.py", "WA"], ["a.kt", null], ["ann.py", "AC"]]));
    }
}

#[test]
fn json_has_the_compilers_message() {
    if has(PYTHON) {
        let report = check("py", &solution_that("py", "1 +"), &["--json"]).exits(1).json();
        assert!(report["message"].as_str().unwrap().contains("SyntaxError"), "{report}");
    }
}

#[test]
fn new_never_overwrites_and_gives_nothing_away() {
    let folder = Folder::new();
    folder.write("mine.py", "mine").kit(&["new", "mine.py"]).refuses("already exists");
    assert_eq!(folder.read("mine.py"), "mine");
    folder.kit(&["new", "a.kt"]).refuses("none of .rs");
    folder.kit(&["new", "absent/a.py"]).refuses("cannot write");
    folder.kit(&["new", "a.rs"]).exits(0);
    assert!(!folder.read("a.rs").replace("i32", "").contains('2'));
}

#[test]
fn json_has_no_counterexample_on_ac_or_ce() {
    if !has("rustc") {
        return;
    }
    let own = include_str!("../../src/lib.rs");
    for (source, name, checked) in [(own, "AC", 249_984), ("", "CE", 0)] {
        let report = check("rs", source, &["--json"]).json();
        let fields =
            ["verdict", "checked", "failed", "counterexample"].map(|key| report.get(key).unwrap());
        assert_eq!(json!(fields), json!([name, checked, 0, null]));
    }
}

#[test]
fn refuses_what_it_cannot_check() {
    let folder = Folder::new();
    folder.kit(&["check", "a.kt"]).refuses("none of .rs, .py, .c, .cpp, .java, .js, .go");
    folder.kit(&["check", "a.py"]).refuses("cannot read a.py");
    folder.kit(&["check", "--batch", "a.py"]).refuses("cannot be used with");
    folder.kit(&["check"]).refuses("Usage");
}
