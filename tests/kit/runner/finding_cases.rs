//! `queen-kit test`: what it says of the files that it finds. The rules have unit tests in
//! `src/kit/runner/pairing`.

use crate::common::*;

#[test]
fn names_what_it_could_not_judge() {
    let folder = Folder::new();
    folder.kit(&["test"]).refuses("so give a PATH");
    folder.kit(&["test", "absent"]).refuses("absent: ").refuses("os error 2");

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
fn one_note_counts_the_files_that_are_in_no_case() {
    let ran = folder_with("1.in 1.out a.dat b.dat main.c").judge(&["d"], "echo").exits(0);
    assert_eq!(ran.notes("2 files in no testcase").stderr.lines().count(), 1);
}

#[test]
fn the_kits_own_solution_does_not_pass_in_place_of_a_program_among_the_paths() {
    let folder = folder_with("1.in 1.out main.py");
    let ran = folder.kit(&["test", "d/1.in", "d/1.out", "d/main.py"]);
    assert_eq!(ran.refuses("put its command after --").stdout, "");
}

#[test]
fn each_case_in_doubt_is_counted_and_the_flags_open_the_folder() {
    let folder = folder_with("1.in 1.out 1.wanted 2.in 2.out 2.wanted=2 3.in 3.out");
    let ran = folder.judge(&["d"], "echo").refuses("2.wanted: either could be the answer");
    ran.prints("1 passed, 0 failed, 2 not judged");
    folder.judge(&["d/1.in"], "echo").refuses("--input and --answer").omits("AC");

    let flags = ["--input", "d/{}.in", "--answer", "d/{}.wanted"];
    folder.judge(&flags, "echo").prints("expected \"2\"").prints("1 passed, 1 failed");
}

#[test]
fn the_note_leaves_out_the_program_that_is_judged() {
    let folder = folder_with("1.in 1.out");
    copy_program(&PUPPET, &folder.path("d/a.out"));
    for options in [&["d"][..], &["d/1.in", "d/a.out"]] {
        assert_eq!(folder.judge(options, "echo").exits(0).stderr, "");
    }
}
