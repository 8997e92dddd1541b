//! What holds for the driver of every language: a solution's own code cannot disturb it.

use crate::common::*;

#[test]
fn a_solution_may_write_files_of_any_name() {
    let names = "error unfit missing answers messages positions queen_user.py driver.py";
    for (tool, extension, statement) in [
        (PYTHON, "py", "[open(it, 'w').write('Error 7') for it in NAMES.split()]"),
        (
            "node",
            "js",
            "for (const it of NAMES.split(' ')) require('fs').writeFileSync(it, 'Error 7');",
        ),
        (
            "gcc",
            "c",
            "char all[] = NAMES; for (char *it = strtok(all, \" \"); it; it = strtok(0, \" \")) { FILE *file = fopen(it, \"w\"); fputs(\"Error 7\", file); fclose(file); }",
        ),
    ] {
        if has(tool) {
            let statement = statement.replace("NAMES", &format!("{names:?}"));
            assert_right(extension, &solution_that(extension, &statement));
        }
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
fn what_a_file_prints_while_it_loads_is_not_the_positions() {
    let java =
        "class Solution { static { System.out.print(\"early\"); System.err.print(\"early\"); }";
    let csharp = "class Solution { static Solution() { Console.Write(\"early\"); }";
    for (tool, extension, print, from, to) in [
        (
            PYTHON,
            "py",
            "print('own')",
            "class ",
            "print('early'); print('early', file=sys.stderr)\nclass ",
        ),
        (
            "node",
            "js",
            "console.log('own');",
            "var ",
            "console.log('early'); console.error('early');\nvar ",
        ),
        (
            "g++",
            "cpp",
            "cout << \"own\";",
            "class ",
            "bool early = (ios::sync_with_stdio(0), cout << \"early\", 1);\nclass ",
        ),
        ("javac", "java", "System.out.print(\"own\");", "class Solution {", java),
        ("dotnet", "cs", "Console.Write(\"own\");", "class Solution {", csharp),
        (
            "go",
            "go",
            "fmt.Print(\"own\")",
            "func min",
            "func init() { println(\"early\") }\nfunc min",
        ),
    ] {
        if has(tool) {
            let source = solution_that(extension, print).replacen(from, to, 1);
            assert!(source.contains("early"));
            let ran = check(extension, &source, &ONE).exits(0);
            assert_eq!(ran.stdout, "AC  right at 1 1 8 8 2 3: got 2\n    stdout:\n      own\n");
        }
    }
}

#[test]
fn the_cause_of_a_crash_is_what_was_thrown_and_no_print() {
    for (tool, extension, statement, cause) in [
        ("node", "js", r#"console.error("overflow check"); throw "boom";"#, "'boom'"),
        (
            "node",
            "js",
            r#"process.stderr.write("Error?"); throw new Error("boom");"#,
            "Error: boom",
        ),
        (PYTHON, "py", "print('overflow check', file=sys.stderr); next(iter([]))", "StopIteration"),
    ] {
        if has(tool) {
            let ran = check(extension, &solution_that(extension, statement), &ONE).exits(1);
            ran.prints(&format!("got no answer\n    {cause}\n"));
        }
    }
}
