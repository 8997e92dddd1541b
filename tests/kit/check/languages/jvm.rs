//! Java and Kotlin get what LeetCode supplies, and are called as it calls them.

use crate::common::*;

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
fn java_prints_and_throws_in_utf_8() {
    if has("javac") {
        let statement = r#"System.out.println("皇后"); if (a > 0) throw new Error("dáma 車");"#;
        check("java", &solution_that("java", statement), &ONE).prints("皇后").prints("dáma 車");
        check("java", &solution_that("java", "皇后();"), &ONE).prints("CE").prints("皇后()");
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
fn what_only_a_newer_jdk_has_is_no_verdict_but_a_typo_is() {
    if !has("javac") {
        return;
    }
    let said = run(Folder::new().command("java").arg("--version")).stdout;
    let mut numbers = said.split([' ', '.']).filter_map(|word| word.parse::<u32>().ok());
    let version = numbers.next().unwrap();

    let list = fixture("UsesGetLast.java");
    let mut sources = vec![list.clone(), solution_that("java", "Math.clamp(a, 1, 8);")];
    if version >= 17 {
        let switch = "switch ((Object) a) { case Integer n -> {} default -> {} }";
        sources.push(solution_that("java", switch));
    }
    for source in sources {
        let ran = check("java", &source, &ONE);
        if version < 21 {
            ran.refuses(&format!("which JDK {version} lacks. Install JDK 21"));
        } else {
            ran.exits(0);
        }
    }

    for typo in [
        list.replace("getLast", "getLats"),
        list.replace("best.add(1)", "bets.add(1)"),
        solution_that("java", "Queue<Integer> queue = new LinkedList<>(); queue.getLast();"),
    ] {
        check("java", &typo, &ONE).exits(1).prints("CE");
    }
}
