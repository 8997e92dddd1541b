//! Rust files that use crates, with Cargo as it is and as it is becoming.

use crate::common::*;

const MAIN: &str =
    "#[proconio::fastout]\nfn main() { proconio::input!(n: i32); println!(\"{n}\"); }";

#[test]
fn crates_work() {
    if !has("cargo") {
        return;
    }
    let folder = Folder::new();
    let kit = |source: &str, arguments: &[&str]| {
        folder.write("a.rs", source).kit(&[arguments, &["a.rs"]].concat())
    };
    let ran = kit(&fixture("uses-itertools.rs"), &["check"]).exits(0);
    assert_eq!(ran.stdout, "AC  right on all 249,984 positions\n");
    kit(
        &fixture("uses-itertools.rs").replace("-> i32 {", "-> i32 { typo;"),
        &["check", ONE[0], ONE[1]],
    )
    .exits(1);
    assert_eq!(kit(&fixture("right.rs"), &["export", "atcoder"]).exits(0).stderr, "");

    // proconio may serve the file's main, but not the solution.
    kit(&(fixture("right.rs") + MAIN), &["check"]).exits(0).prints("its own `main`");
    let source = solution_that("rs", "let _ = None::<proconio::marker::Chars>;");
    kit(&source, &["check"]).exits(1).prints("CE").prints("`proconio`, which LeetCode lacks");

    if or_skip(can_fetch_rand_and_regex(), "network for Cargo") {
        let statement =
            "use rand::Rng; let a = rand::thread_rng().gen_range(a..=a); regex::escape(\"\");";
        let source = solution_that("rs", statement);
        kit(&source, &["check", "--at=1 1 8 8 2 3"]).exits(0);
        assert_eq!(kit(&source, &["export", "leetcode"]).exits(0).prints("gen_range").stderr, "");
    }
}

fn can_fetch_rand_and_regex() -> bool {
    let folder = Folder::new();
    let manifest = "[package]\nname = 'a'\n[dependencies]\nrand = '0.8'\nregex = '1'";
    folder.write("Cargo.toml", manifest).write("src/lib.rs", "");
    let fetches =
        |flags: &&[&str]| run(folder.command("cargo").arg("fetch").args(*flags)).code == Some(0);
    [&["--offline"][..], &[]].iter().any(fetches)
}

#[test]
fn crates_work_in_cargos_new_layout_with_metadata_outside_the_rlib() {
    if has("cargo") {
        // Between them, these two crates have a dependency and a procedural macro.
        let folder = Folder::new();
        let mut command = folder.write("a.rs", fixture("uses-itertools.rs") + MAIN).command(KIT);
        command.env("XDG_CACHE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/unstable-cache"));
        command.env("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", "true").env("RUSTC_BOOTSTRAP", "1");
        command.env("CARGO_UNSTABLE_NO_EMBED_METADATA", "true");
        run(command.args(["check", "a.rs"]).args(ONE)).exits(0);
    }
}

#[test]
fn a_std_only_file_needs_no_cargo() {
    if has("rustc") {
        let folder = Folder::new();
        let own_rand = "mod rand { pub fn random() {} }";
        folder.write("own.rs", solution_that("rs", "rand::random();") + own_rand);
        folder
            .write("crate.rs", fixture("uses-itertools.rs"))
            .fake("cargo", "print error: broken; exit 1");
        folder.kit_with_bin(&["check", "own.rs", ONE[0], ONE[1]]).exits(0);
        folder.kit_with_bin(&["check", "crate.rs"]).refuses("cannot build the crate `itertools`");
    }
}

#[test]
fn a_crate_that_cannot_be_loaded_is_no_verdict() {
    if has("rustc") {
        let folder = Folder::new();
        for library in ["libitertools.rlib", "absent/libitertools.rlib"] {
            let built = serde_json::json!({"target": {"name": "itertools"}, "filenames": [folder.path(library)]});
            folder.write("libitertools.rlib", "damaged").fake("cargo", &format!("print {built}"));
            let ran =
                folder.write("a.rs", fixture("uses-itertools.rs")).kit_with_bin(&["check", "a.rs"]);
            assert_eq!(ran.refuses("cannot load").stdout, "");
        }
    }
}
