//! What the kit inherits from a Unix parent changes no verdict.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;

use crate::common::*;

/// `queen-kit ARGUMENTS`, after a command of the shell.
fn after(folder: &Folder, setting: &str, arguments: &[&str]) -> Ran {
    let script = format!(r#"{setting} && exec "$0" "$@""#);
    run(folder.command("sh").args(["-c", &script, KIT]).args(arguments))
}

#[test]
fn blocked_signals_cause_no_tle() {
    let folder = one_case();
    let mut command = folder.process(KIT);
    unsafe {
        command.pre_exec(|| {
            let mut all = std::mem::zeroed();
            libc::sigfillset(&mut all);
            libc::sigprocmask(libc::SIG_BLOCK, &all, std::ptr::null_mut());
            Ok(())
        });
    }
    run(assert_cmd::Command::from_std(command).args(["test", "--", "cat"])).exits(0);
}

#[test]
fn many_jobs_fit_in_few_open_files() {
    let folder = Folder::new();
    (0..300).for_each(|number| _ = folder.case(&number.to_string(), "1", "1"));
    for limit in ["ulimit -Sn 256", "ulimit -n 256"] {
        let arguments = ["test", "-j128", "--time-limit=60", "--", &PUPPET, "sleep 100; echo"];
        after(&folder, limit, &arguments).exits(0).prints("300 passed");
    }
}

#[test]
fn an_unlimited_stack_is_capped() {
    let folder = Folder::new();
    let unlimited = "ulimit -s unlimited";
    if or_skip(after(&folder, unlimited, &["--version"]).code == Some(0), "unlimited stack") {
        folder.case("a", "", "524288");
        after(&folder, unlimited, &["test", "--", "sh", "-c", "ulimit -s"]).exits(0);
    }
}

#[test]
fn temporary_folders_are_private() {
    let folder = Folder::new();
    let arguments = ["check", "--batch", "--", "sh", "-c", "cp -Rp tmp copy; exit 1"];
    after(&folder, "umask 0", &arguments).exits(1);
    let made = fs::metadata(&files_in(folder.path("copy"))[0]).unwrap();
    assert_eq!(made.permissions().mode() & 0o777, 0o700);
}

#[test]
#[cfg(target_os = "linux")]
fn a_process_that_may_not_be_signalled_is_an_error() {
    const CAP_KILL: libc::c_ulong = 5;
    if or_skip(unsafe { libc::geteuid() } == 0, "root") {
        let folder = one_case();
        let mut command = folder.process(KIT);
        unsafe {
            command.pre_exec(|| {
                assert_eq!(libc::prctl(libc::PR_CAPBSET_DROP, CAP_KILL), 0);
                Ok(())
            });
        }
        let arguments = ["test", "--time-limit=1", "--", &PUPPET, "become-nobody; sleep 20000"];
        run(assert_cmd::Command::from_std(command).args(arguments)).refuses("cannot end");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_limits_hold_with_process_groups_alone() {
    let mut tests = assert_cmd::Command::new(std::env::current_exe().unwrap());
    tests
        .args(["process::limits::", "process::signals::", "--test-threads=2"])
        .env("QUEEN_TEST_BARE_PROC", "1");
    run(&mut tests).exits(0).prints("test process::signals::");
}
