//! `queen-kit export`: each text is compiled outside the crate and run on every position.

use std::collections::HashSet;
use std::fs;

use crate::common::*;

#[track_caller]
fn assert_answers(folder: &Folder, program: &str, answers: &str) {
    let answer =
        |input: &str| run(folder.command(folder.path(program)).write_stdin(input)).exits(0);
    assert!(answer(&ALL_INPUT).stdout == answers);
    assert_eq!(answer("1 1 1 2 2 1").stdout, "1\n");
}

fn export(target: &str, source: &str) -> Ran {
    Folder::new().write("mine.rs", source).kit(&["export", target, "mine.rs"])
}

/// A solution with every habit that a judge would reject, saved on Windows.
fn untidy() -> String {
    format!("\u{feff}{}", fixture("habits.rs").replace('\n', "\r\n"))
}

#[track_caller]
fn assert_both_answer(leetcode: &str, plain: String, answers: &str) {
    let main = include_str!("../../../src/kit/assets/export/plain.rs");
    let in_leetcodes_file = format!("{leetcode}\nstruct Solution;\n\n{main}");
    let folder = Folder::new();
    // Often the two are one text.
    for program in HashSet::from([in_leetcodes_file, plain]) {
        folder.compile("rustc", "2024", &program);
        assert_answers(&folder, "main", answers);
    }
}

#[test]
fn the_kits_own_solution_exports() {
    if has("rustc") {
        let folder = Folder::new();
        let [leetcode, plain] =
            ["leetcode", "plain"].map(|it| folder.kit(&["export", it]).exits(0).stdout);
        assert_both_answer(&leetcode, plain, &ALL_ANSWERS);
    }
}

#[test]
fn each_export_answers_as_its_source_does() {
    if !has("rustc") {
        return;
    }
    let assert_exports = |source: &str, answers: &str| {
        let [leetcode, plain] =
            ["leetcode", "plain"].map(|target| export(target, source).exits(0).stdout);
        // LeetCode has this crate, and a plain rustc does not.
        assert_both_answer(&leetcode.replace("use itertools::Itertools;", ""), plain, answers);
    };
    for name in ["glob-in-pattern.rs", "local-shadows-helper.rs", "macro-in-module.rs"] {
        assert_exports(&fixture(name), &ALL_ANSWERS);
    }
    assert_exports(&fixture("const-in-pattern.rs"), &ALL_ANSWERS.replace('2', "0"));
    assert_exports(&untidy(), &ALL_ANSWERS);

    // These call `right`.
    let shadows = fixture("local-shadows-helper.rs");
    let right = &shadows[shadows.find("fn right").unwrap()..];
    for file in files_in(format!("{ROOT}/tests/fixtures/varied")) {
        let source = fs::read_to_string(file).unwrap() + right;
        check("rs", &source, &ONE).exits(0);
        assert_exports(&source, &ALL_ANSWERS);
    }
}

#[test]
fn a_derived_solution_goes_into_a_whole_program_alone() {
    if has("rustc") {
        let (folder, source) = (Folder::new(), fixture("derived-solution.rs"));
        folder.compile("rustc", "2024", &export("plain", &source).exits(0).stdout);
        assert_answers(&folder, "main", &ALL_ANSWERS);
        assert_eq!(export("leetcode", &source).refuses("bare `struct Solution;`").stdout, "");
    }
}

#[test]
fn plain_compiles_in_every_edition_or_says_so() {
    if has("rustc") {
        let folder = Folder::new();
        for source in [fixture("right.rs"), untidy()] {
            let ran = export("plain", &source).exits(0);
            assert_eq!(ran.stderr, "");
            folder.compile("rustc", "2015", &ran.stdout);
            assert_answers(&folder, "main", &ALL_ANSWERS);
            for edition in ["2018", "2021", "2024"] {
                let arguments = ["main.rs", "--emit=metadata", "--edition", edition];
                run(folder.command("rustc").args(arguments)).exits(0);
            }
        }
        let warnings =
            export("plain", &solution_that("rs", "println!(\"{:?}\", u8::try_from(a));"))
                .exits(0)
                .stderr;
        assert!(warnings.contains("edition 2015") && warnings.lines().count() == 1, "{warnings}");
        assert!(!warnings.contains("edition 2021"));
    }
}

