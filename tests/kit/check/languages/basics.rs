//! Each language gives each verdict, over every position.

use crate::common::*;
use serde_json::{Value, json};

fn verdict(extension: &str, source: &str, options: &[&str]) -> Value {
    check(extension, source, &[options, &["--json"]].concat()).json()
}

struct Language {
    tool: &'static str,
    extension: &'static str,
    /// A statement goes in place of `@`, to be run for one position alone.
    on_one_position: &'static str,
    wrong: &'static str,
    crash: &'static str,
    hang: &'static str,
    hog: &'static str,
    /// How the compiler points at a line.
    line_mark: &'static str,
    print: &'static str,
    unfinished_print: &'static str,
    /// Each makes a right solution as people keep it, from one that prints on every call.
    habits: &'static [fn(&str) -> String],
}

impl Language {
    fn test(&self) {
        if has(self.tool) {
            self.gets_each_verdict();
            // Each build takes seconds there, and the rest is the same on every system.
            if !is_under_wine() {
                self.takes_files_as_people_write_them();
            }
        }
    }

    fn gets_each_verdict(&self) {
        let extension = self.extension;
        let with = |statement: &str| solution_that(extension, statement);
        let ran = check(extension, &with(""), &[]).exits(0);
        assert_eq!(ran.stdout.lines().next(), Some("AC  right on all 249,984 positions"));
        assert_eq!(ran.stdout.lines().count(), if extension == "rs" { 2 } else { 1 });

        let marked = with("@");
        let (head, _) = marked.split_once("\n        @").unwrap();
        let once = |statement| with(&self.on_one_position.replace('@', statement));
        // A print with no line end is the easiest to lose.
        let [wrong, crash] =
            [self.wrong, self.crash].map(|it| format!("{}; {it}", self.unfinished_print));
        // The crash shows that the driver's answers lead to the position. The limits are the same
        // for every language, so one position shows that its runtime can be held to them.
        let at = "--at=4 6 1 1 5 5";
        for (statement, options, expected, got) in [
            (&*wrong, &[at][..], "WA", json!(7)),
            (&crash, &[], "RE", Value::Null),
            (self.hang, &[at, SHORT_LIMIT], "TLE", Value::Null),
            (self.hog, &[at, "--memory-limit=300", "--time-limit=60"], "MLE", Value::Null),
        ] {
            let report = verdict(extension, &once(statement), options);
            assert_eq!(
                (&report["verdict"], &report["failed"]),
                (&json!(expected), &json!(1)),
                "{report}"
            );
            let example = json!({"position": [4, 6, 1, 1, 5, 5], "expected": 1, "got": got});
            assert_eq!(report["counterexample"], example);
            if expected == "WA" || expected == "RE" {
                assert_quotes_none_of_the_kit(report["message"].as_str().unwrap_or_default());
                assert_eq!(report["stdout"].as_str().map(str::trim), Some("clue"), "{report}");
            }
        }

        let place = format!("$x.{extension}{}{}", self.line_mark, head.lines().count() + 1);
        check_broken(extension, &with("1 +* / 2;"), &[]).prints(&place).omits("Expected:");
        let name = format!("a.{extension}");
        Folder::new()
            .write(&name, with(""))
            .kit_without_tools(&["check", &name])
            .refuses("install");
    }

    fn takes_files_as_people_write_them(&self) {
        let extension = self.extension;
        let with = |statement: &str| solution_that(extension, statement);
        let marked = with("@");
        let (head, tail) = marked.split_once("\n        @").unwrap();
        let misnamed = with("").replace("TheQueen", "Queen").replace("the_queen", "queen");
        check_broken(extension, &misnamed, &ONE).prints("there is no `").prints("Expected: ");
        let last = [", f: number", ", int f", ", f int", ", f: i32", ", f: int", ", f"];
        let at = head.rfind(", f").or(head.rfind(", int f")).unwrap();
        let last = last.iter().find(|last| head[at..].starts_with(**last)).unwrap();
        let five = format!("{}{}{tail}", &head[..at], &head[at + last.len()..]);
        // JavaScript calls it all the same, and then there is no `f`.
        let ran = match extension {
            "js" => check(extension, &five, &ONE).exits(1).prints("RE"),
            _ => check_broken(extension, &five, &ONE),
        };
        // Where the body still uses `f`, that error comes first.
        let place = format!("$x.{extension}");
        assert!(ran.stdout.contains("Expected: ") || ran.stdout.contains(&place), "{ran:?}");
        assert_quotes_none_of_the_kit(&ran.stdout);

        for habit in self.habits {
            let source = habit(&with(self.print)).trim_end().replace('\n', "\r\n");
            check(extension, &format!("\u{feff}{source}"), &ONE).exits(0);
        }
        let folder = Folder::new();
        let name = format!("a.{extension}");
        folder.kit(&["new", &name]).exits(0).prints(&format!("queen-kit check {name}"));
        assert!(folder.read(&name).contains("LeetCode 3001"));
        let ran = folder.kit(&["check", &name, "--at", "1 1 8 8 2 3"]).exits(1);
        ran.prints("\nWA  at 1 1 8 8 2 3: expected 2, got 0\nFix: ");
    }
}

