//! The runner's limits, and its promise that nothing outlives its case.

mod common;

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Stdio;

use common::*;

/// Leaves a child in the background and one in a session of its own. Both ignore SIGTERM.
const LITTER: &str = "trap '' TERM INT; sleep 600 & echo $! $$ >>pids
    (setsid sh -c 'echo $$ >>pids; touch ready; exec sleep 600' &)
    until [ -e ready ]; do sleep 0.01; done";

/// Holds as many MiB as it is told, for as many milliseconds.
const HOG: &str = "fn main() {
    let number = |n| std::env::args().nth(n).unwrap().parse::<usize>().unwrap();
    let held = std::hint::black_box(vec![1u8; number(1) << 20]);
    std::thread::sleep(std::time::Duration::from_millis(number(2) as u64));
    drop(held);
}";

fn one_case() -> Folder {
    let folder = Folder::new();
    folder.case("a", "1\n", "1\n");
    folder
}

#[test]
fn a_hang_is_tle_by_default_and_leaves_nothing() {
    let folder = one_case();
    let ran = folder.judge(&[], &format!("{LITTER}; cat; exec >&- 2>&-; wait"));
    ran.exits(1).prints("TLE").prints("time limit of 2 s");
    assert!(!folder.has_survivors());
}

#[test]
fn a_leftover_child_neither_delays_nor_survives_a_right_answer() {
    let folder = one_case();
    folder.judge(&["--time-limit", "300"], &format!("{LITTER}; cat")).exits(0);
    assert!(!folder.has_survivors());
}

#[test]
fn one_case_does_not_end_the_helpers_of_another() {
    let folder = Folder::new();
    folder.case("1", "slow", "done").case("2", "quick", "");
    let script = "if [ $(cat) = slow ]; then (setsid sh -c 'sleep 0.5; echo done' &) | cat; fi";
    folder.judge(&["--jobs=2", "--time-limit=60"], script).exits(0);
}

#[test]
fn a_signal_to_the_runner_leaves_nothing() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGKILL] {
        for mode in [&["test"][..], &["check", "--batch"]] {
            let folder = one_case();
            let mut command = folder.process(KIT);
            command.args(mode).args([
                "--time-limit=300",
                "--",
                "sh",
                "-c",
                &format!("{LITTER}; wait"),
            ]);
            let mut kit = command.process_group(0).stdout(Stdio::null()).spawn().unwrap();
            wait_until(|| folder.path("ready").exists());
            unsafe { libc::kill(-(kit.id() as i32), signal) };
            assert_eq!(kit.wait().unwrap().signal(), Some(signal));
            if signal == libc::SIGKILL {
                wait_until(|| !folder.has_survivors());
            } else {
                assert!(!folder.has_survivors());
                folder.assert_tidy();
            }
        }
    }
}

#[test]
fn endless_output_is_ole() {
    let folder = one_case();
    folder.judge(&["--time-limit=60"], "yes").exits(1).prints("OLE").prints("64 MiB");
    folder.judge(&["--output-limit=1"], "head -c 1048576 /dev/zero").prints("WA");
    folder.judge(&["--output-limit=1"], "head -c 1048577 /dev/zero").prints("OLE");
}

#[test]
fn a_memory_hog_is_stopped_as_it_runs() {
    let folder = one_case();
    folder.compile("rustc", "2024", HOG);
    folder.judge(&["--time-limit=60"], "./main 1200 600000").prints("MLE").prints("1024 MiB");
    let judge = |script| folder.judge(&["--time-limit=60", "--memory-limit=100"], script);
    judge("./main 60 600000 & ./main 60 600000").exits(1).prints("MLE");
    judge("./main 101 0; cat").exits(1).prints("MLE");
    judge("./main 60 50; ./main 60 50; cat").exits(0);
}

#[test]
fn a_program_need_not_read_its_input() {
    Folder::new().case("a", vec![b'x'; 5 << 20], "1\n").judge(&[], "echo 1").exits(0);
}

#[test]
fn a_50_mib_case_passes_and_leaves_no_trace_in_the_next() {
    let (folder, line) = (Folder::new(), vec![b'x'; 50 << 20]);
    folder.case("1", "", "").case("2", &line, &line).case("3", "", "");
    let report =
        folder.kit(&["test", "--json", "-j1", "--time-limit=60", "--", "cat"]).exits(0).json();
    let memory = |case: usize| report["cases"][case]["memory_kib"].as_u64().unwrap();
    assert!(memory(2) < 2 * memory(0), "{report}");
}

#[test]
fn java_runs_under_the_default_limits() {
    if has("javac") {
        let folder = one_case();
        folder.write(
            "A.java",
            "class A { public static void main(String[] a) { System.out.println(1); } }",
        );
        run(folder.command("javac").arg("A.java")).exits(0);
        folder.kit(&["test", "--", "java", "-cp", ".", "A"]).exits(0);
    }
}

#[test]
fn node_runs_under_the_default_limits() {
    if has("node") {
        one_case().kit(&["test", "--", "node", "-p", "1"]).exits(0);
    }
}

#[test]
fn go_runs_under_the_default_limits() {
    if has("go") {
        let folder = one_case();
        folder.write("a.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(1) }");
        run(folder.command("go").args(["build", "a.go"])).exits(0);
        folder.kit(&["test", "--", "./a"]).exits(0);
    }
}
