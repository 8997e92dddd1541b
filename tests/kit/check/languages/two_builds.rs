//! C and C++ must be right both unoptimised and in LeetCode's build, with gcc and with clang.

use crate::common::*;

const UNSET: &str = "The code reads a local before it is set.";

/// Calls `test` with a function that checks a file, for each compiler.
fn with_each_compiler(test: impl Fn(&dyn Fn(&str, &str, &[&str]) -> Ran)) {
    for [c, cpp] in [["gcc", "g++"], ["clang", "clang++"]] {
        if has(c) && has(cpp) {
            let folder = Folder::new();
            folder.wrap("gcc", &format!(r#"{c} "$@""#)).wrap("g++", &format!(r#"{cpp} "$@""#));
            test(&|name, source, options| {
                folder.write(name, source).kit_with_bin(&[&["check", name], options].concat())
            });
        }
    }
}

#[test]
fn an_unset_local_fails_on_the_same_board_at_every_run() {
    let array = "int seen[9][9]; if (seen[a][b] == 1) return 2;";
    let letters = "char g[9][9]; g[a][b] = 'R'; if (g[e][f] == 'R') return 1;";
    let flag = "bool blocked; if (a == c) blocked = false; if (blocked) return 2;";
    with_each_compiler(|check| {
        for (name, source) in [
            ("a.cpp", fixture("never-zeroed.cpp")),
            ("a.cpp", fixture("unset-bool.cpp")),
            ("a.cpp", fixture("unset-sum.cpp")),
            ("a.c", fixture("unset-flag.c")),
            ("a.c", solution_that("c", array)),
            ("a.c", solution_that("c", letters)),
            ("a.c", solution_that("c", flag)),
        ] {
            let first = check(name, &source, &[]).exits(1).prints("[Q]").prints(UNSET);
            let first = first.omits("Fix:").omits("keeps state").stdout;
            assert_eq!(first, check(name, &source, &[]).stdout);
        }
    });
}

#[test]
fn the_optimiser_does_not_take_the_value_that_another_branch_assigns() {
    let in_a_loop = "int r = 0; for (int k = 0; k <= a; k++) { \
                     int n; for (int i = 2; i < 5; i++) if (a == i) n = 2; r = n; } return r;";
    with_each_compiler(|check| {
        for unset in ["int n; if (a == e) n = 2; return n;", in_a_loop] {
            for extension in ["c", "cpp"] {
                let source = solution_that(extension, unset);
                check(&format!("a.{extension}"), &source, &ONE).exits(1).prints(UNSET);
            }
        }
    });
}

#[test]
fn c_that_falls_off_its_end_fails() {
    with_each_compiler(|check| {
        for name in ["falls-off.c", "no-final-return.c", "calls-without-return.c"] {
            let report = check("a.c", &fixture(name), &[]).exits(1).prints("-Wreturn-type").stdout;

            let (_, board) = report.split_once(" --at ").expect(&report);
            check("a.c", &fixture(name), &["--at", board.trim()]).exits(1);
        }
    });
}

#[test]
fn an_unset_local_is_named_with_its_line() {
    let in_c = solution_that("c", "int count; if (a == 2) count = 0; if (count > 0) return 2;");
    with_each_compiler(|check| {
        for (name, source, lines, local) in [
            ("a.cpp", fixture("unset-blocked.cpp"), 5..=6, "blocked"),
            ("a.c", in_c.clone(), 11..=11, "count"),
        ] {
            let report = check(name, &source, &[]).exits(1).prints(UNSET).stdout;
            let warnings: Vec<_> = report.lines().filter(|line| line.contains("warning")).collect();
            let [warning] = warnings[..] else { panic!("{report}") };
            let line: usize = warning.split(':').nth(1).unwrap().parse().unwrap();
            assert!(lines.contains(&line) && warning.contains(local), "{report}");
        }
    });
}

#[test]
fn what_is_right_only_alone_may_read_memory_that_was_never_set() {
    with_each_compiler(|check| {
        let ran = check("a.c", &fixture("big-unset-board.c"), &[]).exits(1);
        ran.prints("but not alone").prints("memory that was never set");
    });
    if has(PYTHON) {
        check_fixture("shared-board.py", &[]).prints("but not alone").omits("never set");
    }
}

#[test]
fn another_fault_is_not_taken_for_an_unset_local() {
    let by_chance = "srand(time(0) + clock()); return 3 + rand() % 2;";
    with_each_compiler(|check| {
        for statement in ["int unused; return 1;", by_chance] {
            check("a.c", &solution_that("c", statement), &ONE).exits(1).prints("Fix:").omits(UNSET);
        }
        check("a.c", &solution_that("c", "abort();"), &ONE).exits(1).omits(UNSET);
    });
}

#[test]
fn sound_code_and_code_that_builds_only_when_optimised_are_accepted() {
    let sound = "static bool never; bool x, y; x = y = never; if (x || y) return 7;";
    let jumps = "switch (a) { case 9: bool z; z = 1; case 10: return 7; }";
    let inline = "inline int same(int n) { return n; }\n".to_owned();
    with_each_compiler(|check| {
        for (name, source) in [
            ("a.cpp", solution_that("cpp", &format!("{sound} {jumps}"))),
            ("a.cpp", fixture("static-const.cpp")),
            ("a.c", fixture("case-label.c")),
            ("a.c", inline.clone() + &solution_that("c", "a = same(a);")),
        ] {
            let ran = check(name, &source, &[]).exits(0);
            assert_eq!(ran.stdout, "AC  right on all 249,984 positions\n");
        }
    });
}

#[test]
#[cfg(target_arch = "x86_64")]
fn intrinsics_that_need_the_optimiser_are_accepted() {
    with_each_compiler(|check| {
        let ran = check("a.cpp", &fixture("intrinsics.cpp"), &ONE).exits(0);
        assert_eq!(ran.stdout, "AC  right at 1 1 8 8 2 3: got 2\n");
    });
}

#[test]
fn a_request_to_optimise_hides_no_unset_local() {
    let pragma = "#pragma GCC optimize(\"O3\")";
    let source = fixture("unset-with-pragma.cpp");
    let with_attribute = source
        .replace(pragma, "")
        .replace("int minMoves", "__attribute__((optimize(\"O3\"))) int minMoves");

    with_each_compiler(|check| {
        for source in [
            &source,
            &source.replace(pragma, "_Pragma(\"GCC optimize \\\"Ofast\\\"\")"),
            &with_attribute,
        ] {
            let report = check("a.cpp", source, &[]).exits(1).prints(UNSET).stdout;
            assert!(report.lines().any(|it| it.starts_with("a.cpp:6:") && it.contains("hits")));
        }
        check("a.cpp", &source.replace("int hits;", "int hits = 0;"), &[]).exits(0);
    });
}

#[test]
fn leetcodes_build_keeps_the_pragma() {
    if has("gcc") {
        // Only a build that obeys the pragma folds this into `false`.
        let is_nan = "volatile double zero = 0; double x = zero / zero; if (x == x) return 7;";
        let source = solution_that("c", is_nan);
        check("c", &source, &ONE).exits(0);
        check("c", &format!("#pragma GCC optimize(\"Ofast\")\n{source}"), &ONE).prints("got 7");
    }
}

#[test]
fn a_helpers_unset_local_is_named_though_the_fill_proves_nothing() {
    with_each_compiler(|check| {
        let report = check("a.cpp", &fixture("unset-in-helper.cpp"), &[]).exits(1).stdout;
        let warnings: Vec<_> = report.lines().filter(|line| line.contains("warning")).collect();
        assert!(matches!(warnings[..], [only] if only.contains("found")), "{report}");
    });
}
