//! Luck passes no wrong solution, and the kit's own code fails no right one.

use crate::common::*;

#[test]
fn an_implicit_int_is_ce_in_c() {
    if has("gcc") {
        check("c", &(solution_that("c", "") + "static size = 8;"), &ONE).exits(1).prints("CE");
    }
}

#[test]
fn python_has_the_path_of_its_private_copy() {
    if has(PYTHON) {
        check_fixture("own-path.py", &ONE).exits(0);
        let reads = "assert 'Solution' in open(__file__).read() and 'mine' not in __file__";
        check("py", &solution_that("py", reads), &ONE).exits(0);
    }
}

#[test]
fn endless_recursion_is_re() {
    if has(PYTHON) {
        check_fixture("recurses.py", &[]).exits(1).prints("RE ").prints("RecursionError");
    }
    let call = "a += minMovesToCaptureTheQueen(a, b, c, d, e, f) % 7;";
    for (tool, extension, statement) in [
        ("go", "go", call),
        ("node", "js", call),
        ("gcc", "c", call),
        ("javac", "java", call),
        ("dotnet", "cs", &call.replace("minMoves", "MinMoves")),
    ] {
        if has(tool) {
            let ran = check(extension, &solution_that(extension, statement), &ONE).exits(1);
            assert!(ran.stdout.starts_with("RE "), "{ran:?}");
        }
    }
}

#[test]
fn the_users_own_names_break_no_driver() {
    if has("go") {
        check_fixture("own-len.go", &ONE).exits(0);
    }
    for (tool, extension, names) in [
        ("go", "go", "type error int\nvar nil, panic, os, fmt, answers, queenCheck int"),
        (
            "node",
            "js",
            "function process() {}\nclass Object {}\nclass Error {}\nlet fs, p, NAME, exit;",
        ),
        ("tsc", "ts", "function process() {}\nclass Set {}\nlet fs, p;"),
        (PYTHON, "py", "open = zip = iter = int = isinstance = type = os = sys = None"),
        ("gcc", "c", "int run, queen_call, queen_int, read, write;\n#define p\n#define answer 2"),
        ("javac", "java", "class String {} class System {} class Integer {} class Runtime {}"),
        ("dotnet", "cs", "class Console {} class Environment {} class Driver {} class Thread {}"),
        (
            "rustc",
            "rs",
            "struct File; struct User; mod queen_driver {} const a_: i32 = 0; fn run() {}",
        ),
    ] {
        if has(tool) {
            check(extension, &format!("{}\n{names}\n", solution_that(extension, "")), &ONE)
                .exits(0);
        }
    }
}

#[test]
fn javascripts_export_goes_only_where_it_is_the_keyword() {
    if has("node") {
        check_fixture("template.js", &[]).exits(0).omits("paste");
        let renamed = solution_that("js", "").replace("var minMovesToCaptureTheQueen", "let solve");
        for export in [
            "export { solve as minMovesToCaptureTheQueen }",
            "const one = { export: 1 }; // export {\nexport {\n  one,\n  solve as minMovesToCaptureTheQueen,\n};",
            "  export const minMovesToCaptureTheQueen = solve; if (`\nexport x`.length != 9) throw 1;",
        ] {
            check("js", &format!("{renamed}{export}"), &ONE).exits(0);
        }
    }
}

#[test]
fn typescript_takes_what_es2024_allows() {
    if has("tsc") {
        let source = solution_that("ts", "if (a > 8) new RegExp(/[a--b]/v);");
        check("ts", &source, &ONE).exits(0);
        #[cfg(unix)]
        {
            let folder = Folder::new();
            let old = r#"if grep -q ES2024 "$2"; then echo 'error TS6046'; exit 1; fi; tsc "$@""#;
            folder.wrap("tsc", old).write("a.ts", source);
            folder.kit_with_bin(&["check", "a.ts", ONE[0], ONE[1]]).exits(0);
        }
    }
}

#[test]
fn at_takes_a_folder_after_the_position() {
    if has(PYTHON) {
        let folder = Folder::new();
        folder.write("1/a.py", solution_that("py", "pass"));
        for position in [&["1 1 8 8 2 3"][..], &["1", "1", "8", "8", "2", "3"]] {
            folder
                .kit(&[&["check", "--at"], position, &["1"]].concat())
                .exits(0)
                .prints("1 passed");
        }
    }
}
