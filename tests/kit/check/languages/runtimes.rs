//! A Python or Node that works in the user's shell works in `check`.

use crate::common::*;

/// The tool, the file's extension, and the runtime behind it.
const LANGUAGES: [(&str, &str, &str); 3] =
    [("python3", "py", "python3"), ("node", "js", "node"), ("tsc", "ts", "node")];

/// Checks two hand-ins, with `bin` in front of `PATH` as it is spelled here.
fn check_class(folder: &Folder, extension: &str, bin: &str) -> Ran {
    for student in ["ann", "bo"] {
        folder.write(&format!("class/{student}/a.{extension}"), solution_that(extension, ""));
    }
    let mut command = folder.command(KIT);
    command.env("PATH", format!("{bin}:{}", std::env::var("PATH").unwrap()));
    command.env("MANAGER_VERSION", "1").args(["check", "class"]).args(ONE);
    run(command.args(unconfined_if_need_be(&["check"])))
}

#[test]
fn a_shim_may_go_by_the_current_folder_and_its_own_variables_and_may_write() {
    for (tool, extension, runtime) in LANGUAGES {
        if has(tool) {
            let folder = Folder::new();
            let shim = format!(
                r#"[ -f .version ] && [ "$MANAGER_VERSION" ] || exit 127
                echo "$*" >>"${{0%/*}}/log" && echo Starting && exec {runtime} "$@""#
            );
            folder.wrap(runtime, &shim).write(".version", "");

            let bin = folder.path("bin").display().to_string();
            check_class(&folder, extension, &bin).exits(0).prints("2 passed");
            assert_eq!(folder.read("bin/log").matches(".exec").count(), 1);
        }
    }
}

#[test]
fn path_may_be_relative() {
    for (tool, extension, runtime) in LANGUAGES {
        if has(tool) {
            let folder = Folder::new();
            // The script finds its own folder first on PATH, and looks past it.
            folder.wrap(runtime, &format!(r#"echo ran >>bin/log; exec {runtime} "$@""#));
            check_class(&folder, extension, "bin").exits(0).prints("2 passed");
            assert!(folder.path("bin/log").exists());
        }
    }
}

#[test]
fn python_runs_in_its_virtual_environment() {
    let folder = Folder::new();
    let makes_venv =
        || run(folder.command(PYTHON).args(["-m", "venv", "--without-pip", "env"])).code == Some(0);
    if has(PYTHON) && or_skip(makes_venv(), "venv") {
        folder.write("a.py", solution_that("py", "assert sys.prefix.endswith('env')"));
        // As pyenv's does, it picks a Python by two variables, and uses a temporary file.
        let shim = r#"mktemp >/dev/null && exec "$PYENV_ROOT/$PYENV_VERSION/bin/python3" "$@""#;
        let mut kit = folder.wrap("python3", shim).command(KIT);
        kit.env("PYENV_ROOT", folder.path("")).env("PYENV_VERSION", "env");
        kit.args(["check", "a.py"]).args(ONE);

        run(kit.env("PATH", folder.bin_first())).exits(0);
        run(kit.env("PATH", "env/bin")).exits(0);
    }
}

#[test]
fn the_question_for_the_real_path_loads_nothing_from_the_current_folder() {
    let marks_in_python = "open('ran', 'w')";
    let marks_in_node = "require('fs').writeFileSync('ran', '')";
    for (tool, runtime, extension) in [("python3.14", "python3", "py"), ("node", "node", "js")] {
        if !has(tool) {
            continue;
        }

        let folder = Folder::new();
        folder.wrap(runtime, &format!(r#"exec {tool} "$@""#));
        for name in ["linecache", "sitecustomize", "usercustomize", "site", "encodings"] {
            folder.write(&format!("{name}.py"), marks_in_python);
        }
        for name in ["index.js", "process.js", "node_modules/process/index.js", "[eval].js"] {
            folder.write(name, marks_in_node);
        }
        folder.write("package.json", r#"{"main": "index.js"}"#);
        folder.write(".env", "NODE_OPTIONS=--require=./index.js");
        folder.write("node.config.json", r#"{"nodeOptions": {"require": "./index.js"}}"#);

        folder.write(&format!("ann.{extension}"), solution_that(extension, ""));
        let ran = folder.kit_with_bin(&["check", ".", "--unconfined", ONE[0], ONE[1]]);
        ran.exits(0).prints("1 passed");
        assert!(!folder.path("ran").exists(), "{tool}");
    }
}
