//! A tool that is on `PATH` but does not work is missing, to the tests and to `scripts/test.sh`.

use crate::common::*;

/// What pyenv leaves for a version that is installed but not chosen.
const SHIM: &str = "echo 'pyenv: command not found' >&2; exit 127";

#[test]
fn a_test_skips_a_shim_and_under_ci_fails() {
    let folder = Folder::new();
    folder.wrap("python2.7", SHIM);
    let mut tests = folder.command(std::env::current_exe().unwrap());
    tests.arg("the_counts_are_those_of_python_2_7").env("PATH", folder.bin_first());

    if has(PYTHON) {
        run(tests.env_remove("CI")).exits(0).prints("1 passed").notes("_2_7: no python2.7\n");
        run(tests.env("CI", "true")).exits(101).prints("python2.7 is missing");
    }
}

#[test]
fn the_script_skips_each_shim_and_under_ci_fails() {
    if !has("bash") {
        return;
    }
    let folder = Folder::new();
    let linters = "rustfmt clippy-driver shellcheck ruff mypy go tsc dotnet kotlinc";
    for tool in linters.split(' ').chain(["python3", "javac"]) {
        folder.wrap(tool, SHIM);
    }
    folder.wrap("cargo", r#"echo "cargo $1""#).wrap("cargo-clippy", "");
    let mut script = folder.command("bash");
    script.arg(format!("{ROOT}/scripts/test.sh")).env("PATH", folder.bin_first());

    let ran = run(script.env_remove("CI")).exits(0).prints("cargo test\n");
    for tool in linters.split(' ') {
        assert!(ran.stdout.contains(&format!(": no {tool}\n")), "{tool}: {ran:?}");
    }
    run(script.env("CI", "true")).exits(1).prints("a skip is a failure");
    folder.wrap("cargo", SHIM);
    run(&mut script).refuses("cargo is missing");
}
