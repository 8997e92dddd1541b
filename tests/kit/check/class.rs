//! `queen-kit check FILE FILE…` and `queen-kit check FOLDER`

use itertools::Itertools;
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
             --  README.md                         skipped: it has an unknown extension\n\
             --  a.rb                              skipped: it has an unknown extension\n\
             RE  {}  at 1 1 1 2 2 1: IndexError: list index out of range\n\
             --  two-sum.py                        skipped: it has no minMovesToCaptureTheQueen\n\
             \n0 passed, 3 failed (2 RE, 1 CE), 3 skipped\n",
            &long[2..]
        )
    );
    assert_eq!(ran.stderr, "");
    assert_eq!(json_rows(&folder.kit(&["check", "--json", "d/bo"])), json!([[long, "RE"]]));
}

/// Hand-ins as students make them. Only Ann's can be judged.
fn class() -> Folder {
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
        .prints("cy        not judged: work.zip is an archive, so unpack it\n")
        .prints("di        not judged: a.py has no minMovesToCaptureTheQueen\n")
        .prints("ed.pdf    not judged: the extension is none of .rs")
        .prints("gus       not judged: there is no source file in it\n")
        .prints("\n1 passed, 0 failed, 5 not judged\n");
    let ran = check(&["--json"]).exits(2).prints("there is no source file in it");
    let not_judged =
        ["bo", "cy", "di", "ed.pdf", "gus"].map(|it| json!([format!("class/{it}"), null]));
    assert_eq!(
        json_rows(&ran),
        json!([&[json!(["class/ann/a.py", "AC"])], &not_judged[..]].concat())
    );

    folder.kit(&["check", "class/gus"]).exits(2).prints("--  class/gus  not judged: there is no");
    folder.kit(&["check", "class/bo"]).refuses("no solution in it").prints("a.py.txt  skipped: ");
    let whole = folder.kit(&["check", "class", ONE[0], ONE[1]]).exits(0);
    assert_eq!(whole.prints("\n1 passed, 0 failed, 5 skipped\n").stderr, "");
    let whole = folder.kit(&["check", "class", "--json", ONE[0], ONE[1]]).exits(0);
    assert_eq!(json_rows(&whole), json_rows(&ran));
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
            "--unconfined",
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
        // The first is slow for as long as it sees the second at work, which would be for an hour.
        let (folder, sleep) = (Folder::new(), "__import__('time').sleep");
        let (beat, loaded) = (json!(folder.path("beat")), json!(folder.path("loaded")));
        let waits = format!(
            "size, last = lambda: os.path.getsize({beat}), 0\nwhile not size(): {sleep}(0.01)\n\
             while last != size(): last = size(); {sleep}(0.5)\nopen({loaded}, 'w').close()\n"
        );
        let works = format!(
            "if not os.path.exists({loaded}): print(file=open({beat}, 'a'), flush=True); {sleep}(0.02)"
        );
        folder.write("beat", "").write("1.py", waits + &solution_that("py", "pass"));
        folder.write("2.py", solution_that("py", &works));
        folder.kit(&["check", "1.py", "2.py", "-j2", "--unconfined"]).exits(0).prints("2 passed");
    }
}

