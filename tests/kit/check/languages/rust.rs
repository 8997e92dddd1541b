//! `queen-kit check` on Rust: the compiler decides what the file means.

use crate::common::*;

#[test]
fn the_file_is_built_as_written() {
    if has("rustc") {
        for name in ["glob-in-pattern", "local-shadows-helper", "macro-in-module"] {
            let ran = check_fixture(&format!("{name}.rs"), &[]).exits(0);
            assert_eq!(ran.stdout, "AC  right on all 249,984 positions\n");
        }
        check_fixture("derived-solution.rs", &[])
            .exits(0)
            .prints("it has its own `struct Solution`");
        check_fixture("const-in-pattern.rs", &[]).exits(1).prints("WA  wrong on 170,128 of");
        for (name, error) in [
            ("unused-type-error.rs", "$x.rs:2:5"),
            ("static-mut-reference.rs", "static_mut_refs"),
            ("endless-const.rs", "long_running_const_eval"),
        ] {
            check_fixture(name, &ONE).exits(1).prints("CE").prints(error);
        }
        check("rs", &(fixture("right.rs") + "mod app { pub fn main() {} } use app::main;"), &ONE)
            .exits(0);
        let broken_main = fixture("right.rs") + "fn main() { absent() }";
        check("rs", &broken_main, &ONE).exits(1).prints("CE").prints("absent");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let folder = Folder::new();
    folder
        .write("a.rs", solution_that("rs", &format!("{}{};", "(".repeat(5000), ")".repeat(5000))));
    folder.kit(&["check", "a.rs"]).refuses("brackets nest more than 256 deep");
    folder.kit(&["export", "plain", "a.rs"]).refuses("brackets nest more than 256 deep");
}
