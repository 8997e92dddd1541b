//! `queen-kit test`: which files are cases.

use serde_json::{Value, json};

use crate::common::*;
use crate::runner::column;

/// The names of the cases, all of which must pass.
#[track_caller]
pub fn names(folder: &Folder, paths: &[&str]) -> Value {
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
        ("in/#.txt", "out/#.ans", "in/#"),
        ("in/#.txt", "out/#", "in/#"),
        ("input#.txt", "input#.out", "input#"),
        ("in_way_out_#.txt", "out_way_out_#.txt", "in_way_out_#"),
        ("#.input", "#.output", "#"),
        ("#.in.txt", "#.out.txt", "#.in"),
        ("in/big/#.txt", "out/big/#.txt", "in/big/#"),
        ("sampleInput#.txt", "sampleOutput#.txt", "sampleInput#"),
        ("input#.txt", "expected_output#.txt", "input#"),
        ("inputs/#.txt", "outputs/#.txt", "inputs/#"),
        ("queen_in_corner#_in.txt", "queen_in_corner#_out.txt", "queen_in_corner#_in"),
        ("queen.in.#", "queen.out.#", "queen.in.#"),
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
        // One `.in` file hides no other layout.
        folder.write("d/zz.in", "0").write("d/zz.out", "0");
        assert_eq!(names(&folder, &["d"]), json!([nth(name, "1"), nth(name, "2"), "zz"]));
        assert_eq!(
            names(&folder, &[&format!("d/{}", nth(input, "2"))]).as_array().unwrap().len(),
            1
        );

        let lonely = nth(input, "3");
        folder.write(&format!("d/{lonely}"), "");
        let file_name = lonely.rsplit('/').next().unwrap();
        folder.judge(&["d"], "echo").refuses(&format!("{file_name}: no .out")).prints("3 passed");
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
    folder.write("testcases/a.in", "2").judge(&[], "echo").refuses("a.in: no .out");
    folder.write("testcases/a.ans", "2");
    assert_eq!(names(&folder, &[]), json!(["1", "a"]));
}

