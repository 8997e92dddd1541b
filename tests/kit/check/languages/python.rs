//! Python 3 gets what LeetCode supplies.

use crate::common::*;

#[test]
fn python_gets_os_and_deep_recursion() {
    if has(PYTHON) {
        let helpers = "\ndef plain(n): return n and plain(n - 1)\n\
                       @cache\ndef cached(n): return n and cached(n - 1)\n";
        // From 3.12 on, Python itself limits recursion that goes through C.
        let statement =
            "os.sep; plain(500_000); cached(50_000 if sys.version_info < (3, 12) else 99)";
        let slow = [ONE[0], ONE[1], "--time-limit=60"];
        check("py", &(solution_that("py", statement) + helpers), &slow).exits(0);
        let endless = check("py", &(solution_that("py", "plain(-1)") + helpers), &slow);
        endless.exits(1).prints("RecursionError");
    }
}

#[test]
fn python_may_set_a_signal_handler_and_return_an_int_enum() {
    if has(PYTHON) {
        let mut start =
            String::from("import enum, signal\nMoves = enum.IntEnum('Moves', 'ONE TWO')\n");
        if cfg!(unix) {
            start += "signal.signal(signal.SIGINT, signal.SIG_DFL)\n";
        }
        check("py", &(start + &solution_that("py", "return Moves.TWO")), &ONE).exits(0);
    }
}

#[test]
fn python_may_import_the_users_own_solution_py() {
    if has(PYTHON) {
        let folder = Folder::new();
        folder
            .write("mine/solution.py", solution_that("py", "pass"))
            .write("mine/driver.py", "own = 1");
        let imports = "from solution import Solution\nfrom driver import own\n";
        folder.write("mine/main.py", format!("{imports}Solution.minMovesToCaptureTheQueen"));
        folder.kit(&["check", "mine/main.py"]).exits(0).prints("imports of your other files");
    }
}

#[test]
fn python_uses_sortedcontainers_or_says_to_install_it() {
    if !has(PYTHON) {
        return;
    }
    let folder = Folder::new();
    let unimported = solution_that("py", "SortedList([a])");
    let imported = format!("from sortedcontainers import SortedList\n{unimported}");
    let is_installed =
        run(folder.command(PYTHON).args(["-c", "import sortedcontainers"])).code == Some(0);
    folder.write(
        "hide/sortedcontainers.py",
        "raise ModuleNotFoundError(\"No module named 'sortedcontainers'\")",
    );
    for source in [unimported, imported] {
        let mut command = folder.write("a.py", source).command(KIT);
        command.args(["check", "a.py"]).args(ONE);
        if or_skip(is_installed, "sortedcontainers") {
            run(&mut command).exits(0);
        }
        let ran = run(command.env("PYTHONPATH", folder.path("hide")));
        ran.refuses("pip install sortedcontainers").notes("python3-sortedcontainers");
    }
}

#[test]
fn pythons_annotations_are_not_evaluated() {
    let source = solution_that("py", "pass").replacen("a: int", "a: Undefined", 1);
    if has(PYTHON) {
        check("py", &source, &ONE).exits(0);
    }
    #[cfg(unix)]
    if has("python3.14") {
        let folder = Folder::new();
        folder.wrap("python3", r#"python3.14 "$@""#).write("a.py", source);
        folder.kit_with_bin(&["check", "a.py", ONE[0], ONE[1]]).exits(0);
    }
}

#[test]
fn python_has_the_path_of_its_private_copy() {
    if has(PYTHON) {
        check_fixture("own-path.py", &ONE).exits(0);
        let reads = "assert 'Solution' in open(__file__).read() and 'mine' not in __file__";
        check("py", &solution_that("py", reads), &ONE).exits(0);
    }
}

#[test]
fn only_a_position_that_was_slow_gets_the_watchdog_that_can_crash_python() {
    if has(PYTHON) {
        // It prints a word each time that the driver arms the watchdog.
        let spy = "import faulthandler, time\n\
                   faulthandler.dump_traceback_later = lambda *_, **__: print('armed')\n";
        let with = |statement| format!("{spy}{}", solution_that("py", statement));
        let options = ["--time-limit=3", ONE[0], ONE[1]];

        check("py", &with("time.sleep(1)"), &options).exits(0).omits("armed");
        check("py", &with("time.sleep(99)"), &options).exits(1).prints("armed");
    }
}

#[test]
#[cfg(unix)]
fn what_only_a_newer_python_has_is_no_verdict_but_a_typo_is() {
    if !(has("python3.9") && has("python3.14")) {
        return;
    }
    let check_on = |python: &str, source: &str| {
        let folder = Folder::new();
        folder.wrap("python3", &format!(r#"{python} "$@""#)).write("a.py", source);
        folder.kit_with_bin(&["check", "a.py", ONE[0], ONE[1]])
    };

    let ran = check_on("python3.9", &fixture("uses-pairwise.py"));
    ran.refuses("it uses pairwise, which Python 3.9 lacks. Install Python 3.10 or later");
    for (statement, version) in [
        ("from itertools import pairwise", "3.10"),
        ("match (a, b):\n            case (1, 1): pass", "3.10"),
        ("a.bit_count()", "3.10"),
        ("zip([], [], strict=True)", "3.10"),
        ("bisect_left([1], 1, key=abs)", "3.10"),
        ("Counter().total()", "3.10"),
        ("import dataclasses; dataclasses.dataclass(slots=True)", "3.10"),
        ("Moves = int | None", "3.10"),
        ("math.cbrt(8)", "3.11"),
        ("batched([], 1)", "3.12"),
        ("type Moves = int", "3.12"),
    ] {
        let source = solution_that("py", statement);
        check_on("python3.9", &source).refuses(&format!("Install Python {version}"));
        check_on("python3.14", &source).exits(0);
    }

    for typo in ["pairwize([])", "'a'.bit_count()", "[].pairwise()", "match = 1 +", "match a"] {
        check_on("python3.9", &solution_that("py", typo)).exits(1);
    }
}
