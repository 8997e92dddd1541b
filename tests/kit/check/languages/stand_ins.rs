//! The toolchains of macOS and Windows, and a new clang, by stand-ins for them on Unix.

use crate::common::*;

/// Checks a file with scripts that run `COMPILER ARGUMENTS` in place of gcc and g++.
fn check_with(compilers: [&str; 2], name: &str, source: &str) -> Ran {
    let folder = Folder::new();
    for (tool, command) in ["gcc", "g++"].into_iter().zip(compilers) {
        folder.wrap(tool, &format!("{command} \"$@\""));
    }
    folder.write(name, source).kit_with_bin(&["check", name])
}

#[test]
fn c_and_cpp_work_with_clang_and_libcxx() {
    let folder = Folder::new();
    folder.write("a.cpp", "#include <vector>\nint main() {}");
    let probe = ["-stdlib=libc++", "-fsanitize=address", "a.cpp"];
    if has("clang++")
        && or_skip(run(folder.command("clang++").args(probe)).code == Some(0), "libc++")
    {
        let check =
            |name, source: &str| check_with(["clang", "clang++ -stdlib=libc++"], name, source);
        let solution = solution_that("cpp", "");
        let untidy =
            format!("#include <bits/stdc++.h>\n{solution}int main() {{ int n; cin >> n; }}");
        check("a.cpp", &untidy).exits(0).prints("positions\nNot ready to paste");
        check("a.cpp", &fixture("board-too-small.cpp"))
            .exits(1)
            .prints("a.cpp:5: runtime error: heap");
        check("a.cpp", &fixture("missing-return.cpp")).exits(1).prints("CE");
        let lg = "static_assert(__lg(9) == 3 && std::__lg(1LL << 40) == 40 && __gcd(-4, 0) == -4);";
        check("a.cpp", &(fixture("uses-gcd.cpp") + lg)).exits(0);
        check("a.c", &solution_that("c", "")).exits(0).prints("positions\n");
        check("a.c", &solution_that("c", "int row[8]; row[b] = 1;"))
            .prints("a.c:11: runtime error");
    }
}

#[test]
fn the_ac_line_says_if_there_are_no_sanitizers() {
    if has("gcc") {
        let gcc = "case $* in *-fsanitize*) echo cannot find -lasan; exit 1; esac; gcc";
        let ran = check_with([gcc; 2], "a.c", &solution_that("c", "")).exits(0);
        ran.prints("AC  right on all 249,984 positions, but gcc has no sanitizers");
        check_with([gcc; 2], "a.c", &solution_that("c", "1 +;")).exits(1).prints("a.c:11");
    }
}

#[test]
fn a_missing_uthash_is_no_verdict() {
    if has("gcc") {
        // As if the header were not there: its guard is defined, so it defines nothing.
        let source = format!("struct entry {{ UT_hash_handle hh; }};\n{}", solution_that("c", ""));
        check_with(["gcc -DUTHASH_H"; 2], "a.c", &source).refuses("uthash-dev");
    }
}

