//! `queen-kit test`: which files are cases.

use serde_json::{Value, json};

use crate::common::*;
use crate::runner::column;

/// The names of the cases, all of which must pass.
#[track_caller]
fn names(folder: &Folder, paths: &[&str]) -> Value {
    column(&folder.judge(&[paths, &["--json"]].concat(), "echo").exits(0).json(), "name")
}

#[test]
fn finds_answers_and_ignores_stray_files() {
    let folder = Folder::new();
    folder.write("d/a.in", "1").write("d/a.ans", "1").write("d/a.out", "1\r\n");
    folder.write("d/b.1.IN", "2").write("d/b.1.OUT", "2");
    for stray in ["notes.txt", "._a.in", "input.txt", "output.txt", "in/1.txt", "01"] {
        folder.write(&format!("d/{stray}"), stray);
    }
    assert_eq!(names(&folder, &["d"]), json!(["a", "b.1"]));
    assert_eq!(names(&folder, &["d/a.in"]), json!(["a"]));
    assert_eq!(names(&folder, &["d/a.in", "d"]), json!(["d/a", "d/b.1"]));
    let absolute = folder.path("d").join("a.in");
    assert_eq!(names(&folder, &[absolute.to_str().unwrap()]), json!(["a"]));
}

#[test]
fn pairs_each_judges_layout() {
    for (input, answer, name) in [
        ("in/0#.txt", "out/0#.txt", "in/0#"),
        ("in/x#.in", "out/x#.out", "in/x#"),
        ("0#", "0#.a", "0#"),
        ("input/input0#.txt", "output/output0#.txt", "input/input0#"),
        ("input#.txt", "output#.txt", "input#"),
        ("in#.txt", "ans#.txt", "in#"),
        ("in_#.txt", "out_#.txt", "in_#"),
        ("In/Max#.TXT", "OUT/max#.txt", "In/Max#"),
        ("in/all_out_#.txt", "out/all_out_#.txt", "in/all_out_#"),
        ("in/#.in", "in/#.out", "in/#"),
    ] {
        let folder = Folder::new();
        let nth = |pattern: &str, number: &str| pattern.replace('#', number);
        for number in ["1", "2"] {
            folder.write(&format!("d/{}", nth(input, number)), number);
            folder.write(&format!("d/{}", nth(answer, number)), number);
        }
        for stray in ["README.md", "Makefile", "input.py", "libx.a", "in/.DS_Store", "out/A.class"]
        {
            folder.write(&format!("d/{stray}"), "");
        }
        assert_eq!(names(&folder, &["d"]), json!([nth(name, "1"), nth(name, "2")]));
        assert_eq!(
            names(&folder, &[&format!("d/{}", nth(input, "2"))]).as_array().unwrap().len(),
            1
        );

        let lonely = nth(input, "3");
        folder.write(&format!("d/{lonely}"), "");
        let file_name = lonely.rsplit('/').next().unwrap();
        folder.judge(&["d"], "echo").refuses(&format!("{file_name}: no .out")).prints("2 passed");
    }
}

#[test]
fn a_word_in_a_name_does_not_steal_another_cases_answer() {
    let folder = Folder::new();
    folder
        .case("log-in", "1", "1")
        .case("log-out", "2", "2")
        .case("in/1", "3", "3")
        .case("out/1", "4", "4");
    assert_eq!(names(&folder, &[]), json!(["in/1", "log-in", "log-out", "out/1"]));
}

#[test]
fn a_compiled_program_is_no_answer() {
    let folder = Folder::new();
    folder
        .case("1", "1", "1")
        .write("testcases/a.out", b"\x7fELF")
        .write("testcases/x.out", b"\x7fELF");
    assert_eq!(names(&folder, &[]), json!(["1"]));
    folder.write("testcases/a.in", "1").judge(&[], "echo").refuses("a.in: no .out");
    folder.write("testcases/a.ans", "1");
    assert_eq!(names(&folder, &[]), json!(["1", "a"]));
}

#[test]
fn names_what_it_could_not_judge() {
    let folder = Folder::new();
    folder.kit(&["test"]).refuses("testcases: ").refuses("os error 2");
    folder.write("testcases/notes.txt", "").kit(&["test"]).refuses("testcases: no testcases");
    folder.kit(&["test", "testcases/notes.txt"]).refuses("neither a folder nor an .in file");

    folder.case("good", "1", "1").case("both", "1", "1").write("testcases/both.ans", "2");
    folder.write("testcases/lonely.in", "").write("testcases/orphan.out", "");
    folder
        .judge(&[], "echo")
        .refuses("lonely.in: no .out or .ans")
        .refuses("orphan.out: an answer with no .in")
        .refuses("both.out: two answers that differ")
        .prints("1 passed, 0 failed, 3 not judged");
    let report = folder.judge(&["--json"], "exit 1").exits(2).json();
    assert_eq!(report["errors"].as_array().unwrap().len(), 3);
}
