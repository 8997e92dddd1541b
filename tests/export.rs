//! `queen-kit export`: each text is compiled outside the crate and run on every position.

mod common;

use std::fs;

use common::*;

const HEAD: &str =
    "pub fn min_moves_to_capture_the_queen(a: i32, b: i32, c: i32, d: i32, e: i32, f: i32) -> i32";

/// A right solution with every habit that a judge would reject.
const KEPT_AS_PEOPLE_DO: &str = include_str!("habits/rust.rs");

fn assert_right(folder: &Folder, program: &str) {
    let answer =
        |input: &str| run(folder.command(folder.path(program)).write_stdin(input)).exits(0);
    assert!(answer(&ALL_INPUT).stdout == *ALL_ANSWERS);
    assert_eq!(answer("1 1 8 8 2 3").stdout, "2\n");
}

fn export(target: &str, source: &str) -> Ran {
    Folder::new().write("mine.rs", source).kit(&["export", target, "mine.rs"])
}

/// The kit's own export, and that of a user's file.
fn exports(target: &str) -> [String; 2] {
    let saved_on_windows = format!("\u{feff}{}", KEPT_AS_PEOPLE_DO.replace('\n', "\r\n"));
    [Folder::new().kit(&["export", target]), export(target, &saved_on_windows)]
        .map(|ran| ran.exits(0).stdout)
}

#[test]
fn leetcode_fits_in_the_middle_of_a_wrapper() {
    let (folder, wrapper) = (Folder::new(), format!("{PROBLEM}/templates/plain.rs"));
    let wrapper = fs::read_to_string(wrapper).unwrap();
    let source = fs::read_to_string(format!("{ROOT}/src/lib.rs")).unwrap();
    let block = &source[source.find("impl Solution").unwrap()..source.find("\n}\n").unwrap() + 3];
    assert!(exports("leetcode")[0].ends_with(block));
    for text in exports("leetcode") {
        folder.compile("rustc", "2024", &format!("const _: () = ();\n{text}{wrapper}"));
        assert_right(&folder, "main");
    }
}

#[test]
fn plain_compiles_in_every_edition() {
    let folder = Folder::new();
    for text in exports("plain") {
        for edition in ["2015", "2018", "2021", "2024"] {
            folder.compile("rustc", edition, &text);
            assert_right(&folder, "main");
        }
    }
}

#[test]
fn plain_compiles_under_rust_1_31() {
    if has("rustc-1.31") {
        let folder = Folder::new();
        run(folder.command("rustc-1.31").arg("--version")).prints("1.31.");
        for edition in ["2015", "2018"] {
            folder.compile("rustc-1.31", edition, &exports("plain")[0]);
            assert_right(&folder, "main");
        }
    }
}

#[test]
fn atcoder_builds_with_atcoders_crates() {
    let folder = Folder::new();
    let manifest = "[package]\nname = 'main'\nedition = '2024'\n[dependencies]\n\
                    proconio = '=0.5.0'\nitertools = '=0.14.0'\n[lints.rust]\nwarnings = 'deny'";
    folder.write("Cargo.toml", manifest);
    let with_itertools = KEPT_AS_PEOPLE_DO.replace(".collect::<Vec<_>>()", ".collect_vec()");
    export("plain", &with_itertools).refuses("needs the crate `itertools`");
    let [own, users] = exports("atcoder");
    // With no itertools at hand, the kit cannot tell that HashMap is no trait, and keeps it.
    let with_itertools = export("atcoder", &with_itertools).exits(0).stdout;
    for text in [own, users, format!("#![allow(unused_imports)]\n{with_itertools}")] {
        assert!(text.contains("input!"));
        folder.write("src/main.rs", text);
        run(folder.command("cargo").args(["build", "--release", "--offline", "--target-dir=out"]))
            .exits(0);
        assert_right(&folder, "out/release/main");
    }
}

#[test]
fn keeps_comments_and_layout_and_drops_the_rest() {
    let source = format!(
        "#!/usr/bin/env rust-script\n//! About the file.\n#![allow(unused)]\nuse super::*;\n\
         use crate::Solution;\nmod position;\n\nimpl super::Solution {{\n    // Why.\n    {HEAD} {{\n\n\n        \
         let position = [a,b,c,d,e,f];   // wide\n        helper(position.len())\n    }}\n\n    \
         // Not this.\n    fn unused() {{}}\n}}\n\n// Nor this.\nfn main() {{ only_main() }} // Nor this.\n\n\
         fn only_main() {{}}\n\n/// Helps.\nfn helper(_: usize) -> i32 {{ 2 }}\n\n\
         impl super::Solution for Solution {{ {HEAD} {{ 0 }} }}\n"
    );
    let expected = format!(
        "// About the file.\n\nimpl Solution {{\n    // Why.\n    {HEAD} {{\n\n\n        \
         let position = [a,b,c,d,e,f];   // wide\n        helper(position.len())\n    }}\n}}\n\n\
         /// Helps.\nfn helper(_: usize) -> i32 {{ 2 }}\n"
    );
    assert_eq!(export("leetcode", &source).exits(0).stdout, expected);
}

