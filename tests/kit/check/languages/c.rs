//! C and C++ are as strict as on LeetCode, and as generous.

use serde_json::json;

use crate::common::*;

#[test]
fn cpp_that_writes_outside_its_board_is_re() {
    if has("g++") {
        let report = check_fixture("board-too-small.cpp", &["--json"]).exits(1).json();
        assert_eq!(
            (&report["verdict"], &report["counterexample"]["position"][1]),
            (&json!("RE"), &json!(8))
        );
        let message = report["message"].as_str().unwrap();
        assert!(
            message.ends_with(":5: runtime error: heap-buffer-overflow\n    5 | board[a][b] = 1;")
        );
        assert_eq!(message.lines().count(), 2);
    }
}

#[test]
fn cpp_needs_every_return_and_a_public_method() {
    if has("g++") {
        check_fixture("missing-return.cpp", &ONE).exits(1).prints("CE").prints("non-void function");
        check_broken("cpp", &solution_that("cpp", "").replace("public:", ""), &ONE)
            .prints("private");
    }
}

#[test]
fn cpp_is_not_refused_for_what_only_gcc_takes_for_a_missing_return() {
    if has("g++") && has("clang++") {
        let switch = "enum class Piece { Rook, Bishop };
            int cost(Piece piece) { switch (piece) { case Piece::Rook: case Piece::Bishop: return 1; } }";
        check("hpp", &format!("{switch}\n{}", solution_that("cpp", "")), &ONE).exits(0);
    }
}

#[test]
fn a_cpp_files_globals_are_set_up_and_its_main_is_not_run() {
    if has("g++") {
        let globals = "template <class T> vector<T> table(9, 1);";
        let main = if cfg!(target_os = "linux") {
            "main() { abort(); }"
        } else {
            "int main() { abort(); }"
        };
        let solution = solution_that("cpp", "a *= table<int>.at(a);");
        let ran = check("h", &format!("{globals}\n{solution}\n{main}"), &[]).exits(0);
        ran.prints("Not ready to paste: it has its own `main`");
    }
}

#[test]
fn c_is_refused_what_gcc_14_refuses_and_gets_uthash() {
    if has("gcc") {
        let late = solution_that("c", "a = same(a);") + "int same(int n) { return n; }";
        check("c", &late, &ONE).exits(1).prints("CE").prints("same");

        let folder = Folder::new();
        let found =
            run(folder.write("a.c", "#include <uthash.h>").command("gcc").args(["-E", "a.c"]));
        if or_skip(found.code == Some(0), "uthash") {
            let statement = "struct { int key; UT_hash_handle hh; } one = {a}, *all = NULL; \
                             HASH_ADD_INT(all, key, &one);";
            check("c", &solution_that("c", statement), &ONE).exits(0);
        }
    }
}

#[test]
fn c_may_include_the_users_own_header() {
    if has("gcc") {
        let folder = Folder::new();
        folder.write("mine/headers.h", "enum { SIZE = 8 };");
        folder.write(
            "mine/a.c",
            format!("#include \"headers.h\"\n{}", solution_that("c", "a %= SIZE + 1;")),
        );
        folder
            .kit(&["check", "mine/a.c"])
            .exits(0)
            .prints("Not ready to paste: it has an #include");
    }
}

#[test]
fn an_implicit_int_is_ce_in_c() {
    if has("gcc") {
        check("c", &(solution_that("c", "") + "static size = 8;"), &ONE).exits(1).prints("CE");
    }
}

#[test]
fn a_warning_that_means_a_bug_is_shown_under_a_failure_alone() {
    if has("g++") {
        let ran = check_fixture("chained.cpp", &[])
            .exits(1)
            .prints("$x.cpp:4:33: warning: comparisons like");
        assert!(ran.stdout.matches("warning").count() == 1 && rows(&ran.stdout) <= 23, "{ran:?}");
        check_fixture("chained.cpp", &ONE).exits(0).omits("warning");
        check_fixture("unset-sum.cpp", &ONE).exits(1).prints("uninitialized");
        let style = "int unused; if (a && b || c) return vector<int>(1).size() > a ? 7 : 8;";
        check("cpp", &solution_that("cpp", style), &ONE).exits(1).omits("warning");
    }
}
