//! A slow machine is no TLE.

use serde_json::json;

use crate::common::*;
use crate::runner::column;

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
    // Case 1 is slow for as long as case 3 runs, which starts late and outlasts its first run.
    folder.case("1", "await ready; stall-if-held busy", "").case("2", "sleep 1500", "");
    folder.case("3", "hold busy; touch ready; sleep 2200", "");
    folder.judge(&["-j2", "--time-limit=3"], "obey-stdin").exits(0).prints("3 passed");
}

#[test]
fn a_program_that_always_hangs_is_run_once_more_in_all() {
    let folder = Folder::new();
    (0..6).for_each(|number| _ = folder.case(&number.to_string(), "", ""));
    let ran =
        folder.judge(&["-j6", SHORT_LIMIT], "log runs; hang").exits(1).prints("6 failed (6 TLE)");
    assert!(ran.stderr.contains("only one TLE was confirmed"));
    assert_eq!(folder.read("runs").lines().count(), 7);
}

#[test]
fn one_true_tle_does_not_condemn_the_next() {
    let folder = Folder::new();
    folder.case("1", "hang", "").case("2", "stall-once seen", "").case("3", "sleep 0", "");
    let report = folder.judge(&["-j1", "--json", SHORT_LIMIT], "obey-stdin").exits(1).json();
    assert_eq!(column(&report, "verdict"), json!(["TLE", "AC", "AC"]));
}

#[test]
fn check_goes_on_after_a_stall_among_many_jobs() {
    let steps = "stall-once seen; on 8 8 1 2 8 1: say 2; solve";
    let ran = Folder::new().kit(&["check", "-j4", SHORT_LIMIT, "--", &PUPPET, steps]);
    ran.exits(1).prints("WA  at 8 8 1 2 8 1");
}