#[test]
fn sanitizers_whose_programs_hang_or_die_are_done_without() {
    if has("gcc") {
        for fault in ["for (;;) pause();", "_exit(1);"] {
            let folder = Folder::new();
            let start = format!(
                "#include <unistd.h>\n__attribute__((constructor)) static void s(void) {{ {fault} }}"
            );
            folder.write("bin/start.h", start).write("a.c", solution_that("c", ""));
            folder.wrap("gcc", r#"case $* in *-fsanitize*) set -- -include "${0%/*}/start.h" "$@"; esac; gcc "$@""#);
            folder
                .kit_with_bin(&["check", "a.c"])
                .exits(0)
                .prints("positions, but gcc has no sanitizers");
        }
    }
}

#[test]
fn sanitized_programs_get_malloc_nano_zone_and_homebrews_headers() {
    if has("gcc") {
        let folder = Folder::new();
        let source = solution_that("c", r#"assert(*getenv("MallocNanoZone") == BREWED);"#);
        folder.write("brew/include/brewed.h", "#define BREWED '0'");
        folder.write("a.c", format!("#include <brewed.h>\n{source}"));
        let mut command = folder.command(KIT);
        run(command.env("HOMEBREW_PREFIX", folder.path("brew")).args(["check", "a.c"]).args(ONE))
            .exits(0);
    }
}

#[test]
fn python_recurses_deeply_where_the_main_stack_is_small() {
    if has(PYTHON) {
        let folder = Folder::new();
        let start = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_DFL)\n\
                     @cache\ndef cached(n): return n and cached(n - 1)\n";
        let statement = "cached(100_000 if sys.version_info < (3, 12) else 99)";
        folder.write("a.py", start.to_owned() + &solution_that("py", statement));
        let script = r#"ulimit -s 16384 && "$0" check a.py --time-limit 60 --at 1 1 8 8 2 3"#;
        run(folder.command("sh").args(["-c", script, KIT])).exits(0);
    }
}

#[test]
fn a_32_bit_long_is_named_when_the_check_fails() {
    let folder = Folder::new();
    folder.write("a.c", "int main(void) { return 0; }");
    let script = "gcc -m32 -fsanitize=address,undefined a.c && ./a.out";
    if or_skip(run(folder.command("sh").args(["-c", script])).code == Some(0), "32-bit gcc") {
        let (check, source) =
            (|source: &str| check_with(["gcc -m32"; 2], "a.c", source), fixture("long-bitboard.c"));
        check(&source).exits(1).prints("`long` has 32 bits");
        let wide = source.replace("long", "long long").replace("1UL", "1ULL");
        check(&wide).exits(0);
        check(&wide.replace("return 2", "return 3")).exits(1).omits("32 bits");
        check(&solution_that("c", "long n = a; a = n;")).exits(0).omits("32 bits");
        check_with(["gcc"; 2], "a.c", &source.replace("return 2", "return 3"))
            .exits(1)
            .omits("32 bits");
    }
}

#[test]
fn a_windows_driver_is_linked_with_a_large_stack() {
    const MINGW: &str = "x86_64-w64-mingw32-gcc";
    if has(MINGW) {
        // The program cannot run here, so its header is read instead.
        let folder = Folder::new();
        let headers = r#"x86_64-w64-mingw32-objdump -p driver.exe >"${0%/*}/headers""#;
        folder.wrap("gcc", &format!(r#"{MINGW} "$@" || exit; [ ! -f driver.exe ] || {headers}"#));
        folder.write("a.c", solution_that("c", "")).kit_with_bin(&["check", "a.c", ONE[0], ONE[1]]);
        assert!(folder.read("bin/headers").contains("SizeOfStackReserve\t0000000010000000"));
    }
    if has("gcc") {
        // A clang for MSVC has no -lm, and its own flag for the stack.
        let folder = Folder::new();
        let msvc = r#"case $* in
            *-dM*) echo '#define _MSC_VER 1940';;
            *-lm*) echo "could not open 'm.lib'"; exit 1;;
            *-Wl,/STACK:268435456*) for word; do shift; [ "${word#-Wl}" != "$word" ] || set -- "$@" "$word"; done;;
            *driver.c*) exit 1;;
            esac; gcc "$@""#;
        folder.wrap("gcc", msvc).write("a.c", solution_that("c", ""));
        folder.kit_with_bin(&["check", "a.c", ONE[0], ONE[1]]).exits(0);
    }
}

#[test]
fn a_rust_driver_has_a_large_stack_of_its_own() {
    if has("rustc") {
        let folder = Folder::new();
        let deep = "fn deep(n: u32) -> u32 { let frame = std::hint::black_box([1; 25]); \
                    if n == 0 { 0 } else { deep(n - 1) + std::hint::black_box(&frame)[0] } }";
        folder.write("a.rs", solution_that("rs", "deep(500_000);") + deep);
        let script = r#"ulimit -s 8192 && "$0" check a.rs --at 1 1 8 8 2 3"#;
        run(folder.command("sh").args(["-c", script, KIT])).exits(0);
    }
}

#[test]
fn with_no_linker_check_says_so_and_export_works() {
    if has("cargo") {
        let folder = Folder::new();
        let main = "use proconio::input;\nfn main() { input!(_n: i32); }";
        folder.wrap("rustc", r#"rustc "$@" -Clinker=link.exe"#).write("a.rs", fixture("right.rs"));
        folder.write("with-main.rs", fixture("right.rs") + main);
        let kit = |arguments: &[&str]| {
            let mut command = folder.command(KIT);
            command.env("XDG_CACHE_HOME", folder.path("cache")).env("PATH", folder.bin_first());
            run(command.args(arguments))
        };
        assert_eq!(kit(&["check", "a.rs"]).refuses("linker `link.exe` not found").stdout, "");
        for target in ["leetcode", "plain"] {
            assert_eq!(
                kit(&["export", target, "with-main.rs"]).exits(0).omits("proconio").stderr,
                ""
            );
        }
        kit(&["export", "atcoder", "a.rs"]).exits(0).prints("input!");
        kit(&["export", "icpc", "queen"]).exits(0);
    }
}

#[test]
fn a_chained_comparison_stays_a_warning_where_clang_would_refuse_it() {
    if has("gcc") && has("g++") {
        let strict = ["gcc -Werror=parentheses", "g++ -Werror=parentheses"];
        check_with(strict, "a.cpp", &fixture("harmless-chain.cpp")).exits(0);

        let slip = solution_that("c", "if (b < d < f) return 2;");
        check_with(strict, "a.c", &slip).exits(1).prints("[Q]").prints("mathematical meaning");
    }
}
