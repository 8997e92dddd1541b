//! Which files of a student's project are attempts.

use itertools::Itertools;
use serde_json::Value;

use crate::common::*;

const LARGE: usize = 2 << 20;

/// The rows of `check PATH` at one position, and its exit code.
fn rows_of(folder: &Folder, path: &str) -> (Vec<Value>, Option<i32>) {
    let ran = folder.kit(&["check", path, "--json", ONE[0], ONE[1]]);
    (ran.stdout.lines().map(|line| line.parse().unwrap()).collect(), ran.code)
}

/// Each row as its verdict and its file.
fn briefly(rows: &[Value]) -> Vec<String> {
    let brief = |row: &Value| {
        let file = row["file"].as_str().unwrap().replace('\\', "/");
        format!("{} {file}", row["verdict"].as_str().unwrap_or("--"))
    };
    rows.iter().map(brief).collect()
}

/// `class/ann` has one attempt, which is right, both as a hand-in and as the folder that is given.
#[track_caller]
fn assert_one_attempt(folder: &Folder, attempt: &str, generated: &[&str]) {
    let row = format!("AC class/ann/{attempt}");
    let (rows, code) = rows_of(folder, "class");
    assert_eq!((briefly(&rows), code), (vec![row.clone()], Some(0)));
    for name in generated {
        for field in ["notes", "report"] {
            let text = rows[0][field].to_string();
            assert_eq!(text.matches(&format!(" {name} holds libraries")).count(), 1, "{text}");
        }
    }

    let (rows, code) = rows_of(folder, "class/ann");
    let (skipped, judged): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|it| it["skipped"] == true);
    assert_eq!((briefly(&judged), code), (vec![row], Some(0)));
    for name in generated {
        let reason = format!("{name}: it holds libraries or build output");
        assert!(
            skipped.iter().any(|row| row["error"].to_string().contains(&reason)),
            "{skipped:?}"
        );
    }
}

#[test]
fn a_maven_project_gives_one_row() {
    if has("javac") {
        let test = "class SolutionTest { @Test void minMovesToCaptureTheQueen() { } }";
        let folder = Folder::new();
        folder
            .write("class/ann/pom.xml", "<project/>")
            .write("class/ann/src/main/java/Solution.java", solution_that("java", ""))
            .write("class/ann/src/test/java/SolutionTest.java", test)
            .write("class/ann/src/test/java/Examples.java", test)
            .write("class/ann/target/classes/Solution.class", "")
            .write("class/ann/target/sources/Solution.java", solution_that("java", "a = e;"));
        assert_one_attempt(&folder, "src/main/java/Solution.java", &["target"]);

        folder
            .write("flat/Solution.java", solution_that("java", ""))
            .write("flat/SolutionTest.java", test);
        let (rows, code) = rows_of(&folder, "flat");
        assert_eq!(briefly(&rows), ["AC flat/Solution.java", "-- flat/SolutionTest.java"]);
        assert_eq!(code, Some(0));
    }
}

#[test]
fn a_cargo_project_gives_one_row() {
    if has("rustc") {
        let call = "fn main() { Solution::min_moves_to_capture_the_queen(1, 1, 8, 8, 2, 3); }";
        let test = "#[test]\nfn min_moves_to_capture_the_queen() {}";
        let folder = Folder::new();
        folder
            .write("class/ann/Cargo.toml", "[package]")
            .write("class/ann/src/lib.rs", fixture("right.rs"))
            .write("class/ann/src/main.rs", call)
            .write("class/ann/examples/demo.rs", call)
            .write("class/ann/tests/examples.rs", test)
            .write(
                "class/ann/target/package/ann-0.1.0/src/lib.rs",
                solution_that("rs", "return 1;"),
            );
        assert_one_attempt(&folder, "src/lib.rs", &["target"]);
    }
}

#[test]
fn an_npm_project_gives_one_row() {
    if has("tsc") && has("node") {
        let declaration = "export declare function minMovesToCaptureTheQueen(a: number): number;";
        let folder = Folder::new();
        folder
            .write("class/ann/package.json", "{}")
            .write("class/ann/src/index.ts", solution_that("ts", ""))
            .write("class/ann/src/index.test.ts", solution_that("ts", "a = e;"))
            .write("class/ann/index.d.ts", declaration)
            .write("class/ann/dist/index.d.ts", declaration)
            .write("class/ann/dist/index.js", solution_that("js", "return 1;"))
            .write("class/ann/node_modules/large/index.js", " ".repeat(LARGE))
            .write("class/ann/node_modules/large/node_modules/small/index.js", "");
        for number in 0..20 {
            folder.write(&format!("class/ann/{number}.md"), "");
        }
        assert_one_attempt(&folder, "src/index.ts", &["dist", "node_modules"]);
    }
}