#[test]
fn lifts_a_solution_out_of_its_module() {
    let block = format!("impl Solution {{ {HEAD} {{ 2 }} }}\n");
    let source = format!("pub mod p3001 {{\npub struct Solution;\n{block}}}\nfn main() {{}}");
    assert_eq!(export("leetcode", &source).exits(0).stdout, block);
}

#[test]
fn a_module_from_a_glob_is_not_taken_for_a_crate() {
    let source = format!("use std::*;\nimpl Solution {{ {HEAD} {{ cmp::max(a, b) }} }}\n");
    assert_eq!(export("leetcode", &source).exits(0).stdout, source);
}

#[test]
fn keeps_a_no_break_space_where_rust_allows_one() {
    let block = format!("impl Solution {{ {HEAD} {{ /*\u{a0}*/ \"\u{a0}\".len() as i32 }} }}\n");
    assert_eq!(export("leetcode", &block).exits(0).stdout, block);
}

#[test]
fn names_the_cause_and_prints_nothing() {
    let with =
        |items: &str, body: &str| format!("{items}\nimpl Solution {{ {HEAD} {{ {body} }} }}");
    for (target, source, message) in [
        ("plain", with("", "let = 1"), "mine.rs: line 2 does not parse"),
        ("plain", with("", "\u{a0}2"), "line 2 does not parse as Rust: it has a no-break"),
        ("plain", with("\u{3000}", "2"), "line 1 does not parse as Rust: it has a no-break"),
        ("plain", with("use itertools::Itertools;", "typo"), "`queen-kit check` shows what else"),
        ("plain", "fn main() {}".into(), "no such method"),
        ("plain", with("", "2").replace("a: i32", "&self"), "wrong signature"),
        ("plain", with("", "2").replace("-> i32", "-> usize"), "wrong signature"),
        ("plain", with("", "2").repeat(2), "defined 2 times"),
        (
            "plain",
            with("use itertools::iproduct;", "iproduct!(0..a).count() as i32"),
            "`itertools`",
        ),
        ("leetcode", with("", "use proconio::input; 2"), "`proconio`"),
        ("atcoder", with("", "vec![rand::random()][0]"), "`rand`"),
        (
            "plain",
            with("use crate::util::gap;", "gap(a)"),
            "`crate::util`, which is in another file",
        ),
        ("plain", with("mod util;", "util::gap(a)"), "in another file"),
        ("plain", " ".repeat(2 << 20), "larger than 1 MiB"),
    ] {
        assert_eq!(export(target, &source).refuses(message).stdout, "");
    }
    Folder::new().kit(&["export", "plain", "absent.rs"]).refuses("cannot read absent.rs");
}

#[test]
fn the_package_holds_every_position_and_a_strict_validator() {
    let folder = Folder::new();
    folder.kit(&["export", "icpc", "queen"]).exits(0);
    assert!(folder.read("queen/data/secret/every-position.in") == *ALL_INPUT);
    assert!(folder.read("queen/data/secret/every-position.ans") == *ALL_ANSWERS);
    assert_eq!(folder.read("queen/data/sample/01-example-1.in"), "1 1 8 8 2 3\n");
    assert_eq!(folder.read("queen/submissions/accepted/solution.rs"), exports("plain")[0]);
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
        let parts = "queen -p config data graders submissions validators".split(' ');
        let ran = run(folder.command("verifyproblem").args(parts).env_remove("TMPDIR"));
        ran.exits(0).prints(" 0 errors, 0 warnings");
    }
}

#[test]
fn the_package_needs_an_empty_folder_with_a_legal_name() {
    let folder = Folder::new();
    folder.write("used/mine", "mine").kit(&["export", "icpc", "used"]).refuses("already has files");
    assert_eq!(files_in(folder.path("used")).len(), 1);
    folder.kit(&["export", "icpc", "The-Queen"]).refuses("only a-z and 0-9");
    assert!(!folder.path("The-Queen").exists());
    folder.kit(&["export", "icpc"]).refuses("DIR");
    fs::create_dir(folder.path("empty")).unwrap();
    folder.kit(&["export", "icpc", "empty/"]).exits(0);
}
