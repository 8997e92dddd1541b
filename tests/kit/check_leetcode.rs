//! `queen-kit check FILE` is as strict as LeetCode, and as generous.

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
fn java_gets_pair_and_leetcodes_imports() {
    if has("javac") {
        check_fixture("UsesPair.java", &ONE).exits(0).omits("paste");
        check_fixture("InnerClass.java", &[]).exits(0).prints("Not ready to paste");
        let statement =
            "new AtomicInteger(); new DecimalFormat(); new Reader(); new Pair<>(1, 2).getKey();";
        let source = solution_that("java", statement).replace("public int", "public Integer");
        check("java", &format!("import javafx.util.Pair; {source} class Reader {{}}"), &ONE)
            .exits(0);
    }
}

#[test]
fn java_classes_do_not_clash_with_the_driver() {
    if has("javac") {
        for (statement, classes) in [
            ("new Pair().row++;", "class Pair { int row; } class Class {} class Throwable {}"),
            ("", "class QueenCall {}"),
        ] {
            let source = solution_that("java", statement) + classes;
            check("java", &source, &ONE).exits(0).omits("paste");
        }
        let broken = format!("package mine; {}", solution_that("java", "absent();"));
        check("java", &broken, &ONE).exits(1).prints("absent").omits("QueenCall");
    }
}

#[test]
fn java_that_leetcode_cannot_call_is_ce() {
    if has("javac") {
        for (from, to, cause) in [
            ("public int", "private int", "private"),
            ("public int", "public long", "return an int"),
            ("class Solution {", "class Solution { private Solution() {}", "new Solution()"),
        ] {
            check("java", &solution_that("java", "").replace(from, to), &ONE)
                .prints("CE")
                .prints(cause);
        }
    }
}

#[test]
fn python_gets_os_and_deep_recursion() {
    if has(PYTHON) {
        let helpers = "\ndef plain(n): return n and plain(n - 1)\n\
                       @cache\ndef cached(n): return n and cached(n - 1)\n";
        // From 3.12 on, Python itself limits recursion that goes through C.
        let statement =
            "os.sep; plain(500_000); cached(50_000 if sys.version_info < (3, 12) else 99)";
        let slow = [ONE[0], ONE[1], "--time-limit=60"];
        check("py", &(solution_that("py", statement) + helpers), &slow).exits(0);
        let endless = check("py", &(solution_that("py", "plain(-1)") + helpers), &slow);
        endless.exits(1).prints("RecursionError");
    }
}

