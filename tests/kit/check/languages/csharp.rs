//! C# is called as LeetCode calls it.

use crate::common::*;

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
