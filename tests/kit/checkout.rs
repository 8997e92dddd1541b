//! An installed kit, inside a checkout whose `src/lib.rs` the user has changed.

use std::fs;

use crate::common::*;

const OWN: &str = include_str!("../../src/lib.rs");

fn checkout(solution: &str) -> Folder {
    let folder = Folder::new();
    folder.write("Cargo.toml", fs::read(format!("{ROOT}/Cargo.toml")).unwrap());
    folder.write("src/kit/main.rs", "").write("src/lib.rs", solution);
    folder.case("a", "1 1 8 8 2 3", "2");
    folder
}

fn edited() -> String {
    format!("pub struct Solution;\nimpl Solution {{ {HEAD} {{ 3001 }} }}\n")
}

#[test]
fn test_refuses_to_judge_the_old_solution() {
    let folder = checkout(&edited());
    for place in ["", "src/kit"] {
        let mut command = folder.command(KIT);
        let ran =
            run(command.current_dir(folder.path(place)).arg("test").arg(folder.path("testcases")));
        assert_eq!(ran.refuses("judge.sh").refuses("cargo kit test").stdout, "");
    }
    folder.judge(&[], "print 2").exits(0);
}

#[test]
fn export_takes_the_edited_file_and_says_so() {
    let folder = checkout(&edited());
    for target in ["leetcode", "plain", "atcoder"] {
        let ran = run(folder.command(KIT).current_dir(folder.path("src")).args(["export", target]));
        assert!(ran.exits(0).prints("{ 3001 }").stderr.contains("exporting your"));
    }
    folder.kit(&["export", "plain", "-o", "src/lib.rs"]).refuses("is being exported");
    folder.kit_without_tools(&["export", "icpc", "queen"]).exits(0).notes("built-in");
    assert!(!folder.read("queen/submissions/accepted/solution.rs").contains("{ 3001 }"));
}

#[test]
fn line_ends_and_a_bom_are_no_edit() {
    let saved = OWN.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\n', "\r\n");
    let folder = checkout(&format!("\u{feff}{saved}"));
    folder.kit(&["test"]).exits(0);
    let ran = folder.kit(&["export", "leetcode"]).exits(0).omits("pub mod");
    assert!(!ran.stderr.contains("exporting your"));
}

#[test]
fn another_crate_changes_nothing() {
    let same_name = checkout(&edited());
    fs::remove_dir_all(same_name.path("src/kit")).unwrap();
    let other_name = checkout(&edited());
    other_name
        .write("Cargo.toml", "[package]\nname = 'a'\n[dependencies]\ncapture-the-queen = '1'");
    for folder in [same_name, other_name] {
        folder.kit(&["test"]).exits(0);
        folder.kit(&["export", "leetcode"]).exits(0).omits("{ 3001 }");
    }
}
