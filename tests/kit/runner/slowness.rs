//! A slow machine is no TLE.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::common::*;

#[test]
fn a_slow_first_start_passes_and_is_named() {
    one_case().judge(&[SHORT_LIMIT], "stall-once seen; echo").exits(0).prints("second run, alone");
    let report =
        one_case().judge(&["--json", SHORT_LIMIT], "stall-once seen; echo").exits(0).json();
    assert_eq!(column(&report, "slow_at_first"), json!([true]));
}

#[test]
fn the_second_run_has_the_machine_to_itself() {
    let folder = Folder::new();
    // Case 3 starts late and never ends, so it is at work when case 1 is first found slow. Case 1
    // then passes only if its second run waits. No delay can make this fail.
    folder.case("1", "stall-once seen; stall-if-held busy", "").case("2", "sleep 300", "");
    folder.case("3", "hold busy; hang", "");

    let report = folder.judge(&["-j2", "--json", SHORT_LIMIT], "obey-stdin").exits(1).json();
    assert_eq!(column(&report, "verdict"), json!(["AC", "AC", "TLE"]));
    assert_eq!(report["cases"][0]["slow_at_first"], true);
}

#[test]
fn a_program_that_always_hangs_is_run_once_more_in_all() {
    let folder = Folder::new();
    (0..12).for_each(|number| _ = folder.case(&number.to_string(), "", ""));
    let ran =
        folder.judge(&["-j6", SHORT_LIMIT], "log runs; hang").exits(1).prints("12 failed (12 TLE)");
    assert_eq!(ran.stdout.matches("had no second run").count(), 11);
    assert_eq!(folder.read("runs").lines().count(), 12 + 1);
}

#[test]
fn one_true_tle_does_not_condemn_the_next() {
    let folder = Folder::new();
    folder.case("1", "hang", "").case("2", "sleep 0", "").case("3", "stall-once seen", "");
    let report = folder.judge(&["-j1", "--json", SHORT_LIMIT], "obey-stdin").exits(1).json();
    assert_eq!(column(&report, "verdict"), json!(["TLE", "AC", "AC"]));
}

#[test]
fn check_goes_on_after_a_stall_among_many_jobs() {
    let steps = "stall-once seen; on 8 8 1 2 8 1: say 2; solve";
    let ran = Folder::new().kit(&["check", "-j4", SHORT_LIMIT, "--", &PUPPET, steps]);
    ran.exits(1).prints("WA  at 8 8 1 2 8 1");
}

#[test]
fn a_tle_is_printed_while_later_cases_still_run() {
    let folder = Folder::new();
    folder.case("1", "hang", "").case("2", "hang", "").case("3", "await seen", "");
    let mut command = folder.process(KIT);
    command.args(["test", "-j1", SHORT_LIMIT, "--", &PUPPET, "obey-stdin"]);
    let mut kit = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(kit.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("TLE") && line.ends_with(" 2")));
    folder.write("seen", "");
    assert_eq!(lines.last().unwrap(), "1 passed, 2 failed (2 TLE)");
    assert_eq!(kit.wait().unwrap().code(), Some(1));
}
