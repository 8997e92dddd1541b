//! `queen-kit check FILE`, in each language.

mod common;

use std::fs;

use common::*;
use serde_json::{Value, json};

/// Checks a file with an awkward name under `LC_ALL=C`, and sees that nothing is left or changed.
fn check(extension: &str, source: &str, options: &[&str]) -> Ran {
    let (folder, name) = (Folder::new(), format!("mine/3001. my \"dáma\" $x.{extension}"));
    folder.write(&name, source);
    let mut command = folder.command(KIT);
    command.env("LC_ALL", "C").env_remove("PYTHONDONTWRITEBYTECODE");
    let ran = run(command.args(["check", &name]).args(options));
    folder.assert_tidy();
    assert_eq!((files_in(folder.path("mine")).len(), folder.read(&name)), (1, source.into()));
    ran
}

fn verdict(extension: &str, source: &str, options: &[&str]) -> Value {
    check(extension, source, &[options, &["--json"]].concat()).json()
}

struct Language {
    tool: &'static str,
    /// The kit's own solution, whose extension is the language's.
    solution: &'static str,
    /// A statement goes on the line after this text, in place of `@`, run for one position alone.
    opening: &'static str,
    on_one_position: &'static str,
    wrong: &'static str,
    crash: &'static str,
    hang: &'static str,
    hog: &'static str,
    /// How the compiler points at a line.
    line_mark: &'static str,
    print: &'static str,
    /// Each makes a right solution as people keep it, from one that prints on every call.
    habits: &'static [fn(&str) -> String],
}

impl Language {
    fn test(&self) {
        if !has(self.tool) {
            return;
        }
        let own = fs::read_to_string(format!("{PROBLEM}/{}", self.solution)).unwrap();
        let extension = self.solution.rsplit('.').next().unwrap();
        let ran = check(extension, &own, &[]).exits(0);
        assert_eq!(ran.stdout, "AC  right on all 249,984 positions\n");

        let (head, tail) = own.split_at(own.find(self.opening).unwrap() + self.opening.len());
        let with = |statement: &str| format!("{head}\n        {statement}{tail}");
        let once = |statement| with(&self.on_one_position.replace('@', statement));
        for (statement, options, expected, got) in [
            (self.wrong, &[][..], "WA", json!(7)),
            (self.crash, &[], "RE", Value::Null),
            (self.hang, &[], "TLE", Value::Null),
            (self.hog, &["--memory-limit=300", "--time-limit=60"], "MLE", Value::Null),
        ] {
            let report = verdict(extension, &once(statement), options);
            assert_eq!(
                (&report["verdict"], &report["failed"]),
                (&json!(expected), &json!(1)),
                "{report}"
            );
            let example = json!({"position": [4, 6, 1, 1, 5, 5], "expected": 1, "got": got});
            assert_eq!(report["counterexample"], example);
        }

        let place = format!("$x.{extension}{}{}", self.line_mark, head.lines().count() + 1);
        check(extension, &with("1 +* / 2;"), &[]).exits(1).prints("CE").prints(&place);
        let misnamed = own.replace("TheQueen", "Queen").replace("the_queen", "queen");
        let last = [", int f", ", f int", ", f: i32", ", f: int", ", f"];
        let five = last.iter().find(|last| head.contains(**last)).map(|last| {
            let at = head.rfind(last).unwrap();
            format!("{}{}{tail}", &head[..at], &head[at + last.len()..])
        });
        for source in [misnamed, five.unwrap()] {
            let ran = check(extension, &source, &[]).exits(1).prints("CE").prints("xpected");
            assert!(
                ran.stdout.contains("minMovesToCaptureTheQueen")
                    || ran.stdout.contains("_the_queen(")
            );
        }

        for habit in self.habits {
            let source = habit(&with(self.print)).trim_end().replace('\n', "\r\n");
            check(extension, &format!("\u{feff}{source}"), &[]).exits(0);
        }
        let folder = Folder::new();
        folder.write(&format!("a.{extension}"), own);
        let mut without_tools = folder.command(KIT);
        run(without_tools.env("PATH", "/nowhere").args(["check", &format!("a.{extension}")]))
            .refuses("install");
    }
}

fn without_includes(source: &str) -> String {
    source.lines().filter(|line| !line.starts_with("#include")).collect::<Vec<_>>().join("\n")
}