#[test]
fn plain_compiles_under_rust_1_31() {
    if has("rustc-1.31") {
        let folder = Folder::new();
        run(folder.command("rustc-1.31").arg("--version")).prints("1.31.");
        folder.write("a.rs", solution_that("rs", "print!(\"{}\", a); println!();"));
        for edition in ["2015", "2018"] {
            folder.compile("rustc-1.31", edition, &folder.kit(&["export", "plain", "a.rs"]).stdout);
            assert_answers(&folder, "main", &ALL_ANSWERS);
            folder.compile(
                "rustc-1.31",
                edition,
                &folder.kit(&["export", "plain", "--count", "a.rs"]).stdout,
            );
        }
    }
}

#[test]
fn atcoder_builds_with_atcoders_crates() {
    if !has("cargo") {
        return;
    }
    let folder = Folder::new();
    let manifest = "[package]\nname = 'main'\nedition = '2024'\n[dependencies]\n\
                    proconio = '=0.5.0'\nitertools = '=0.14.0'";
    folder.write("Cargo.toml", manifest);
    let build = |text: &str| {
        assert!(text.contains("input!"));
        let mut cargo = folder.write("src/main.rs", text).command("cargo");
        run(cargo.args(["build", "--offline", "--target-dir=out"])).exits(0);
    };
    let with_itertools = untidy().replace(".collect::<Vec<_>>()", ".collect_vec()");
    export("plain", &with_itertools).refuses("needs the crate `itertools`");
    for source in [untidy(), with_itertools] {
        build(&export("atcoder", &source).exits(0).stdout);
        assert_answers(&folder, "out/debug/main", &ALL_ANSWERS);
    }
    build(
        &folder
            .write("a.rs", fixture("right.rs"))
            .kit(&["export", "atcoder", "--count", "a.rs"])
            .stdout,
    );
    folder.kit(&["check", "--batch", "--count", "--", "out/debug/main"]).exits(0);
}

#[test]
fn plain_reads_a_count_if_asked() {
    if has("rustc") {
        let folder = Folder::new();
        folder.compile(
            "rustc",
            "2024",
            &folder.kit(&["export", "plain", "--count"]).exits(0).stdout,
        );
        folder.kit(&["check", "--batch", "--count", "--", "./main"]).exits(0);
        folder.kit(&["export", "leetcode", "--count"]).refuses("plain and atcoder");
    }
}

#[test]
fn what_it_cannot_compile_it_prints_with_a_warning() {
    let folder = Folder::new();
    let source = format!("use std::fmt;\nimpl Solution {{ {HEAD} {{ 2 }} }}\n");
    folder.write("a.rs", format!("{source}fn main() {{}}"));
    let ran = folder.kit_without_tools(&["export", "leetcode", "a.rs"]).exits(0);
    assert_eq!(ran.stdout, source);
    assert!(ran.stderr.contains("not compiled") && ran.stderr.contains("rustc"));
    if has("rustc") {
        for path in ["ac_library::Dsu", "num_traits::Zero", "rand::Rng"] {
            let ran = export("atcoder", &source.replace("std::fmt", path)).exits(0).prints(path);
            assert!(ran.stderr.contains("not compiled") && !ran.stderr.contains("lacks"));
        }
    }
}

#[test]
fn a_long_chain_of_helpers_is_kept_whole() {
    if has("rustc") {
        let chain: String =
            (0..3000).map(|n| format!("fn h{n}() -> i32 {{ h{}() }}\n", n + 1)).collect();
        let source =
            format!("impl Solution {{ {HEAD} {{ h1500() }} }}\n{chain}fn h3000() -> i32 {{ 2 }}");
        assert_eq!(export("leetcode", &source).exits(0).stdout.lines().count(), 3002);
    }
}