#[test]
fn each_attempt_gets_a_row_that_names_the_students_other_files() {
    if !(has(PYTHON) && has("gcc")) {
        return;
    }
    let (folder, right) = (Folder::new(), solution_that("py", "pass"));
    let test = "from solution import Solution\nassert Solution().minMovesToCaptureTheQueen(1, 1, 8, 8, 2, 3) == 2";
    let header = "int minMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f);";
    folder
        .write("class/ann/draft.py", &right)
        .write("class/ann/final.py", right.replace("TheQueen", "Queen"));
    folder.write("class/bo/solution.py", &right).write("class/bo/tests/test_solution.py", test);
    folder
        .write("class/cy/solution.c", solution_that("c", ""))
        .write("class/cy/solution.h", header);
    folder
        .write("class/di/1.py", right.replace("-> int:", "-> int"))
        .write("class/di/2.py", &right);
    folder.write("class/ed.py", fixture("whole-program.py")).write("class/solution.py", &right);
    folder.write("class/fay.py", "from solution import Solution").write("class/gil.py", test);
    let rows = |paths: &[&str]| {
        let table = folder.kit(&[&["check"], paths, &ONE].concat()).stdout.replace('\\', "/");
        table.lines().map(|row| row.split_whitespace().join(" ")).collect_vec()
    };
    let right = "right at 1 1 8 8 2 3: got 2";
    assert_eq!(
        rows(&["class"]),
        [
            &format!("AC ann/draft.py {right} Skipped: final.py has no minMovesToCaptureTheQueen."),
            &format!(
                "AC bo/solution.py {right} Skipped: tests/test_solution.py is named as a test."
            ),
            &format!(
                "AC cy/solution.c {right} Skipped: solution.h only calls or declares the method."
            ),
            "CE di/1.py line 4: SyntaxError: expected ':'",
            &format!("AC di/2.py {right}"),
            "-- ed.py skipped: it has no minMovesToCaptureTheQueen",
            "-- fay.py skipped: it has no minMovesToCaptureTheQueen",
            "-- gil.py skipped: it only calls or declares the method",
            &format!("AC solution.py {right}"),
            "",
            "5 passed, 1 failed (1 CE), 3 skipped",
        ]
    );
    assert_eq!(
        rows(&["class/ed.py", "class/fay.py", "class/gil.py"])[..3],
        [
            "CE class/ed.py there is no `minMovesToCaptureTheQueen`",
            "CE class/fay.py there is no `minMovesToCaptureTheQueen`",
            "-- class/gil.py not judged: it only calls or declares the method",
        ]
    );
    let csv = folder.kit(&["check", "class", "--csv", ONE[0], ONE[1]]).exits(1);
    csv.prints(",1,Skipped: final.py has no").prints("expected ':',0,\r\n");
}

#[test]
fn a_file_without_the_methods_name_is_never_run() {
    let folder = Folder::new();
    let ran = folder.write("a.py", "open('ran', 'w')").kit_without_tools(&["check", "a.py"]);
    ran.exits(1).prints("CE").prints("queen-kit check -- COMMAND");
}

#[test]
#[cfg(unix)]
fn a_named_pipe_is_not_judged() {
    let folder = Folder::new();
    run(folder.write("class/notes.txt", "").command("mkfifo").arg("class/p.py")).exits(0);
    for paths in [&["class"][..], &["class/p.py"], &["class/p.py", "class/notes.txt"]] {
        folder.kit(&[&["check"], paths].concat()).refuses("p.py: it is not a regular file");
    }
}

#[test]
fn a_file_that_is_too_slow_to_finish_is_neither_tle_nor_ac() {
    if has(PYTHON) {
        let folder = Folder::new();
        let slow = "__import__('time').sleep(0.01)";
        folder.write("class/1.py", fixture("slow-search.py"));
        folder.write("class/2.py", solution_that("py", &format!("{slow}; return 2")));
        // Only their pace can stop these two before the test itself is stopped.
        let ran = folder.kit(&[
            "check",
            "class",
            "-j2",
            "--json",
            "--total-time=1000",
            "--time-limit=60",
        ]);
        let ran =
            ran.refuses("1.py: too slow to finish: right on ").notes(" h. ").notes("--total-time");
        assert_eq!(json_rows(&ran), json!([["class/1.py", null], ["class/2.py", "WA"]]));
        ran.prints("[Q]").prints("The check stopped early");

        folder.write("a.py", solution_that("py", slow));
        folder.kit(&["check", "a.py", "--total-time=0.5"]).refuses("too slow to finish");
    }
}

#[test]
fn there_is_no_estimate_of_time_where_no_position_was_answered() {
    if has(PYTHON) {
        let source = solution_that("py", "__import__('time').sleep(999)");
        let ran = check("py", &source, &["--total-time=1", "--time-limit=60"]);
        assert!(
            !ran.refuses("answered no position").notes("--total-time").stderr.contains("about")
        );
    }
}
