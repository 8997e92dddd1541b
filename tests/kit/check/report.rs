//! What `queen-kit check` prints, `--at`, and `new`.

use serde_json::json;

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
        let statement = "if b == 1 and f == 3: print('out', a); print('err', file=sys.stderr)\n        \
             if a == 5 and b == 1 and f == 3: return 2";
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
        assert!(repeat.starts_with("check a.py --time-limit 30 ") && repeat.contains(" --at 5 "));
        folder.kit(&repeat.split_whitespace().collect::<Vec<_>>()).exits(1).prints("out 5");
    }
}

#[test]
fn a_wrong_answer_fits_on_one_screen() {
    let folder = Folder::new();
    let program = folder.fake("main", "");
    // The longest sentences, the most situations, and the most lines under the board.
    for (faults, reason) in [
        ("on all: say 7", "The rook has a clear column to the queen.\n"),
        ("on all: say 1", "The bishop shares no diagonal with the queen.\n"),
        (
            "on 1 1 1 5 8 1: say 2; on 1 1 8 5 8 1: say 2; on 5 5 4 4 2 6: say 2",
            "other diagonal.\n",
        ),
    ] {
        folder.fake("main", &format!("{faults}; solve"));
        let ran =
            folder.kit(&["check", "--batch", "--", &program]).exits(1).prints("WA  wrong on ");
        let text =
            ran.prints("situation\n").prints("[Q]").prints("To repeat it").omits("box").stdout;
        assert!(rows(&text) <= 23 && text.contains(reason), "{text}");
        assert!(
            text.lines().all(|line| line.len() <= 80 || line.starts_with("To repeat")),
            "{text}"
        );
    }
    let at = folder.kit(&["check", "--at", "5 5 4 4 2 6", "--", &program]).exits(1);
    assert!(rows(&at.prints("testcase box:\n5\n5\n4\n4\n2\n6\n").stdout) <= 23);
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
    folder.kit(&["new", "a.rb"]).refuses("none of .rs");
    folder.kit(&["new", "absent/a.py"]).refuses("cannot write");
    folder.kit(&["new", "a.rs"]).exits(0);
    assert!(!folder.read("a.rs").replace("i32", "").contains('2'));
}

#[test]
fn json_has_no_counterexample_on_ac_or_ce() {
    if !has("rustc") {
        return;
    }
    let own = include_str!("../../../src/lib.rs");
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
    folder
        .kit(&["check", "a.rb"])
        .refuses("none of .rs, .py, .c, .cpp, .java, .js, .go, .ts, .cs, .kt");
    folder.kit(&["check", "a.py"]).refuses("cannot read a.py");
    folder.kit(&["check", "--batch", "a.py"]).refuses("cannot be used with");
    folder.kit(&["check"]).refuses("Usage");
}

#[test]
fn at_takes_a_folder_after_the_position() {
    if has(PYTHON) {
        let folder = Folder::new();
        folder.write("1/a.py", solution_that("py", "pass"));
        for position in [&["1 1 8 8 2 3"][..], &["1", "1", "8", "8", "2", "3"]] {
            folder
                .kit(&[&["check", "--at"], position, &["1"]].concat())
                .exits(0)
                .prints("1 passed");
        }
    }
}

#[track_caller]
fn assert_hangs_at(extension: &str, source: &str, options: &[&str], lines: &[&str]) {
    let ran = check(extension, source, options).exits(1).prints("TLE");
    let is_named = |line| ran.stdout.contains(&format!("\nIt was still running at line {line}"));
    assert!(lines.iter().any(is_named) && rows(&ran.stdout) <= 23, "{ran:?}");
    ran.omits("The rook").omits("The bishop");
}

#[test]
fn a_hang_names_its_line_and_explains_no_moves() {
    if has(PYTHON) {
        let lines = ["5: while y != f:", "6: y += 1"];
        assert_hangs_at("py", &fixture("walks-for-ever.py"), &[SHORT_LIMIT], &lines);
    }
}

#[test]
fn the_line_of_a_hang_is_found_in_c_code_while_loading_and_on_the_jvm() {
    let forever = "while (a > 0) { Math.abs(a); }";
    // On a busy machine, Java may need a second to start.
    let for_java = if cfg!(windows) { SHORT_LIMIT } else { "--time-limit=2" };
    for (tool, extension, source, line) in [
        (PYTHON, "py", solution_that("py", "any(repeat(0))"), "5: any(repeat(0))"),
        (PYTHON, "py", solution_that("py", "pass") + "while 1: pass", "17: while 1: pass"),
        ("javac", "java", solution_that("java", forever), "3: while (a > 0)"),
        ("kotlinc", "kt", solution_that("kt", forever), "5: while (a > 0)"),
    ] {
        if has(tool) {
            let limit = if tool == PYTHON { SHORT_LIMIT } else { for_java };
            assert_hangs_at(extension, &source, &[limit, ONE[0], ONE[1]], &[line]);
        }
    }
}

#[test]
fn a_crash_fits_on_one_screen_with_its_line_and_position() {
    if has(PYTHON) {
        let helpers = "def one(): two()\ndef two(): three()\ndef three(): [][0]\n";
        let ran = check("py", &(solution_that("py", "one()") + helpers), &[]).exits(1);
        assert!(rows(&ran.stdout) <= 23, "{ran:?}");
        ran.prints("line 19, in three")
            .prints("RE  at 1 1 1 2 2 1")
            .prints("[Q]")
            .omits("The rook");
    }
}
