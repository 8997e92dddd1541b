//! The limits, and the promise that nothing outlives its case.
//!
//! `inherited.rs` runs the tests of this module a second time, with
//! `QUEEN_TEST_BARE_PROC` set. Then the kit knows the process group alone, as on macOS.

use crate::common::litter::*;
use crate::common::*;
use std::process::Stdio;

#[test]
fn a_hang_is_tle_by_default_and_leaves_nothing() {
    let folder = one_case();
    let ran = folder.judge(&[], &format!("{}; echo; hang", *LITTER));
    ran.exits(1).prints("TLE").prints("time limit of 2 s");
    assert_no_litter(&folder);
}

#[test]
fn a_leftover_child_neither_delays_nor_survives_a_right_answer() {
    let folder = one_case();
    folder.judge(&["--time-limit", "300"], &format!("{}; echo", *LITTER)).exits(0);
    assert_no_litter(&folder);
}

#[test]
fn a_daemon_that_floods_does_not_hold_up_the_verdict() {
    let steps = "echo; daemon complain-for-ever ready; await ready";
    one_case().judge(&["--time-limit", "300"], steps).exits(0);
}

#[test]
fn one_case_does_not_end_the_helpers_of_another() {
    let folder = Folder::new();
    folder.case("1", "daemon touch ready, sleep 500, print done; wait", "done");
    folder.case("2", "await ready", "");
    folder.judge(&["--jobs=2", "--time-limit=60"], "obey-stdin").exits(0);
}

#[test]
fn the_program_dies_with_a_kit_that_is_killed() {
    for mode in [&["test"][..], &["check", "--batch"]] {
        let folder = one_case();
        let mut command = folder.process(KIT);
        let steps = format!("{}; touch ready; hang", *LITTER);
        command.args(mode).args(["--time-limit=300", "--", &PUPPET, &steps]);
        let mut kit = command.stdout(Stdio::null()).spawn().unwrap();
        wait_until(|| folder.path("ready").exists());
        assert_eq!(litter(&folder), [true; 3]);
        kit.kill().unwrap();
        kit.wait().unwrap();
        wait_until(|| litter(&folder) == [false; 3]);
    }
}

#[test]
#[cfg(windows)]
fn ctrl_c_leaves_nothing() {
    use std::os::windows::process::CommandExt;
    use windows_sys::Win32::System::Threading::CREATE_NO_WINDOW;

    let folder = one_case();
    let mut command = folder.process(KIT);
    let steps = format!("{}; touch ready; hang", *LITTER);
    command.args(["check", "--batch", "--time-limit=300", "--", &PUPPET, &steps]);
    // That gives it a console of its own.
    let mut kit = command.creation_flags(CREATE_NO_WINDOW).spawn().unwrap();
    wait_until(|| folder.path("ready").exists());
    run(folder.command(&*PUPPET).arg(format!("ctrl-c {}", kit.id()))).exits(0);
    wait_until(|| kit.try_wait().unwrap().is_some());
    assert_eq!(kit.wait().unwrap().code(), Some(0xC000_013A_u32 as i32));
    assert_no_litter(&folder);
    folder.assert_tidy();
}

#[test]
fn a_compiler_is_held_to_the_limits() {
    let folder = Folder::new();
    folder.write("a.rs", fixture("right.rs")).fake("rustc", "flood 99999999999");
    let mut command = folder.command(KIT);
    command.env("PATH", folder.path("bin")).env("WINEPATH", folder.path("bin"));
    run(command.args(["check", "a.rs"])).refuses("rustc was stopped: over the output limit");
}

#[test]
fn endless_output_is_ole() {
    let folder = one_case();
    folder.judge(&["--time-limit=60"], "flood 99999999999").exits(1).prints("OLE").prints("64 MiB");
    folder.judge(&["--output-limit=1"], "flood 1048576").prints("WA");
    folder.judge(&["--output-limit=1"], "flood 1048577").prints("OLE");
}

#[test]
fn a_memory_hog_is_stopped_as_it_runs() {
    let folder = one_case();
    folder.judge(&["--time-limit=60"], "hog 1200; hang").prints("MLE").prints("1024 MiB");
    let judge = |steps| folder.judge(&["--time-limit=60", "--memory-limit=100"], steps);
    judge("child hog 60, hang; hog 60; hang").exits(1).prints("MLE");
    judge("child hog 60, sleep 50; wait; child hog 60, sleep 50; wait; echo").exits(0);
    let report = folder.judge(&["--json", "--time-limit=60"], "hog 50; sleep 300; echo").json();
    assert!((50 << 10..90 << 10).contains(&report["cases"][0]["memory_kib"].as_u64().unwrap()));
    assert!(report["cases"][0]["time_ms"].as_u64().unwrap() >= 300);
}

#[test]
#[cfg_attr(windows, ignore = "Wine forgets a process's peak memory when it ends")]
fn a_peak_between_two_samples_counts() {
    one_case().judge(&["--memory-limit=100", "--time-limit=60"], "hog 101; echo").prints("MLE");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux lets the kit give so large a stack")]
fn deep_recursion_passes_and_endless_recursion_is_re() {
    let folder = Folder::new();
    folder.case("a", "", "1000000").judge(&["--time-limit=60"], "recurse 1000000").exits(0);
    folder.judge(&["--time-limit=60"], "recurse 99999999999").prints("RE").prints("overflow");
}

#[test]
fn a_program_need_not_read_its_input() {
    Folder::new().case("a", vec![b'x'; 5 << 20], "1\n").judge(&[], "print 1").exits(0);
}

#[test]
fn a_50_mib_case_passes_and_leaves_no_trace_in_the_next() {
    let (folder, line) = (Folder::new(), vec![b'x'; 50 << 20]);
    folder.case("1", "", "").case("2", &line, &line).case("3", "", "");
    let report =
        folder.judge(&["--json", "-j1", "--time-limit=60"], "echo; sleep 100").exits(0).json();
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
        // On Windows, Java would leave its counters in the temporary folder.
        run(folder.command("javac").args(["-J-XX:-UsePerfData", "A.java"])).exits(0);
        folder.kit(&["test", "--", "java", "-XX:-UsePerfData", "-cp", ".", "A"]).exits(0);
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