#[test]
fn keeps_comments_and_layout_and_drops_the_rest() {
    if !has("rustc") {
        return;
    }
    let source = format!(
        "#!/usr/bin/env rust-script\n//! About the file.\n#![allow(unused)]\nuse super::*;\n\
         use crate::Solution;\nmod position;\n\nimpl super::Solution {{\n    // Why.\n    {HEAD} {{\n\n\n        \
         let position = [a,b,c,d,e,f];   // wide\n        helper(position.len())\n    }}\n\n    \
         // This too.\n    fn unused() {{}}\n}}\n\n// Not this.\nfn main() {{ only_main() }} // Not this.\n\n\
         fn only_main() {{}}\n\n/// Helps.\nfn helper(_: usize) -> i32 {{ 2 }}\n\n\
         impl super::Solution for Solution {{ {HEAD} {{ 0 }} }}\n"
    );
    let expected = format!(
        "// About the file.\n\nimpl Solution {{\n    // Why.\n    {HEAD} {{\n\n\n        \
         let position = [a,b,c,d,e,f];   // wide\n        helper(position.len())\n    }}\n\n    \
         // This too.\n    fn unused() {{}}\n}}\n\nfn only_main() {{}}\n\n/// Helps.\nfn helper(_: usize) -> i32 {{ 2 }}\n"
    );
    assert_eq!(export("leetcode", &source).exits(0).stdout, expected);
}

#[test]
fn a_comment_goes_with_its_item_and_takes_no_code_along() {
    if has("rustc") {
        let kept = format!(
            "impl Solution {{ {HEAD} {{ T.len() as i32 }} }}\nconst T: &str = \"\n// \";\n"
        );
        let source = format!(
            "/*! File. */\nuse absent::Write; // Gone.\n{kept}fn union() {{ absent() }}\n\
             /* Kept.\n// */\n\t// Gone.\n\tfn main() {{}}\t// Gone.\n"
        );
        let expected = format!("/* File. */\n{kept}/* Kept.\n// */\n");
        assert_eq!(export("leetcode", &source).exits(0).stdout, expected);
    }
}

#[test]
fn a_module_from_a_glob_is_not_taken_for_a_crate() {
    let source = format!("use std::*;\nimpl Solution {{ {HEAD} {{ cmp::max(a, b) }} }}\n");
    assert_eq!(export("leetcode", &source).exits(0).stdout, source);
}

#[test]
fn names_the_cause_and_prints_nothing() {
    if !has("rustc") {
        return;
    }
    let with =
        |items: &str, body: &str| format!("{items}\nimpl Solution {{ {HEAD} {{ {body} }} }}");
    for (target, source, message) in [
        ("plain", with("", "let = 1"), "mine.rs:2:"),
        ("plain", with("", "\u{a0}2"), "No-Break Space"),
        ("plain", with("", "(2"), "mismatched closing delimiter"),
        ("plain", with("use itertools::Itertools;", "typo"), "cannot find value `typo`"),
        ("plain", with("", "cmp::max(a, b)"), "it does not compile for the plain target"),
        ("plain", with("", "[1, 2][2]"), "this operation will panic"),
        ("plain", "fn main() {}".into(), "no such method"),
        ("plain", with("", "2").replace("a: i32", "&self"), "mismatched types"),
        ("leetcode", with("", "2").replace("-> i32", "-> usize"), "mismatched types"),
        ("plain", with("", "2").repeat(2), "duplicate definitions"),
        ("plain", with("fn two() -> i32 { absent() }", "two()"), "mine.rs:1:19"),
        ("plain", with("use num::ONE;", "match a { ONE => 1, _ => 2 }"), "needs the crate `num`"),
        (
            "plain",
            with("struct A; impl Drop for A { fn drop(&mut self) { no() } }", "A; 2"),
            "`no`",
        ),
        ("plain", fixture("uses-itertools.rs"), "`itertools`, which the plain target lacks"),
        ("leetcode", with("", "proconio::input!(n: i32); n"), "`proconio`, which LeetCode lacks"),
        ("leetcode", with("use num::abs;", "abs(a)"), "`num`, which LeetCode lacks"),
        ("plain", with("use crate::util::gap;", "gap(a)"), "in another file"),
        ("plain", with("mod util;", "util::gap(a)"), "in another file"),
        ("plain", " ".repeat(2 << 20), "larger than 1 MiB"),
    ] {
        assert_eq!(export(target, &source).refuses(message).stdout, "");
    }
    Folder::new().kit(&["export", "plain", "absent.rs"]).refuses("cannot read absent.rs");
    for other in ["a.py", "a.kt"] {
        Folder::new()
            .write(other, "")
            .kit(&["export", "plain", other])
            .refuses("takes a Rust file");
    }
}