fn without_includes(source: &str) -> String {
    source.lines().filter(|line| !line.starts_with("#include")).collect::<Vec<_>>().join("\n")
}

#[test]
fn rust() {
    Language {
        tool: "rustc",
        extension: "rs",
        on_one_position: "if [a, b, c, d, e, f] == [4, 6, 1, 1, 5, 5] { @ }",
        wrong: "return 7;",
        crash: "return 1 / (a - 4);",
        hang: "loop {}",
        hog: "loop { std::hint::black_box(vec![1u8; 1 << 20].leak()); }",
        line_mark: ":",
        print: r#"println!("1"); eprint!("2");"#,
        unfinished_print: r#"println!("clue")"#,
        habits: &[
            |source| {
                source
                    .replace("pub struct Solution;", "use crate::Solution;")
                    .replace("pub fn", "fn")
            },
            |_| fixture("habits.rs").replace("// EVERY CALL", r#"println!("2");"#),
        ],
    }
    .test();
}

#[test]
fn python() {
    Language {
        tool: PYTHON,
        extension: "py",
        on_one_position: "if (a, b, c, d, e, f) == (4, 6, 1, 1, 5, 5): @",
        wrong: "return 7",
        crash: "return 1 // 0",
        hang: "any(repeat(0))",
        hog: "[b'x' * 9999 + bytes(n % 2) for n in count()]",
        line_mark: "\", line ",
        print: "print(1); seen: List[int] = deque([inf, math.pi, pow(2, 3, 5)])",
        unfinished_print: "print('clue', end='')",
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
    extension: "c",
    on_one_position: "if (a == 4 && b == 6 && c == 1 && d == 1 && e == 5 && f == 5) { @ }",
    wrong: "return 7;",
    crash: "abort();",
    hang: "while (a == 4) b ^= 1;",
    hog: "for (;;) { volatile char *p = (char *) malloc(999); *p = 1; }",
    line_mark: ":",
    print: r#"printf("1\n");"#,
    unfinished_print: r#"printf("clue")"#,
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
        extension: "cpp",
        print: "cout << vector<int>{1}[0] << endl;",
        unfinished_print: r#"cout << "clue""#,
        habits: &[
            |source| {
                let fast = "static auto fast = ios::sync_with_stdio(false);";
                format!("{fast}\n{}", without_includes(source))
            },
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
        extension: "java",
        crash: "return 1 / (a - 4);",
        hang: "while (true) {}",
        hog: "List<long[]> all = new ArrayList<>(); while (true) all.add(new long[9999]);",
        print: "System.out.println(Stream.of(1).collect(Collectors.toCollection(ArrayDeque::new)).peek());",
        unfinished_print: r#"System.out.print("clue")"#,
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

const JAVASCRIPT: Language = Language {
    tool: "node",
    extension: "js",
    crash: "null.x;",
    hang: "for (;;);",
    hog: "for (const all = []; ; ) all.push(new Array(9999).fill(1.5));",
    print: "console.log(1); implicit = 2;",
    unfinished_print: "process.stdout.write('clue')",
    habits: &[
        |source| {
            let main =
                "const fs = require('fs'); fs.readFileSync(0); console.log(2); process.exit(0);";
            format!("// 皇后\n{}\n{main}", source.replace("var min", "const min"))
        },
        |source| {
            source.replace(
                "var minMovesToCaptureTheQueen = function ",
                "function minMovesToCaptureTheQueen",
            ) + "module.exports = { minMovesToCaptureTheQueen }; if (require.main === module) throw 1;"
        },
        |source| source.replace("var minMoves", "exports.minMoves"),
        |source| source.replace("var min", "export const min"),
    ],
    ..C
};

#[test]
fn javascript() {
    JAVASCRIPT.test();
}

#[test]
fn go() {
    Language {
        tool: "go",
        extension: "go",
        on_one_position: "if [6]int{a, b, c, d, e, f} == [6]int{4, 6, 1, 1, 5, 5} { @ }",
        wrong: "return 7",
        crash: "return 1 / (a - 4)",
        hang: "for {}",
        hog: "for all := [][]byte{}; ; { all = append(all, bytes.Repeat([]byte{1}, 9999)) }",
        line_mark: ":",
        print: "list := []int{1}; fmt.Println(min(list[0], math.MaxInt))",
        unfinished_print: r#"fmt.Print("clue")"#,
        habits: &[
            |source| format!("// 皇后\npackage leetcode\n\nimport \"fmt\"\n\ntype parser int\n{source}"),
            |source| format!("package main\nimport (\"fmt\"; \"os\")\n{source}\nfunc main() {{ fmt.Scan(); os.Exit(3) }}"),
        ],
    }
    .test();
}

#[test]
fn typescript() {
    Language {
        tool: "tsc",
        extension: "ts",
        crash: "(null as any).x;",
        line_mark: "(",
        print: "console.log(1);",
        habits: &[
            |source| {
                let own = "class Queue {}\nclass Node {}\nconst name = (untyped) => untyped;";
                source.replace("function min", "export function min") + own
            },
            |source| {
                let source = source.replace("f: number): number {", "f): number => {");
                let source = source.replace(
                    "function minMovesToCaptureTheQueen",
                    "export const minMovesToCaptureTheQueen = ",
                );
                format!("import assert from 'node:assert';\n{source}\nassert.ok(true);")
            },
        ],
        ..JAVASCRIPT
    }
    .test();
}

#[test]
fn typescript_is_type_checked_and_names_its_own_lines() {
    if has("tsc") {
        check("ts", &solution_that("ts", "let s: string = a;"), &ONE).exits(1).prints("TS2322");
        let crashes = solution_that("ts", "(null as any).x;");
        check("ts", &crashes, &ONE).exits(1).prints("$x.ts:10)").omits(".js");
        let supplied = solution_that("ts", "if (a > 8) new Queue<number[]>().enqueue(_.range(a));");
        check("ts", &supplied, &ONE).exits(0);
    }
}

#[test]
fn csharp() {
    Language {
        tool: "dotnet",
        extension: "cs",
        crash: "return 1 / (a - 4);",
        hang: "while (true) {}",
        hog: "var all = new List<int[]>(); while (true) all.Add(Enumerable.Range(0, 9999).ToArray());",
        line_mark: "(",
        print: "Console.WriteLine(new List<int> { 1 }.Max());",
        unfinished_print: r#"Console.Write("clue")"#,
        habits: &[
            |source| format!("// 皇后\nusing System;\nnamespace Leet.P3001;\n{source}\nclass File {{}} class Type {{}}"),
            |source| format!("namespace A {{ {source} class P {{ static void Main() {{ Console.ReadLine(); }} }} }}"),
        ],
        ..C
    }
    .test();
}

/// Its compiler is slow, so each build here shows several things.
#[test]
fn kotlin() {
    if !has("kotlinc") {
        return;
    }
    let folder = Folder::new();
    folder.kit(&["new", "a.kt"]).exits(0);
    let ran = folder.kit(&["check", "a.kt", ONE[0], ONE[1]]).exits(1);
    ran.prints("\nWA  at 1 1 8 8 2 3: expected 2, got 0\nFix: ");
    folder.kit_without_tools(&["check", "a.kt"]).refuses("install Kotlin");

    // `offer` and `poll` are in Java's ArrayDeque alone.
    let untidy =
        solution_that("kt", "println(ArrayDeque<Int>().apply { offer(max(a, b)) }.poll())");
    let header = "// 皇后\n@file:Suppress(\n    \"unused )\", // (\n)\npackage leet.p3001 // Mine.";
    let untidy =
        format!("\u{feff}{header}\n{untidy}\nfun main() {{ readln() }}").replace('\n', "\r\n");
    check("kt", &untidy, &[])
        .exits(0)
        .prints("AC  right on all 249,984 positions\nNot ready to paste");

    let fault = r#"if (listOf(a, b, c, d, e, f) == listOf(4, 6, 1, 1, 5, 5)) { print("clue"); error("dáma") }"#;
    // This one needs the imports too, but puts null into an ArrayDeque, which Kotlin's alone allows.
    let source = fixture("Deque.kt").replace("// EVERY CALL", fault);
    let report = verdict("kt", &source, &[]);
    assert_eq!(report["counterexample"]["position"], json!([4, 6, 1, 1, 5, 5]));
    assert_eq!((&report["verdict"], &report["stdout"]), (&json!("RE"), &json!("clue")));
    let message = report["message"].as_str().unwrap();
    assert!(message.contains("dáma\n") && message.ends_with("$x.kt:3)"), "{message}");

    let typo = "class Solution { fun minMovesToCaptureTheQueen(a: Int) = twoo }";
    let ran =
        check("kt", typo, &[]).exits(1).prints("$x.kt:1:58: error").prints(&format!("  {typo}\n"));
    assert_quotes_none_of_the_kit(&ran.stdout);
}
