//! `queen-kit export icpc`

use std::fs;

use crate::common::*;

#[test]
fn the_package_holds_every_position_and_a_strict_validator() {
    if !has("rustc") {
        return;
    }
    let folder = Folder::new();
    folder.kit(&["export", "icpc", "queen"]).exits(0);
    assert!(folder.read("queen/data/secret/every-position.in") == *ALL_INPUT);
    assert!(folder.read("queen/data/secret/every-position.ans") == *ALL_ANSWERS);
    assert_eq!(folder.read("queen/data/sample/01-example-1.in"), "1 1 8 8 2 3\n");
    let own = folder.kit(&["export", "plain"]).stdout;
    assert_eq!(folder.read("queen/submissions/accepted/solution.rs"), own);
    let wrong = files_in(folder.path("queen/submissions/wrong_answer"));
    assert_eq!(wrong.len(), files_in(format!("{PROBLEM}/wrong")).len());

    folder.compile("rustc", "2015", &folder.read("queen/input_validators/validate.rs"));
    let validate = |text: &str| run(folder.command(folder.path("main")).write_stdin(text));
    validate(&ALL_INPUT).exits(42);
    validate(&format!("{}1 1 8 8 2 3\n", *ALL_INPUT)).exits(43);
    for text in
        ["", "1 1 8 8 2 3", "1 1 8 8 2 3\r\n", "1 1 8 8 2 3\n\n", "1,1 8 8 2 3\n", "1 1 8 9 2 3\n"]
    {
        validate(text).exits(43);
    }
    for text in ["1 1 1 1 2 3\n", "2 3 8 8 2 3\n", "1 1 2 3 2 3\n"] {
        validate(text).exits(43);
    }
}

#[test]
fn verifyproblem_accepts_the_package() {
    if has("verifyproblem") {
        let folder = Folder::new();
        folder.kit(&["export", "icpc", "queen"]).exits(0);
        // It compiles in edition 2021, which a user's own src/lib.rs need not.
        let frozen = folder.write("a.rs", fixture("right.rs")).kit(&["export", "plain", "a.rs"]);
        folder.write("queen/submissions/accepted/solution.rs", frozen.stdout);
        let parts = "queen -p config data graders submissions validators".split(' ');
        let ran =
            run(folder.command("verifyproblem").args(parts).env_remove("TMPDIR").env_remove("TMP"));
        ran.exits(0).prints(" 0 errors, 0 warnings");
    }
}

#[test]
fn the_package_needs_an_empty_folder_with_a_legal_name() {
    let folder = Folder::new();
    folder.write("used/mine", "mine").kit(&["export", "icpc", "used"]).refuses("already has files");
    folder.kit_without_tools(&["export", "icpc", "absent/../used"]).refuses("already has files");
    assert_eq!(files_in(folder.path("used")).len(), 1);
    folder.kit(&["export", "icpc", "The-Queen"]).refuses("only a-z and 0-9");
    assert!(!folder.path("The-Queen").exists());
    folder.kit(&["export", "icpc"]).refuses("DIR");
}

#[test]
fn an_empty_folder_gets_a_package_with_what_domjudge_reads() {
    let folder = Folder::new();
    fs::create_dir(folder.path("queen")).unwrap();
    folder.kit_without_tools(&["export", "icpc", "queen/"]).exits(0);
    assert_eq!(folder.read("queen/domjudge-problem.ini"), "timelimit = 2\n");
    let text = folder.read("queen/problem.txt");
    assert!(text.starts_with("Capture the Queen\n") && text.contains("from 1 to 249,984 lines"));
    assert!(!text.contains(['\\', '$', '{', '}']), "{text}");
    let [input, answers] = ["in", "ans"]
        .map(|end| folder.read(&format!("queen/data/sample/03-several-positions.{end}")));
    assert_eq!(answers, "2\n1\n1\n");
    assert!(text.contains(&input) && input.lines().count() == 3);
}