#[test]
fn names_what_it_could_not_judge() {
    let folder = Folder::new();
    folder.kit(&["test"]).refuses("testcases: ").refuses("os error 2");
    folder.write("testcases/notes.txt", "").kit(&["test"]).refuses("testcases: no testcases");
    folder.kit(&["test", "testcases/notes.txt"]).refuses("not an input file");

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

/// A folder `d` with these files. Each holds `1`, or what follows its `=`.
pub fn folder_with(files: &str) -> Folder {
    let folder = Folder::new();
    for file in files.split(' ') {
        let (name, text) = file.split_once('=').unwrap_or((file, "1"));
        folder.write(&format!("d/{name}"), text);
    }
    folder
}

#[test]
fn every_file_is_judged_or_counted_in_one_note() {
    for (files, cases, unused) in [
        ("a/1.in a/1.out b/in/1.txt b/out/1.txt", "a/1 b/in/1", 0),
        ("1.in 1.out README.md main.cpp input.py output.py .git/HEAD .DS_Store", "1", 0),
        ("in/1.txt out/1.txt in/big/2.txt out/big/2.txt", "in/1 in/big/2", 0),
        (
            "in/log-in.txt out/log-in.txt in/log-out.txt=2 out/log-out.txt=2",
            "in/log-in in/log-out",
            0,
        ),
        ("1-2.in 1-2.out 1_2.in=2 1_2.out=2 -1.in=3 -1.out=3 1.in=4 1.out=4", "-1 1 1-2 1_2", 0),
        ("1.in 1.out input1.txt=2 output1.txt=2", "1 input1", 0),
        ("input.txt output.txt main.c", "input", 0),
        ("1.in 1.out b/input.txt b/output.txt", "1 b/input", 0),
        ("input1.txt expected1.txt output1.txt=stale", "input1", 1),
        ("input1.txt expected_output1.txt output1.txt=stale", "input1", 1),
        ("1.in 1.expected 1.out=stale", "1", 1),
        ("1.in 1.out 1.output=stale", "1", 1),
        ("in/x.in out/x.out gen/x.in", "in/x", 1),
        ("1.in 1.out I.2 O.2", "1", 2),
        ("q.in.1a q.out.1a input.7z=2 output.7Z=3", "q.in.1a", 2),
        ("1.in 1.out input.txt=2 output.txt=3", "1", 2),
        ("t/1.in t/1.out src/main.c src/input.txt=2 src/output.txt=3", "t/1", 2),
        (
            "in/1.txt out/1.txt input.txt target/build/a/output target/build/a/root-output",
            "in/1",
            3,
        ),
        ("1.in 1.out input.o=2 output.o=3 a.dat b.dat c.dat", "1", 5),
    ] {
        let folder = folder_with(files);
        assert_eq!(names(&folder, &["d"]), json!(Vec::from_iter(cases.split(' '))), "{files}");
        let note = folder.judge(&["d"], "echo").stderr;
        assert_eq!(note.lines().count(), usize::from(unused > 0), "{files}: {note}");
        assert!(unused == 0 || note.starts_with(&format!("queen-kit: {unused} file")), "{note}");
    }
}

#[test]
fn expected_beats_the_last_runs_output() {
    let folder = folder_with("input1.txt output1.txt expected1.txt=2");
    for path in ["d", "d/input1.txt"] {
        folder.judge(&[path], "echo").exits(1).prints("expected \"2\"");
    }
    folder_with("1.in 1.out 1.answer=2").judge(&["d"], "echo").refuses("two answers that differ");
    folder_with("in1.txt input1.txt out1.txt").judge(&["d"], "echo").refuses("two inputs");
}

#[test]
fn the_answers_may_lie_beside_the_path() {
    let folder = folder_with("in/1.in out/1.out in/big/2.in out/big/2.out out/3.out");
    assert_eq!(names(&folder, &["d/in"]), json!(["1", "big/2"]));
    assert_eq!(names(&folder, &["d/in/big/"]), json!(["2"]));
    folder.write("d/gen/1.in", "other bytes").judge(&["d"], "echo").refuses("1.in: no .out");
}

#[test]
fn a_past_runs_output_is_the_answer_of_no_case_in_its_set() {
    for (files, lonely) in [
        ("input/1.txt expected/1.txt output/1.txt input/2.txt output/2.txt", "d/input/2.txt"),
        ("in/a/1.txt expected/a/1.txt out/a/1.txt in/b/2.txt out/b/2.txt", "d/in/b/2.txt"),
        ("1.in 1.expected 1.out 2.in 2.out", "d/2.in"),
        ("input1.txt expected1.txt output_1.txt input2.txt output_2.txt", "d/input2.txt"),
        ("1/input.txt 1/expected.txt 1/output.txt 2/input.txt 2/output.txt", "d/2/input.txt"),
    ] {
        let ran = folder_with(files).judge(&["d"], "echo").refuses(": no `expected` file");
        assert!(ran.stderr.replace('\\', "/").contains(&format!("{lonely}: no")), "{ran:?}");
        ran.prints("1 passed, 0 failed, 1 not judged");
    }
    let folder = folder_with("1.in 1.expected 1.out 2.in 2.out");
    folder.judge(&["d/2.in"], "echo").refuses("no `expected`");

    for (files, cases) in [
        ("1.in 1.expected 2.in 2.out", "1 2"),
        ("1.in 1.expected 1.out=stale 2.in 2.ans 2.out=stale", "1 2"),
        ("a/1.in a/1.expected a/1.out a/2.in a/2.expected b/1.in b/1.out", "a/1 a/2 b/1"),
        ("1.in 1.expected 1.out in/1.txt out/1.txt", "1 in/1"),
    ] {
        assert_eq!(names(&folder_with(files), &["d"]), json!(Vec::from_iter(cases.split(' '))));
    }
}

#[test]
fn among_folders_of_one_case_each_a_lone_input_is_an_error() {
    for files in [
        "1/input.txt 1/output.txt 2/input.txt",
        "1/input.txt 1/output.txt 2/in",
        "1/1.in 1/1.out 2/2.in",
    ] {
        folder_with(files).judge(&["d"], "echo").refuses(": no .out").prints("1 passed");
    }
    assert_eq!(
        names(&folder_with("a/in/1.txt a/out/1.txt a/input.txt"), &["d"]),
        json!(["a/in/1"])
    );
}

#[test]
fn the_spelling_of_a_path_changes_nothing() {
    let folder = folder_with("in/1.txt out/1.txt in/big/2.txt=2 out/big/2.txt=2");
    let absolute = folder.path("d/in");
    for (place, path) in [
        ("d/in", "."),
        ("d/in/big", ".."),
        ("d/out", "../in/"),
        ("d", "./in/big/../."),
        ("", absolute.to_str().unwrap()),
    ] {
        folder.judge_from(place, &[path], "echo").exits(0).prints("2 passed");
    }
    folder.judge_from("d/in/big", &["2.txt"], "echo").exits(0).prints("1 passed");
    folder.judge(&["d/in", "./d", "d/out/../in/1.txt"], "echo").exits(0).prints("2 passed");
}

#[test]
fn the_names_of_the_folders_above_change_nothing() {
    for above in ["answers", "out", "in", "expected/input"] {
        for (files, case) in [
            ("01 01.a", "01"),
            ("01 01.out", "01"),
            ("1.in 1.out", "1"),
            ("1.input 1.expected 1.txt=other", "1"),
            ("in/1 out/1", "in/1"),
        ] {
            let below = files.split(' ').map(|file| format!("{above}/{file}")).collect::<Vec<_>>();
            let (folder, path) = (folder_with(&below.join(" ")), format!("d/{above}"));
            assert_eq!(names(&folder, &[&path]), json!([case]), "{below:?}");
            folder.judge_from(&path, &["."], "echo").exits(0).prints("1 passed");
        }
    }
    let twins = folder_with("in/1.in in/1.out input/1.in=2 input/1.out=2");
    assert_eq!(names(&twins, &["d/in"]), json!(["1"]));
}

#[test]
fn half_a_case_in_a_hidden_folder_is_no_error() {
    let folder =
        folder_with("1.in 1.out .venv/lib/MANIFEST.in=2 .cache/a.out .more/2.in .more/2.out");
    assert_eq!(names(&folder, &["d"]), json!([".more/2", "1"]));
    folder.judge(&["d/.venv"], "echo").refuses("MANIFEST.in: no .out");
}

#[test]
fn the_note_and_the_error_show_the_two_flags() {
    let ran = folder_with("in/1.txt out/1.txt ref/1.txt=2").judge(&["d"], "echo").exits(0);
    let note = ran.stderr.replace('\\', "/").replace('"', "'");
    assert!(note.contains("d/ref/1.txt. It paired d/in/1.txt with d/out/1.txt."), "{note}");
    assert!(note.ends_with(" --input 'd/in/{}.txt' --answer 'd/ref/{}.txt'\n"), "{note}");
    let ran = folder_with("1.dat 1.exp").judge(&["d"], "echo");
    ran.refuses("1.out. For another layout, give flags such as --input ").notes(" --answer ");
}
