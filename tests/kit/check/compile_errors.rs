//! A failed `queen-kit check FILE` names its true cause, once, in the user's own text.

use serde_json::Value;

use crate::common::*;

#[track_caller]
fn shown_once(ran: Ran, error: &str) -> String {
    let ran = ran.exits(1).prints("CE").prints(error);
    let text = ran.omits("Expected:").omits("whole program").stdout;
    assert!(error.starts_with('$') || text.matches(error).count() == 1, "{text}");
    assert!(rows(&text) <= 23, "{text}");
    assert_quotes_none_of_the_kit(&text);
    text
}

#[test]
fn a_compile_error_is_shown_once_and_has_only_the_users_text() {
    let right = fixture("right.rs");
    let in_module =
        format!("mod m {{ pub struct Solution; impl Solution {{ {HEAD} {{ twoo }} }} }}");
    let template = solution_that("cpp", "list<int> all; sort(all.begin(), all.end());");
    for (tool, extension, source, error) in [
        ("rustc", "rs", right.clone() + "fn main() { twoo; }", "fn main() { twoo; }"),
        ("rustc", "rs", right.clone() + "fn helper() {", "contains an unclosed delimiter"),
        ("rustc", "rs", right + "fn helper()", "error: expected"),
        ("rustc", "rs", format!("impl Solution {{ {HEAD} {{ Self::absent() }} }}"), "error[E0599]"),
        ("rustc", "rs", in_module, "cannot find value `twoo`"),
        ("gcc", "c", solution_that("c", "if (a) {"), "at end of input"),
        ("g++", "cpp", solution_that("cpp", "").replace("};\n", "}\n"), "$x.cpp:"),
        ("g++", "cpp", template, "$x.cpp:6:"),
        ("gcc", "c", format!("int absent(void);\n{}", solution_that("c", "absent();")), "absent"),
        (
            "go",
            "go",
            solution_that("go", "").replacen("f int)", "f itn)", 1),
            "$x.go:1:69: undefined",
        ),
        (
            "dotnet",
            "cs",
            format!("Console.Read();\n{}", solution_that("cs", "")),
            "outside any class",
        ),
        ("node", "js", solution_that("js", "1 +* 2;"), "SyntaxError"),
        (PYTHON, "py", solution_that("py", "1 +"), "SyntaxError"),
    ] {
        if has(tool) {
            // Only the error inside a template needs the real library.
            let check = if source.contains("list<int>") { check } else { check_broken };
            shown_once(check(extension, &source, &ONE), error);
        }
    }
}

#[test]
fn javas_caret_stays_under_the_fault() {
    if has("javac") {
        let ran = check_fixture("Typo.java", &ONE).prints(&fixture("Typo.java"));
        let text = shown_once(ran, "cannot find symbol");
        let column = |mark| text.lines().find_map(|line| line.find(mark));
        assert_eq!(column("^"), column("twoo;"));
    }
}

#[test]
fn a_method_that_is_missing_or_differs_gets_the_signature() {
    let other_result = |extension, from, to| solution_that(extension, "").replacen(from, to, 1);
    for (tool, extension, source, cause) in [
        (
            PYTHON,
            "py",
            other_result("py", "TheQueen", "Queen"),
            "Line 2 has `minMovesToCaptureQueen`",
        ),
        ("gcc", "c", other_result("c", "int f)", "int f, int g)"), "too few arguments"),
        ("rustc", "rs", other_result("rs", "(a: i32", "(&self, a: i32"), "other parameters"),
        ("go", "go", other_result("go", "f int)", "f int, g int)"), "other parameters"),
        (PYTHON, "py", other_result("py", "self, ", ""), "positional arguments"),
    ] {
        if has(tool) {
            let ran = check(extension, &source, &ONE).exits(1).prints(cause).prints("Expected: ");
            assert_quotes_none_of_the_kit(&ran.prints("queen-kit check -- COMMAND").stdout);
        }
    }
}

#[test]
fn one_line_names_each_of_pythons_traps() {
    if !has(PYTHON) {
        return;
    }
    let hidden = "A second `class Solution`, on line 6, hides the one on line 1.";
    check_fixture("two-classes.py", &ONE).exits(1).prints(hidden).omits("Expected:");
    let both = fixture("forgets-return.py") + "\n" + &fixture("forgets-return.py");
    check("py", &both, &ONE).exits(1).prints(hidden);
    let quoted = format!("{0}\n\'\'\'\n{0}\'\'\'", fixture("forgets-return.py"));
    check("py", &quoted, &ONE).exits(1).prints("got None\n").omits("hides");
    check_fixture("forgets-return.py", &["--at", "1 1 8 8 1 3"]).prints("got True\n");
}

#[test]
fn a_load_that_was_cut_short_names_its_line() {
    let assert_cut_short = |extension, source: &str, line: usize| {
        let report = check(extension, source, &["--json"]).exits(1).json();
        let note = format!("Loading stopped at line {line},");
        assert!(report["notes"].to_string().contains(&note), "{report}");
        report
    };
    if has(PYTHON) {
        let report = assert_cut_short("py", &fixture("helper-after-main.py"), 8);
        assert_eq!((&report["verdict"], &report["counterexample"]), (&"RE".into(), &Value::Null));
        let table =
            "FAR = []\nclass Solution:\n    def minMovesToCaptureTheQueen(*_): return len(FAR)\n";
        assert_cut_short("py", &format!("{table}exit()\nFAR.append(1)"), 4);

        // A main that only calls the method has no part in a wrong answer.
        let main = "a, b, c, d, e, f = map(int, input().split())\n\
                    print(Solution().minMovesToCaptureTheQueen(a, b, c, d, e, f))";
        let wrong = solution_that("py", "return int(abs(2))") + main;
        check("py", &wrong, &[]).exits(1).prints("wrong on 79,856").prints("[Q]");

        // The class that counts was never defined.
        let later = solution_that("py", "pass") + "exit()\n" + &fixture("forgets-return.py");
        check("py", &later, &ONE).exits(1).prints("while the file was loading");
    }
    if has("node") {
        let late =
            "function minMovesToCaptureTheQueen() { return TWO; }\nprocess.exit();\nvar TWO = 2;";
        assert_cut_short("js", late, 2);
    }
}

#[test]
fn jetbrains_region_is_what_is_judged() {
    if has(PYTHON) {
        check_fixture("submit-region.py", &ONE).exits(0);
    }
    if has("javac") {
        let source = format!(
            "package leetcode.editor.en;\npublic class P3001 {{ Absent helper;\n\
             //leetcode submit region begin(Prohibit modification and deletion)\n{}\
             //leetcode submit region end(Prohibit modification and deletion)\n}}",
            solution_that("java", "")
        );
        check("java", &source, &ONE).exits(0);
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
fn a_compile_error_says_what_was_submitted_and_where_the_method_belongs() {
    if has(PYTHON) {
        check_fixture("marker-too-early.py", &[])
            .exits(1)
            .prints("Only lines 2 to 3 were submitted");
        let whole =
            format!("# Notes.\n# @lc code=start\n{}# @lc code=end\n", solution_that("py", "1 +"));
        check("py", &whole, &[]).exits(1).omits("submitted");
    }
    if has("g++") {
        check_fixture("no-class.cpp", &[])
            .exits(1)
            .prints("The method belongs in `class Solution`.");
    }
}
