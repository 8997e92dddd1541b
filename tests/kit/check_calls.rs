//! `queen-kit check FILE` calls the code as LeetCode does, and judges what comes back.

use crate::common::*;

/// On a position where the bishop blocks the rook.
#[track_caller]
fn assert_right(extension: &str, source: &str) {
    check(extension, source, &["--at", "1 1 1 4 1 8"]).exits(0);
}

#[test]
fn typescript_has_the_newer_library_and_loose_types_for_what_is_supplied() {
    if has("tsc") {
        assert_right("ts", &fixture("newer-library.ts"));
        assert_right("ts", &fixture("loose-types.ts"));
        let added = "interface Array<T> { two(): number }\nArray.prototype.two = () => 2;\n";
        assert_right("ts", &(added.to_owned() + &solution_that("ts", "return [].two();")));
        let resolves = ["-e", "require.resolve('@datastructures-js/queue')"];
        if or_skip(run(Folder::new().command("node").args(resolves)).code == Some(0), "its queue") {
            assert_right("ts", &fixture("walks-a-queue.ts"));
        }
    }
}

#[test]
fn javascript_may_have_rest_and_default_parameters() {
    if has("node") {
        assert_right("js", &fixture("rest-arguments.js"));
        assert_right(
            "js",
            &solution_that("js", "").replace("(a, b, c, d, e, f) {", "(a, b = 0, c, d, e, f) {"),
        );
    }
}

#[test]
fn a_method_that_only_a_newer_node_has_is_no_verdict() {
    if has("node") {
        let older = solution_that("js", "delete Object.groupBy; Object.groupBy([a], String);");
        check("js", &older, &ONE).refuses("groupBy, which Node.js");
        check("js", &solution_that("js", "new Set().toSorted();"), &ONE).exits(1).prints("RE");
    }
}

#[test]
fn csharp_takes_what_leetcodes_call_takes() {
    if has("dotnet") {
        assert_right("cs", &fixture("Optional.cs"));
        let untidy = solution_that("cs", "TextWriter.Null.Write(Task.CompletedTask);")
            .replace("public int", "internal int")
            .replace("int f) {", "int f, params object[] rest) {")
            .replace("class Solution {", "class Solution { internal Solution(int size = 8) {}");
        assert_right("cs", &format!("namespace Mine;\n{untidy}"));
        let overload = "public int MinMovesToCaptureTheQueen(int a, int b, int c, int d, int e, int f, int g = 0) => 7;";
        assert_right("cs", &solution_that("cs", "").replacen('{', &format!("{{ {overload}"), 1));
        let private = solution_that("cs", "").replace("public int", "int");
        check("cs", &private, &ONE).exits(1).prints("CE").prints("must be public");
    }
}

#[test]
#[cfg(unix)]
fn csharp_runs_on_a_release_candidate() {
    if has("dotnet") {
        // The driver gets a copy of .NET whose only runtime is named as a release candidate's is.
        let folder = Folder::new();
        let script = r#"case $1 in *driver.dll)
            runtime=$(dotnet --list-runtimes | sed -n 's|^Microsoft.NETCore.App \(.*\) \[\(.*\)\]|\2/\1|p' | tail -n 1)
            real=${runtime%/shared/*} copy=${0%/*}/copy version=${runtime##*/}
            mkdir -p "$copy/shared/Microsoft.NETCore.App"; cp "$real/dotnet" "$copy"; cp -R "$real/host" "$copy"
            ln -s "$runtime" "$copy/shared/Microsoft.NETCore.App/${version%%.*}.0.0-rc.1.2"
            LD_LIBRARY_PATH=$real/.. exec "$copy/dotnet" "$@"
        esac; dotnet "$@""#;
        folder.wrap("dotnet", script).write("a.cs", solution_that("cs", ""));
        folder.kit_with_bin(&["check", "a.cs", ONE[0], ONE[1], "--unconfined"]).exits(0);
        assert!(folder.path("bin/copy").exists());
    }
}