#[test]
fn rust() {
    Language {
        tool: "rustc",
        solution: "../../src/lib.rs",
        opening: "f: i32) -> i32 {",
        on_one_position: "if [a, b, c, d, e, f] == [4, 6, 1, 1, 5, 5] { @ }",
        wrong: "return 7;",
        crash: "return 1 / (a - 4);",
        hang: "loop {}",
        hog: "loop { std::hint::black_box(vec![1u8; 1 << 20].leak()); }",
        line_mark: ":",
        print: r#"println!("1"); eprint!("2");"#,
        habits: &[
            |source| {
                source
                    .replace("pub struct Solution;", "use crate::Solution;")
                    .replace("pub fn", "fn")
            },
            |_| include_str!("habits/rust.rs").replace("// EVERY CALL", r#"println!("2");"#),
        ],
    }
    .test();
}

#[test]
fn python() {
    Language {
        tool: "python3",
        solution: "solutions/solution.py",
        opening: ") -> int:",
        on_one_position: "if (a, b, c, d, e, f) == (4, 6, 1, 1, 5, 5): @",
        wrong: "return 7",
        crash: "return 1 // 0",
        hang: "any(repeat(0))",
        hog: "[b'x' * 9999 + bytes(n % 2) for n in count()]",
        line_mark: "\", line ",
        print: "print(1); seen: List[int] = deque([inf, math.pi, pow(2, 3, 5)])",
        habits: &[
            |source| {
                format!(
                    "# 皇后\nprint('dáma')\n{source}\nif __name__ == '__main__':\n    raise OSError"
                )
            },
            |source| {
                format!(
                    "from __future__ import annotations\n{source}\na, b = map(int, input().split())"
                )
            },
            |source| {
                source.replace("self, ", "").replacen("    def ", "    @staticmethod\n    def ", 1)
                    + "exit()"
            },
        ],
    }
    .test();
}

const C: Language = Language {
    tool: "gcc",
    solution: "solutions/solution.c",
    opening: "int f) {",
    on_one_position: "if (a == 4 && b == 6 && c == 1 && d == 1 && e == 5 && f == 5) { @ }",
    wrong: "return 7;",
    crash: "abort();",
    hang: "while (a == 4) b++;",
    hog: "for (;;) { volatile char *p = (char *) malloc(999); *p = 1; }",
    line_mark: ":",
    print: r#"printf("1\n");"#,
    habits: &[|source| {
        let main = r#"int main() { int n; while (scanf("%d", &n) != 1); }"#;
        format!(
            "// 皇后\n#define max(a, b) ((a) > (b) ? (a) : (b))\n{}\n{main}",
            without_includes(source)
        )
    }],
};

#[test]
fn c() {
    C.test();
}

#[test]
fn cpp() {
    Language {
        tool: "g++",
        solution: "solutions/solution.cpp",
        print: "cout << vector<int>{1}[0] << endl;",
        habits: &[
            |source| without_includes(source),
            |source| {
                let macros = "#define int long long\n#define endl '\\n'\n#define double long double";
                let main = "signed main() { int n; while (!(cin >> n)); }";
                format!("#include <bits/stdc++.h>\nusing namespace std; // 皇后\n{macros}\n{source}\n{main}")
            },
        ],
        ..C
    }
    .test();
}

#[test]
fn java() {
    Language {
        tool: "javac",
        solution: "solutions/Solution.java",
        crash: "return 1 / (a - 4);",
        hang: "while (true) {}",
        hog: "List<long[]> all = new ArrayList<>(); while (true) all.add(new long[9999]);",
        print: "System.out.println(Stream.of(1).collect(Collectors.toCollection(ArrayDeque::new)).peek());",
        habits: &[
            |source| format!("/* package not.this; 皇后 */\npackage leet.code;\nimport java.util.List;\npublic {source}"),
            |source| {
                let main = "public static void main(String[] a) { new Scanner(System.in).nextInt(); }";
                let source = source.replace("public int", "static int");
                source.replace("class Solution {", &format!("public class P3001 {{ {main}"))
            },
        ],
        ..C
    }
    .test();
}

#[test]
fn javascript() {
    Language {
        tool: "node",
        solution: "solutions/solution.js",
        opening: "e, f) {",
        crash: "null.x;",
        hang: "for (;;);",
        hog: "for (const all = []; ; ) all.push(new Array(9999).fill(1.5));",
        print: "console.log(1); implicit = 2;",
        habits: &[
            |source| {
                let main = "const fs = require('fs'); fs.readFileSync(0); console.log(2); process.exit(0);";
                format!("// 皇后\n{}\n{main}", source.replace("var min", "const min"))
            },
            |source| {
                source.replace("var minMovesToCaptureTheQueen = function ", "function minMovesToCaptureTheQueen")
                    + "module.exports = { minMovesToCaptureTheQueen }; if (require.main === module) throw 1;"
            },
            |source| source.replace("var minMovesToCaptureTheQueen =", "module.exports ="),
            |source| source.replace("var min", "export const min"),
        ],
        ..C
    }
    .test();
}

#[test]
fn go() {
    Language {
        tool: "go",
        solution: "solutions/solution.go",
        opening: "f int) int {",
        on_one_position: "if [6]int{a, b, c, d, e, f} == [6]int{4, 6, 1, 1, 5, 5} { @ }",
        wrong: "return 7",
        crash: "return 1 / (a - 4)",
        hang: "for {}",
        hog: "for all := [][]byte{}; ; { all = append(all, bytes.Repeat([]byte{1}, 9999)) }",
        line_mark: ":",
        print: "list := []int{1}; fmt.Println(min(list[0], math.MaxInt))",
        habits: &[
            |source| format!("// 皇后\npackage leetcode\n\nimport \"fmt\"\n\ntype parser int\n{source}"),
            |source| format!("package main\nimport (\"fmt\"; \"os\")\n{source}\nfunc main() {{ fmt.Scan(); os.Exit(3) }}"),
        ],
    }
    .test();
}

#[test]
fn each_wrong_solution_has_its_stated_count_and_example() {
    let folder = Folder::new();
    for file in files_in(format!("{PROBLEM}/wrong")) {
        let source = fs::read_to_string(&file).unwrap();
        let claim = source.split_once("Wrong on ").unwrap().1.split_once(".\n").unwrap().0;
        let (count, example) = claim.split_once(" positions, such as ").unwrap();
        check("rs", &source, &[]).exits(1).prints(&format!("WA  wrong on {count} of 249,984"));

        folder.compile(
            "rustc",
            "2024",
            &folder.kit(&["export", "plain", file.to_str().unwrap()]).stdout,
        );
        let answer = |program| run(folder.command(program).write_stdin(example)).exits(0).stdout;
        assert_ne!(answer(folder.path("main")), answer(QUEEN.into()));
    }
}

fn python_that(statement: &str) -> String {
    let own = fs::read_to_string(format!("{PROBLEM}/solutions/solution.py")).unwrap();
    own.replace(") -> int:", &format!(") -> int:\n        {statement}"))
}

#[test]
fn the_time_limit_is_for_one_position_and_a_bar_shows_the_rest() {
    if has("python3") {
        let folder = Folder::new();
        let slow = "if (a, b, c, e, f) == (1, 1, 2, 8, 8): __import__('time').sleep(0.4)";
        let mut command = folder.write("slow.py", python_that(slow)).process(KIT);
        command.args(["check", "slow.py"]);
        assert!(Terminal::start(command).read_until("right on all").contains("/249,984"));
    }
}

#[test]
fn an_early_exit_or_an_odd_value_is_never_accepted() {
    if has("python3") {
        check("py", &python_that("if a == 2: sys.exit(0)"), &[]).exits(1).prints("RE");
        check("py", &python_that("if a == 2: __import__('os')._exit(0)"), &[])
            .prints("instead of returning");
        check("py", &(python_that("pass") + "1 / 0"), &[]).prints("while the file was loading");
        for (value, got) in [("None", "None"), ("True", "True"), ("'1'", "'1'"), ("1.0", "1.0")] {
            let report = verdict("py", &python_that(&format!("return {value}")), &[]);
            assert_eq!(
                (&report["failed"], &report["counterexample"]["got"]),
                (&json!(249_984), &json!(got))
            );
        }
    }
}

#[test]
fn json_has_no_counterexample_on_ac_or_ce() {
    let own = include_str!("../src/lib.rs");
    for (source, name, checked) in [(own, "AC", 249_984), ("", "CE", 0)] {
        let report = verdict("rs", source, &[]);
        let fields =
            ["verdict", "checked", "failed", "counterexample"].map(|key| report.get(key).unwrap());
        assert_eq!(json!(fields), json!([name, checked, 0, null]));
    }
}

#[test]
fn refuses_what_it_cannot_check() {
    let folder = Folder::new();
    folder.kit(&["check", "a.kt"]).refuses("none of .rs, .py, .c, .cpp, .java, .js, .go");
    folder.kit(&["check", "a.py"]).refuses("cannot read a.py");
    folder.kit(&["check", "--batch", "a.py"]).refuses("cannot be used with");
    folder.kit(&["check"]).refuses("Usage");
}