#[test]
fn what_another_configuration_needs_is_kept() {
    if has("rustc") {
        let folder = Folder::new();
        let with_imports = format!(
            "use std::io::Write;\nuse proconio::input;\nconst WIDTH: usize = 2;\nfn unused() {{}}\n{}\n\
             fn main() {{ input!(_n: i32); }}",
            solution_that(
                "rs",
                "#[cfg(debug_assertions)] writeln!(std::io::stderr(), \"{WIDTH}\").ok();"
            )
        );
        for source in [fixture("debug-helper.rs"), with_imports] {
            let ran = export("plain", &source).exits(0).omits("proconio");
            assert_eq!(ran.stderr, "");
            folder.compile("rustc", "2021", &ran.stdout);
            assert_answers(&folder, "main", &ALL_ANSWERS);
            run(folder.command("rustc").args(["main.rs", "--edition=2021"])).exits(0);
        }
    }
}

#[test]
fn a_crate_that_only_main_used_is_left_behind() {
    if !has("rustc") {
        return;
    }
    let solution = format!("impl Solution {{ {HEAD} {{ let read = 2; read }} }}\n");
    for rest in [
        "use text_io::read;\nfn main() { let _: i32 = read!(); }",
        "use text_io::*;\nfn main() { let _: i32 = read!(); }",
        "#[macro_use]\nextern crate text_io;\nfn main() { let _: i32 = read!(); }",
        "use unheard_of::scan;\nfn one() -> i32 { scan!() }\nfn two() { one(); }\nfn main() { two() }",
        "struct Input(unheard_of::Line);\nimpl unheard_of::Scan for Input {}\nfn main() {}",
    ] {
        let source = format!("{solution}{rest}");
        assert_eq!(export("leetcode", &source).exits(0).stdout, solution);
        export("plain", &source).exits(0).omits("text_io");
        export("atcoder", &source).exits(0);
    }
    let list = format!(
        "use {{unheard_of::scan, std::cmp::max}};\n{}",
        solution.replace("read }", "max(read, 1) }")
    );
    export("plain", &list).exits(0).prints("std::cmp::max").omits("unheard_of");
    export("plain", &fixture("unused-type-error.rs")).exits(0);
    // Without the import this would compile, and mean another `max`.
    let hidden =
        format!("use std::cmp::*;\nuse num::max;\nimpl Solution {{ {HEAD} {{ max(a, b) }} }}");
    export("plain", &hidden).refuses("needs the crate `num`");
}

#[test]
fn a_whole_program_sends_the_solutions_prints_to_stderr() {
    if !has("rustc") {
        return;
    }
    let (folder, prints) = (Folder::new(), fixture("prints.rs"));
    let flushes = "inner::show(a); std::io::Write::flush(&mut std::io::stderr()).ok();";
    let inner = "mod inner { use std::io::*; pub fn show(a: i32) { print!(\"{a}\"); stdout().flush().ok(); } }";
    for source in [
        prints.clone(),
        format!("//! Mine.\n#![allow(unused)]\n{}{inner}", solution_that("rs", flushes)),
    ] {
        let ran = export("plain", &source).exits(0);
        assert_eq!(ran.stderr, "");
        folder.compile("rustc", "2024", &ran.stdout);
        assert_answers(&folder, "main", &ALL_ANSWERS);
        assert_ne!(run(folder.command(folder.path("main")).write_stdin("1 1 8 8 2 3")).stderr, "");
    }
    let only_words = solution_that("rs", "let _ = \"stdout()\";");
    export("plain", &only_words.replacen("pub fn", "/// Never uses stdout().\npub fn", 1)).exits(0);
    export("atcoder", &prints).exits(0).prints(&prints).prints("eprintln!");
    assert_eq!(export("leetcode", &prints).exits(0).stdout, prints);
    for statement in
        ["std::println!();", "std::io::Write::write(&mut std::io::stdout(), b\"1\").ok();"]
    {
        export("plain", &solution_that("rs", statement)).refuses("it writes to stdout");
    }
}
