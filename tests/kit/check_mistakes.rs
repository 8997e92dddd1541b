//! A report leads to the fix: it names a known mistake, and the line of a hang.

use std::fs;

use serde_json::Value;

use crate::common::*;

const IGNORES_BLOCKING: &str = "return 1 if a == e or b == f or abs(c - e) == abs(d - f) else 2";

#[test]
fn each_file_in_wrong_is_named_as_in_the_editorial_and_has_its_stated_count() {
    if !has("rustc") {
        return;
    }
    let editorial = fs::read_to_string(format!("{PROBLEM}/editorial.md")).unwrap();
    let (folder, wrong) = (Folder::new(), format!("{PROBLEM}/wrong"));
    let rows = folder.kit(&["check", "--json", &wrong]).exits(1).stdout;
    assert_eq!(rows.lines().count(), files_in(&wrong).len());
    for (file, row) in files_in(&wrong).iter().zip(rows.lines()) {
        let (source, row) = (fs::read_to_string(file).unwrap(), row.parse::<Value>().unwrap());
        let (stem, report) =
            (file.file_stem().unwrap().to_str().unwrap(), row["report"].as_str().unwrap());
        assert_eq!(row["mistake"], stem);
        let name = source.lines().next().unwrap().trim_start_matches("// ").trim_end_matches('.');
        assert!(report.contains(&format!("\nMistake: {name}.\nFix: ")), "{report}");
        assert!(editorial.contains(&format!("[{name}](wrong/{stem}.rs)")), "{name}");
        let count = source.split_once("Wrong on ").unwrap().1.split(' ').next().unwrap();
        assert!(report.starts_with(&format!("WA  wrong on {count} of 249,984")), "{report}");
        assert!(self::rows(report) <= 23, "{report}");
        assert!(report.lines().all(|it| it.len() <= 80 || it.starts_with("To repeat")), "{report}");
    }
}

#[test]
fn a_mistake_is_named_in_any_language_but_only_if_every_answer_fits() {
    if has(PYTHON) {
        let folder = Folder::new();
        let with =
            |first: &str| solution_that("py", &format!("{first}\n        {IGNORES_BLOCKING}"));
        folder.write("d/1.py", with("pass"));
        // As many wrong answers, but one is elsewhere; the same positions, but another answer.
        folder.write(
            "d/2.py",
            with("if (a, b, c, d, e, f) in [(1, 1, 1, 2, 1, 3), (1, 1, 1, 2, 2, 1)]: return 2"),
        );
        folder.write("d/3.py", with("if (a, b, c, d, e, f) == (1, 1, 1, 2, 1, 3): return 3"));
        let ran = folder.kit(&["check", "d", "--time-limit=60"]).exits(1);
        assert_eq!(ran.stdout.matches("wrong on 2,576").count(), 3);
        assert_eq!(ran.stdout.matches("(blocking").count(), 1);
        ran.prints("1.py  wrong on 2,576, such as 1 1 1 2 1 3 (blocking-ignored)\n");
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

#[test]
fn the_table_has_the_situation_that_is_drawn() {
    let steps = "on 1 1 1 2 2 1: say 2; on 1 1 1 2 1 3: say 2; on all: say 1; solve";
    let ran =
        Folder::new().kit(&["check", "--batch", "--", &PUPPET, steps]).prints("at 1 1 1 2 2 1");
    assert!(rows(&ran.stdout) <= 23, "{ran:?}");
    ran.prints("      1   7,840  both pieces capture\n").prints("other situations");
}