#[test]
fn java_may_take_its_numbers_as_varargs() {
    if has("javac") {
        let method = "int minMovesToCaptureTheQueen(int... p) { return p[5] / p[3]; }";
        assert_right("java", &format!("package mine; class Solution {{ {method} }}"));
    }
}

#[test]
fn a_kotlin_class_may_have_another_name() {
    if has("kotlinc") {
        // The method moves into a companion, which copies it, and its result is boxed.
        let source = fixture("Renamed.kt")
            .replace("    fun min", "    companion object { @JvmStatic fun min");
        let source = source
            .replace("): Int =", "): Int? =")
            .replace("else 2", "else 2 }")
            .replace("n().min", "n.min");
        check("kt", &source, &[]).exits(1).prints("WA  wrong on 2,576 of");
    }
}

#[test]
#[cfg(unix)]
fn kotlin_runs_on_the_jdk_that_compiled_it() {
    let folder = Folder::new();
    folder.wrap("kotlinc", r#"case $* in *"-jdk-home /this jdk "*) ;; *) exit 1; esac"#);
    folder.wrap("java", r#"echo "    java.home = /this jdk"; echo This JDK has "$*" >&2; exit 1"#);
    folder.write("a.kt", solution_that("kt", "")).write("tools/.keep", "");
    std::fs::rename(folder.path("bin/kotlinc"), folder.path("tools/kotlinc")).unwrap();
    let mut command = folder.command(KIT);
    command
        .env("PATH", folder.path("tools"))
        .env("JAVA_HOME", folder.path(""))
        .env_remove("JAVACMD");
    run(command.args(["check", "a.kt"])).refuses("This JDK has -XX");
}

#[test]
#[cfg(windows)]
fn kotlinc_may_be_a_cmd_file() {
    let folder = Folder::new();
    folder.write("bin/kotlinc.cmd", "@echo The script ran.\r\n@exit 1\r\n");
    folder.fake("java", "");
    let mut command = folder.write("a.kt", solution_that("kt", "")).command(KIT);
    command.env("PATH", folder.path("bin")).env("WINEPATH", folder.path("bin"));
    run(command.args(["check", "a.kt"])).refuses("The script ran.");
}

#[test]
fn the_jvms_own_options_are_in_no_report() {
    if has("javac") {
        let folder = one_case();
        let options =
            "java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments()";
        folder.write(
            "a.java",
            solution_that(
                "java",
                &format!("System.out.println({options}.contains(\"-XX:MaxRAMPercentage=90.0\"));"),
            ),
        );
        folder.write("b.java", solution_that("java", "absent();"));
        let kit = |arguments: &[&str]| {
            let mut command = folder.command(KIT);
            run(command.env("JAVA_TOOL_OPTIONS", "-Dmine=1").args(arguments)).omits("Picked up")
        };
        kit(&["check", "a.java", ONE[0], ONE[1], "--time-limit=60"]).exits(0).prints("true");
        kit(&["check", "b.java"]).exits(1).prints("solution\n      b.java:");
        kit(&["test", "--time-limit=60", "--", "java", "Absent"]).exits(1).prints("Absent");
    }
}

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
fn the_starter_decides_whether_the_compiler_broke_down() {
    if has("gcc") {
        let comment = "a = ; // internal compiler error: no space left on device";
        check("c", &solution_that("c", comment), &ONE).exits(1).prints("CE");
    }
    let folder = Folder::new();
    folder
        .write("a.go", solution_that("go", ""))
        .fake("go", "complain queen_user.go:1: internal compiler error; exit 2");
    let mut command = folder.command(KIT);
    command.env("PATH", folder.path("bin")).env("WINEPATH", folder.path("bin"));
    run(command.args(["check", "a.go"])).refuses("even an empty solution fails");
}