#[test]
fn a_pytest_project_gives_one_row() {
    if has(PYTHON) {
        let test = "def test_minMovesToCaptureTheQueen():\n    \
                    assert Solution().minMovesToCaptureTheQueen(1, 1, 8, 8, 2, 3) == 2\n";
        let folder = Folder::new();
        folder
            .write("class/ann/pyproject.toml", "")
            .write("class/ann/solution.py", solution_that("py", "pass"))
            .write("class/ann/test_solution.py", test)
            .write("class/ann/checks.py", test)
            .write("class/ann/tests/reference.py", solution_that("py", "return 1"))
            .write("class/ann/build/lib/solution.py", solution_that("py", "return 1"))
            .write("class/ann/my-env/pyvenv.cfg", "")
            .write("class/ann/my-env/lib/large.py", " ".repeat(LARGE));
        assert_one_attempt(&folder, "solution.py", &["build", "my-env"]);
    }
}

#[test]
fn a_name_only_chooses_among_one_students_files() {
    if has(PYTHON) {
        let wrong = solution_that("py", "return 1");
        let folder = Folder::new();
        folder
            .write("class/ann/test.py", &wrong)
            .write("class/bo/test_queen.py", &wrong)
            .write("class/cy/test/queen.py", &wrong)
            .write("class/cy/README.md", "")
            .write("class/lee_12_345_test.py", &wrong);

        assert_eq!(
            briefly(&rows_of(&folder, "class").0),
            [
                "WA class/ann/test.py",
                "WA class/bo/test_queen.py",
                "WA class/cy/test/queen.py",
                "WA class/lee_12_345_test.py",
            ]
        );
        assert_eq!(briefly(&rows_of(&folder, "class/bo").0), ["WA class/bo/test_queen.py"]);
        assert_eq!(briefly(&rows_of(&folder, "class/cy").0)[1], "WA class/cy/test/queen.py");
    }
}

#[test]
fn a_teachers_file_never_gets_the_students_verdict() {
    let call =
        "from solution import Solution\nSolution().minMovesToCaptureTheQueen(1, 1, 8, 8, 2, 3)";
    let folder = Folder::new();
    for student in ["ann", "bo"] {
        folder.write(&format!("class/{student}/solution.py"), "# TODO");
        folder.write(&format!("class/{student}/tests/test_solution.py"), call);
    }
    for student in ["bo", "cy"] {
        folder.write(&format!("class/{student}/tests/reference.py"), solution_that("py", "pass"));
    }
    folder.write("class/cy/hw.zip", "PK").write("class/di/tests/test_solution.py", call);

    let (rows, _) = rows_of(&folder, "class");
    assert_eq!(briefly(&rows), ["-- class/ann", "-- class/bo", "-- class/cy", "-- class/di"]);
    let reasons = [
        "ann: solution.py has no minMoves",
        "bo: solution.py has no minMoves",
        "cy: hw.zip is an archive, so unpack it",
        "test_solution.py only calls",
    ];
    for (row, reason) in rows.iter().zip(reasons) {
        assert!(row["error"].as_str().unwrap().contains(reason), "{row}");
    }
    assert!(rows_of(&folder, "class/bo").0.iter().all(|row| row["verdict"].is_null()));
}

#[test]
fn a_virtual_environment_at_the_top_hides_only_its_own_folders() {
    if has(PYTHON) {
        let folder = Folder::new();
        folder
            .write("class/ann/pyvenv.cfg", "")
            .write("class/ann/CACHEDIR.TAG", "")
            .write("class/ann/solution.py", solution_that("py", "pass"))
            .write("class/ann/bin/activate_this.py", "")
            .write("class/ann/lib/other.py", solution_that("py", "return 1"));
        assert_one_attempt(&folder, "solution.py", &["bin", "lib"]);
    }
}

#[test]
fn a_row_names_only_what_could_have_been_an_attempt() {
    if has(PYTHON) {
        let folder = Folder::new();
        for student in ["ann", "bo"] {
            folder.write(&format!("class/{student}/a.py"), solution_that("py", "pass"));
            for name in ["README.md", "pom.xml", "queen.iml", "notes.txt", "mvnw.cmd"] {
                folder.write(&format!("class/{student}/{name}"), "");
            }
        }
        folder.write("class/bo/b.ipynb", "").write("class/bo/c.rb", "").write("class/hw.zip", "");

        let (rows, _) = rows_of(&folder, "class");
        assert_eq!(rows[0].get("notes"), None);
        assert_eq!(
            rows[1]["notes"][0],
            "Skipped: b.ipynb is a notebook, so save its code as a .py file; \
             c.rb has an unknown extension."
        );
        assert!(rows[2]["error"].as_str().unwrap().ends_with("it is an archive, so unpack it"));
    }
}

