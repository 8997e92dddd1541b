//! The files in `wrong/` are as they say, and a report names the one that a solution answers like.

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

#[test]
fn each_wrong_solution_fails_its_stated_example() {
    if has("rustc") {
        for file in files_in(format!("{PROBLEM}/wrong")) {
            let source = fs::read_to_string(&file).unwrap();
            let example = source.split_once(", such as ").unwrap().1.split_once(".\n").unwrap().0;
            check("rs", &source, &["--at", example]).exits(1).prints("WA");
        }
    }
}
