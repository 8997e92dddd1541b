//! What a teacher takes away: `check --csv`, and each file's report in JSON.

use serde_json::Value;

use crate::common::*;

#[test]
fn csv_has_the_tables_rows_and_exit_code() {
    if has(PYTHON) {
        let (folder, right) = (Folder::new(), solution_that("py", "pass"));
        let wrong = "return 1 if a == e or b == f or abs(c - e) == abs(d - f) else 2";
        folder.write("Dáma, B.py", &right).write("wa.py", solution_that("py", wrong));
        let ran = folder.write("cy/work.zip", "").kit(&[
            "check",
            "--csv",
            "Dáma, B.py",
            "wa.py",
            "cy",
            "--time-limit=60",
        ]);
        assert_eq!(
            ran.exits(2).stdout,
            "\u{feff}file,verdict,failed,checked,mistake,cause,passed,notes\r\n\
             \"Dáma, B.py\",AC,0,249984,,\"right on all 249,984 positions\",249984,\r\n\
             wa.py,WA,2576,249984,blocking-ignored,\"wrong on 2,576, such as 1 1 1 2 1 3\",247408,\
             \"Fix: Before you return 1, test that the other white piece is not in between. \
             Your answers never let the bishop block the rook.\"\r\n\
             cy,,,,,\"not judged: work.zip is an archive, so unpack it\",,\r\n"
        );
        folder
            .kit(&["check", "--csv", "wa.py", "--at=1 1 1 2 1 3"])
            .exits(1)
            .prints("\nwa.py,WA,1,1,,");
        folder.kit(&["check", "--csv", "--json", "wa.py"]).refuses("cannot be used with");
    }
}

#[test]
fn no_cell_is_a_formula() {
    let names = [
        "=1+1", "+1", "@SUM(1)", " =1", "\t=1", "\r=1", "＝1", "a;=1", "a,=1", "a\n=1", "\"=1",
        "./-1",
    ];
    let ran = Folder::new().kit(&[&["check", "--csv"], &names[..]].concat()).exits(2);
    for separator in [b',', b';'] {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.delimiter(separator).flexible(true).from_reader(ran.stdout.as_bytes());
        let rows: Vec<_> = reader.into_records().map(Result::unwrap).collect();
        assert_eq!(rows.len(), names.len());
        for cell in rows.iter().flatten() {
            assert!(!cell.trim_start().starts_with(['=', '+', '-', '@', '＝']), "{cell}");
        }
    }
}

#[test]
fn each_json_line_has_the_report_that_its_file_gets_alone() {
    if has(PYTHON) {
        let folder = Folder::new();
        folder
            .write("a.py", solution_that("py", "return 2"))
            .write("b.py", solution_that("py", "1 +"));
        let mut command = folder.command(KIT);
        command.env("CLICOLOR_FORCE", "1").args([
            "check",
            "--json",
            "--time-limit=60",
            "a.py",
            "b.py",
            "c.zip",
        ]);
        let lines = run(command.args(unconfined_if_need_be(&["check"]))).exits(2).stdout;
        assert_eq!(lines.lines().count(), 3);
        for row in lines.lines().map(|line| line.parse::<Value>().unwrap()) {
            let alone = folder.kit(&["check", "--time-limit=60", row["file"].as_str().unwrap()]);
            assert_eq!(row["report"], alone.stdout + &alone.stderr);
            assert_eq!(row.get("mistake"), Some(&Value::Null));
        }
    }
}

#[test]
fn each_note_in_a_cell_ends_as_a_sentence() {
    let folder = Folder::new();
    let ran = folder.write("a.py", "pass").kit(&["check", "--csv", "a.py"]).exits(1);
    ran.prints("c, d, e, f). For a whole program").prints("-- COMMAND.\"\r\n");
}
