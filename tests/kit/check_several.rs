//! `queen-kit check FILE FILE…` and `queen-kit check FOLDER`

use serde_json::{Value, json};

use crate::common::*;

fn json_rows(ran: &Ran) -> Value {
    let rows = ran.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    rows.map(|row| json!([row["file"].as_str().unwrap().replace('\\', "/"), row["verdict"]]))
        .collect()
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
        let cause = std::fs::File::open(folder.path("absent.py")).unwrap_err();
        assert_eq!(
            ran.stdout.replace(&format!(": {cause}"), ""),
            "WA  bo.py      wrong on 79,856, such as 1 1 1 2 2 1\n\
             --  absent.py  not judged: cannot read absent.py\n\
             AC  ann.py     right on all 249,984 positions\n\
             \n1 passed, 1 failed (1 WA), 1 not judged\n"
        );
        let at = |files: &[&str]| folder.kit(&[&["check", "--at=1 1 1 2 2 1"], files].concat());
        at(&["ann.py", "ann.py"]).exits(0);
        at(&["bo.py", "ann.py"]).exits(1);
        let ran = at(&["--json", "bo.py", "a.rb", "ann.py"]).exits(2);
        assert_eq!(json_rows(&ran), json!([["bo.py", "WA"], ["a.rb", null], ["ann.py", "AC"]]));
    }
}

#[test]
fn a_folder_stands_for_the_solutions_below_it() {
    if !has(PYTHON) {
        return;
    }
    let folder = Folder::new();
    let long = format!("d/bo/{}.py", "minimum-moves-".repeat(7));
    folder
        .write("d/2.py", solution_that("py", "1 +"))
        .write("d/10.py", fixture("helper-after-main.py"));
    folder
        .write(&long, solution_that("py", "[][0]"))
        .write("d/README.md", "minMovesToCaptureTheQueen");
    folder.write("d/two-sum.py", "def twoSum(): pass").write("d/a.rb", "minMovesToCaptureTheQueen");
    let ran = folder.kit(&["check", "d"]).exits(1);
    assert_eq!(
        ran.stdout.replace('\\', "/"),
        format!(
            "CE  2.py                              line 5: SyntaxError: invalid syntax\n\
             RE  10.py                             line 3: NameError: name 'clear' is not defined\n\
             RE  {}  at 1 1 1 2 2 1: IndexError: list index out of range\n\
             \n0 passed, 3 failed (2 RE, 1 CE)\n",
            &long[2..]
        )
    );
    assert!(
        ran.stderr.starts_with("queen-kit: 3 files without") && ran.stderr.lines().count() == 1
    );
    assert_eq!(json_rows(&folder.kit(&["check", "--json", "d/bo"])), json!([[long, "RE"]]));
}

/// Hand-ins as students make them. Only Ann's can be judged.
pub fn class() -> Folder {
    let (folder, right) = (Folder::new(), solution_that("py", "pass"));
    folder.write("class/ann/a.py", &right);
    folder.write("class/ann/.ipynb_checkpoints/a-checkpoint.py", &right);
    folder.write("class/bo/a.py.txt", &right).write("class/cy/work.zip", "PK");
    folder.write("class/di/a.py", right.replace("TheQueen", "Queen")).write("class/ed.pdf", "");
    std::fs::create_dir(folder.path("class/gus")).unwrap();
    folder
}

#[test]
fn each_path_gets_a_row_with_its_reason() {
    if !has(PYTHON) {
        return;
    }
    let folder = class();
    let paths = match cfg!(windows) {
        true => vec!["class/*"],
        false => vec!["class/ann", "class/bo", "class/cy", "class/di", "class/ed.pdf", "class/gus"],
    };
    let check = |options: &[&str]| folder.kit(&[&["check"], &paths[..], options, &ONE].concat());
    check(&[])
        .exits(2)
        .prints("bo        not judged: a.py.txt has an unknown extension\n")
        .prints("cy        not judged: work.zip has an unknown extension\n")
        .prints("di        not judged: a.py has no minMovesToCaptureTheQueen\n")
        .prints("ed.pdf    not judged: the extension is none of .rs")
        .prints("gus       not judged: there are no files in it\n")
        .prints("\n1 passed, 0 failed, 5 not judged\n");
    let ran = check(&["--json"]).exits(2).prints("there are no files in it");
    let not_judged =
        ["bo", "cy", "di", "ed.pdf", "gus"].map(|it| json!([format!("class/{it}"), null]));
    assert_eq!(
        json_rows(&ran),
        json!([&[json!(["class/ann/a.py", "AC"])], &not_judged[..]].concat())
    );

    folder.kit(&["check", "class/gus"]).exits(2).prints("--  class/gus  not judged: there are no");
    assert_eq!(
        json_rows(&folder.kit(&["check", "--json", "class/bo"])),
        json!([["class/bo", null]])
    );
    let whole = folder.kit(&["check", "class", ONE[0], ONE[1]]).exits(0).prints("1 passed");
    whole.notes("queen-kit: 4 files without");
}

/// Python that makes the file `own`, and waits for `other`.
fn meets(folder: &Folder, own: &str, other: &str) -> String {
    let [own, other] = [own, other].map(|name| json!(folder.path(name)));
    format!(
        "open({own}, 'w').close()\nwhile not os.path.exists({other}): __import__('time').sleep(0.01)\n"
    )
}

#[test]
fn files_are_checked_at_once_and_keep_their_order() {
    if has(PYTHON) {
        let folder = Folder::new();
        let right = solution_that("py", "pass");
        folder.write("1.py", meets(&folder, "one", "three") + &right).write("2.py", &right);
        folder.write("3.py", meets(&folder, "three", "one") + &right);
        let ran = folder.kit(&[
            "check",
            "1.py",
            "2.py",
            "3.py",
            "-j2",
            "--time-limit=99",
            "--json",
            ONE[0],
            ONE[1],
        ]);
        assert_eq!(json_rows(&ran), json!([["1.py", "AC"], ["2.py", "AC"], ["3.py", "AC"]]));
    }
}

#[test]
#[cfg_attr(windows, ignore = "under Wine, the second file's Python may start too slowly")]
fn another_files_work_causes_no_tle() {
    if has(PYTHON) {
        // The first is slow for as long as the second is busy, which is longer than two time limits.
        let (folder, sleep) = (Folder::new(), "__import__('time').sleep");
        let done = json!(folder.path("done"));
        let waits = format!("while not os.path.exists({done}): {sleep}(0.01)\n");
        let works = format!(
            "if (a, b, c, d) == (8, 8, 1, 1) and e == f: {sleep}(0.8)\n        \
             if (a, b, c, d, e, f) == (8, 8, 8, 7, 7, 8): open({done}, 'w').close()"
        );
        folder
            .write("1.py", waits + &solution_that("py", "pass"))
            .write("2.py", solution_that("py", &works));
        folder.kit(&["check", "1.py", "2.py", "-j2"]).exits(0);
    }
}