#[test]
fn an_unusual_or_broken_definition_gets_its_verdict() {
    if has("g++") && has("javac") {
        let parameters = "abcdef".chars().map(|name| format!("int {name}")).join(", ");
        let head = format!("minMovesToCaptureTheQueen({parameters})");
        let folder = Folder::new();
        folder
            .write(
                "class/ann.cpp",
                format!("struct Solution {{ auto {head} -> int {{ return 1; }} }};"),
            )
            .write(
                "class/bo.java",
                format!("class Solution {{ public int {head}; {{ return 1; }} }}"),
            );

        let (rows, code) = rows_of(&folder, "class");
        assert_eq!(briefly(&rows), ["WA class/ann.cpp", "CE class/bo.java"]);
        assert_eq!(code, Some(1));
    }
}

#[test]
fn the_report_names_the_skipped_files_and_guesses_no_import() {
    if has(PYTHON) {
        let right = solution_that("py", "pass");
        let folder = Folder::new();
        folder
            .write("class/a.py", &right)
            .write("class/b.py", format!("# We include the case where a == e.\n{right}"))
            .write("class/cy/old.py", solution_that("py", "return 1"))
            .write("class/cy/final.py", right.replace("TheQueen", "Queen"));

        let (rows, _) = rows_of(&folder, "class");
        assert_eq!(rows[1]["report"], "AC  right at 1 1 8 8 2 3: got 2\n");
        assert_eq!(rows[1].get("notes"), None);
        for field in ["notes", "report"] {
            assert!(rows[2][field].to_string().contains("Skipped: final.py has no minMoves"));
        }
    }
}

#[test]
fn a_helper_file_is_found_in_the_languages_that_the_manual_names() {
    for (tool, extension, import, helper, text) in [
        (PYTHON, "py", "import helper\n", "helper.py", ""),
        ("node", "js", "require('./helper');\n", "helper.js", ""),
        ("gcc", "c", "#include \"helper.h\"\n", "helper.h", "int help;\n"),
    ] {
        if has(tool) {
            let folder = Folder::new();
            let source = import.to_owned() + &solution_that(extension, "");
            folder.write(&format!("class/ann/mine.{extension}"), source);
            folder.write(&format!("class/ann/{helper}"), text);
            assert_eq!(
                briefly(&rows_of(&folder, "class").0),
                [format!("AC class/ann/mine.{extension}")]
            );
        }
    }
}

#[test]
fn a_comment_a_string_or_a_header_gives_no_second_row() {
    if !has(PYTHON) {
        return;
    }
    let folder = Folder::new();
    for (name, text) in [
        ("a.h", "/** @return 1 or 2 */\nint NAME(int a);"),
        ("b.h", "struct Solution { int NAME(int a) const; };\ninline int one() { return 1; }"),
        ("Solver.java", "interface Solver {\n/** @return 1 or 2 */\nint NAME(int a); }"),
        ("Old.java", "class Old {\n// int NAME(int a) { return 1; }\n}"),
        ("Main.java", "class Main { void f() { System.out.println(\"NAME = \" + s.NAME(1)); } }"),
        ("main.py", "\"\"\"\nNAME: a demo\n\"\"\"\nfrom mine import *\nSolution().NAME(1)"),
        ("index.js", "console.log('NAME:', require('./mine')(1));"),
    ] {
        folder
            .write(&format!("class/ann/{name}"), text.replace("NAME", "minMovesToCaptureTheQueen"));
    }
    folder.write("class/ann/mine.py", solution_that("py", "pass"));
    assert_one_attempt(&folder, "mine.py", &[]);
}

#[test]
fn a_ce_says_that_the_attempt_is_built_as_one_file() {
    if has("gcc") {
        let folder = Folder::new();
        folder
            .write(
                "class/ann/mine.c",
                "int help(void);".to_owned() + &solution_that("c", "help();"),
            )
            .write("class/ann/geometry.c", "int help(void) { return 0; }")
            .write("class/ann/old.zip", "PK");

        let notes = "It was built as one file, as on LeetCode. The hand-in also has geometry.c. \
                     Skipped: old.zip is an archive, so unpack it.";
        let ran = folder.kit(&["check", "class", "--csv", ONE[0], ONE[1]]).exits(1);
        ran.prints(",CE,").prints(notes).omits("has no");
    }
}

#[test]
fn a_missing_brace_old_c_or_a_regular_expression_hides_no_attempt() {
    if has("javac") && has("gcc") && has("node") {
        let no_brace = solution_that("java", "int moves;").replacen("int f) {", "int f)", 1);
        let old_c = "int minMovesToCaptureTheQueen(a, b, c, d, e, f)\n\
                     int a, b, c;\nint d, e, f;\n{ return 2; }";
        let trims = "const trim = (path) => path.replace(/\\/*$/, '');\n\
                     var minMovesToCaptureTheQueen = () => 2; /* The end. */";
        let folder = Folder::new();
        folder
            .write("class/ann.java", no_brace)
            .write("class/bo.c", old_c)
            .write("class/cy.js", trims);

        let rows = briefly(&rows_of(&folder, "class").0);
        assert_eq!(rows, ["CE class/ann.java", "AC class/bo.c", "AC class/cy.js"]);
    }
}