#[test]
fn python_may_set_a_signal_handler_and_return_an_int_enum() {
    if has(PYTHON) {
        let mut start =
            String::from("import enum, signal\nMoves = enum.IntEnum('Moves', 'ONE TWO')\n");
        if cfg!(unix) {
            start += "signal.signal(signal.SIGINT, signal.SIG_DFL)\n";
        }
        check("py", &(start + &solution_that("py", "return Moves.TWO")), &ONE).exits(0);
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
fn python_may_import_the_users_own_solution_py() {
    if has(PYTHON) {
        let folder = Folder::new();
        folder
            .write("mine/solution.py", solution_that("py", "pass"))
            .write("mine/driver.py", "own = 1");
        let imports = "from solution import Solution\nfrom driver import own\n";
        folder.write("mine/main.py", format!("{imports}Solution.minMovesToCaptureTheQueen"));
        folder.kit(&["check", "mine/main.py"]).exits(0).prints("imports of your other files");
    }
}

#[test]
fn python_uses_sortedcontainers_or_says_to_install_it() {
    if !has(PYTHON) {
        return;
    }
    let folder = Folder::new();
    let unimported = solution_that("py", "SortedList([a])");
    let imported = format!("from sortedcontainers import SortedList\n{unimported}");
    let is_installed =
        run(folder.command(PYTHON).args(["-c", "import sortedcontainers"])).code == Some(0);
    folder.write(
        "hide/sortedcontainers.py",
        "raise ModuleNotFoundError(\"No module named 'sortedcontainers'\")",
    );
    for source in [unimported, imported] {
        let mut command = folder.write("a.py", source).command(KIT);
        command.args(["check", "a.py"]).args(ONE);
        if or_skip(is_installed, "sortedcontainers") {
            run(&mut command).exits(0);
        }
        run(command.env("PYTHONPATH", folder.path("hide"))).refuses("pip install sortedcontainers");
    }
}

#[test]
fn javascript_uses_leetcodes_packages_or_says_to_install_them() {
    if !has("node") {
        return;
    }
    let own = "class Queue {}\nfunction Deque() {}\nfor (_ of [1]);\n";
    check("js", &(solution_that("js", "new Queue(); new Deque();") + own), &ONE).exits(0);

    let folder = Folder::new();
    folder.write("queue.js", fixture("uses-queue.js"));
    folder.write(
        "all.js",
        solution_that("js", "_.range(a); new Deque(); new MinPriorityQueue().enqueue(a);"),
    );
    let resolves = |package: &str, command: &mut assert_cmd::Command| {
        run(command.args(["-e", &format!("require.resolve('{package}')")])).code == Some(0)
    };
    let packages = [
        "lodash",
        "@datastructures-js/queue",
        "@datastructures-js/deque",
        "@datastructures-js/priority-queue",
    ];
    let has_all = packages.iter().all(|package| resolves(package, &mut folder.command("node")));
    if or_skip(has_all, "lodash and datastructures-js") {
        folder.kit(&["check", "queue.js", "all.js"]).exits(0);
    }
    // The kit also looks where `npm install --global` puts a package.
    let global = "require('path').join(process.execPath, '../../lib/node_modules')";
    let global = run(folder.command("node").args(["-p", global])).stdout;
    let is_global = resolves(packages[1], folder.command("node").env("NODE_PATH", global.trim()));
    if or_skip(!is_global, "Node without datastructures-js") {
        run(folder.command(KIT).env_remove("NODE_PATH").args(["check", "queue.js"]))
            .refuses("npm install @datastructures-js/queue");
    }
}

#[test]
fn go_with_gods_is_no_verdict() {
    if has("go") {
        let source = solution_that("go", "redblacktree.NewWithIntComparator()");
        check("go", &source, &ONE).refuses("go get github.com/emirpasic/gods");
        let import = "import \"github.com/emirpasic/gods/trees/redblacktree\"\n";
        check("go", &format!("{import}{source}"), &ONE).refuses("gods");
    }
}

#[test]
fn the_marked_part_is_judged_at_its_own_line_numbers() {
    if has(PYTHON) {
        let marked = fixture("marked-part.py");
        check("py", &marked, &ONE).exits(0);
        check(
            "py",
            &marked.replace("code=start", "code=begin").replace("return 1", "return nothing"),
            &[],
        )
        .prints("\", line 11, in minMoves");
        check("py", &marked.repeat(2), &[]).refuses("expected one `@lc code=start`");
    }
}

#[test]
#[cfg(unix)]
fn a_compiler_that_is_too_old_is_no_verdict() {
    if has("rustc-1.31") {
        // It cannot build even the starter, which is the machine's fault.
        let folder = Folder::new();
        folder.write("a.rs", fixture("right.rs")).write("bin/.keep", "");
        std::os::unix::fs::symlink(find_on_path("rustc-1.31").unwrap(), folder.path("bin/rustc"))
            .unwrap();
        run(folder.command(KIT).env("PATH", folder.path("bin")).args(["check", "a.rs"]))
            .refuses("1.85");
    }
}

#[test]
fn pythons_annotations_are_not_evaluated() {
    let source = solution_that("py", "pass").replacen("a: int", "a: Undefined", 1);
    if has(PYTHON) {
        check("py", &source, &ONE).exits(0);
    }
    #[cfg(unix)]
    if has("python3.14") {
        let folder = Folder::new();
        folder.wrap("python3", r#"python3.14 "$@""#).write("a.py", source);
        folder.kit_with_bin(&["check", "a.py", ONE[0], ONE[1]]).exits(0);
    }
}

#[test]
fn java_prints_and_throws_in_utf_8() {
    if has("javac") {
        let statement = r#"System.out.println("皇后"); if (a > 0) throw new Error("dáma 車");"#;
        check("java", &solution_that("java", statement), &ONE).prints("皇后").prints("dáma 車");
        check("java", &solution_that("java", "皇后();"), &ONE).prints("CE").prints("皇后()");
    }
}
