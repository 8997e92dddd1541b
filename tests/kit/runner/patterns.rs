//! `queen-kit test --input PATTERN --answer PATTERN`

use serde_json::json;

use crate::common::*;

fn judge(files: &str, input: &str, answer: &str) -> Ran {
    folder_with(files).judge_from("d", &["--input", input, "--answer", answer], "echo")
}

#[test]
fn any_layout_is_paired_in_natural_order() {
    for (input, answer) in [
        ("I.{}", "O.{}"),
        ("{}.dat", "{}.exp"),
        ("in/{}.txt", "ref/{}.txt"),
        ("case {}/q", "case {}/a"),
        ("{}/{}.q", "all/{}.a"),
        ("t/{}", "t/{}.clue"),
        ("./t/{}.q", "t/{}"),
    ] {
        let folder = Folder::new();
        for name in ["10", "2", "ä[1]"] {
            folder.write(&input.replace("{}", name), name).write(&answer.replace("{}", name), name);
        }
        folder.write("t/.DS_Store", "").write("in/._2.txt", "");
        let flags = ["--input", input, "--answer", answer];
        assert_eq!(names(&folder, &flags), json!(["2", "10", "ä[1]"]), "{input}");
    }
}

#[test]
fn a_failed_case_is_named_by_flags_that_run_it_alone() {
    let folder = folder_with("1.q 1.a 2.q 2.a=2");
    let ran = folder.judge(&["--input", "d/{}.q", "--answer", "d/{}.a"], "echo").exits(1);
    let flags = ran.stdout.split_once("Failed: ").unwrap().1.lines().next().unwrap();
    assert_eq!(flags, "--input d/2.q --answer d/2.a");
    let again = folder.judge(&Vec::from_iter(flags.split(' ')), "echo");
    again.exits(1).prints("0 passed, 1 failed (1 WA)\n");
}

#[test]
fn what_has_no_partner_is_refused_and_the_rest_is_counted() {
    judge("1.q 1.a 2.q 3.a", "{}.q", "{}.a")
        .refuses("2.q: its answer, 2.a, is missing")
        .refuses("3.a: its input, 3.q, is missing")
        .prints("1 passed, 0 failed, 2 not judged");
    judge("1 1.clue 2.clue", "{}", "{}.clue").refuses("2.clue: ").prints("1 not judged");
    judge("1.q 1.a 2.Q 2.A main.c", "{}.q", "{}.a").exits(0).notes("2 files in no testcase");
    judge("1.q 1.a", "{}.x", "{}.y").refuses("no file matches");
    judge("1.q 1.a", "absent/{}.q", "{}.a").refuses("no file matches --input absent");
    judge("1.q 1.a", "1.q", "2.a").refuses("2.a: not a readable");
    judge("1.q 1.a", "{}.q", "1.a").refuses("must both have {}");
    for (input, answer) in [("{}.q", "{}.q"), ("1.q", "./1.q"), ("{}.q", "../d/{}.q")] {
        assert_eq!(judge("1.q", input, answer).refuses("both the input and the answer").stdout, "");
    }
}

#[test]
fn the_flags_take_the_place_of_any_path() {
    let (folder, flags) = (folder_with("1.q 1.a"), ["--input", "d/{}.q", "--answer", "d/{}.a"]);
    folder.judge(&[&["d"], &flags[..]].concat(), "echo").refuses("the place of a PATH");
    folder.judge(&flags[..2], "echo").refuses("--answer");
    let mut command = folder.command(KIT);
    command.env("QUEEN_TESTCASES", "elsewhere").arg("test").args(flags);
    run(command.args(["--", &PUPPET, "echo"])).exits(0);
}
