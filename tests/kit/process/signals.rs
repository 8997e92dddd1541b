//! A signal ends the kit tidily, whatever it is doing.

use std::fs;
use std::os::unix::fs::symlink;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Stdio};

use crate::common::litter::{LITTER, assert_no_litter};
use crate::common::*;

fn start(folder: &Folder, arguments: &[&str]) -> Child {
    let mut command = folder.process(KIT);
    command.args(arguments).env("PATH", folder.bin_first()).process_group(0).stdout(Stdio::null());
    // Under nohup, the kit would rightly go on ignoring SIGHUP.
    let heed_hangup = || {
        unsafe { libc::signal(libc::SIGHUP, libc::SIG_DFL) };
        Ok(())
    };
    unsafe { command.pre_exec(heed_hangup) }.spawn().unwrap()
}

/// Signals the kit's process group, as a terminal does, and sees that it dies tidily.
fn interrupt(folder: &Folder, mut kit: Child, signal: i32) {
    unsafe { libc::kill(-(kit.id() as i32), signal) };
    wait_until(|| kit.try_wait().unwrap().is_some());
    assert_eq!(kit.wait().unwrap().signal(), Some(signal));
    folder.assert_tidy();
}

#[test]
fn a_signal_to_the_kit_leaves_nothing() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        for mode in [&["test"][..], &["check", "--batch"]] {
            let folder = one_case();
            let steps = format!("{}; touch ready; hang", *LITTER);
            let kit =
                start(&folder, &[mode, &["--time-limit=300", "--", &PUPPET, &steps]].concat());
            wait_until(|| folder.path("ready").exists());
            interrupt(&folder, kit, signal);
            assert_no_litter(&folder);
        }
    }
}

#[test]
fn ctrl_c_ends_a_compiler() {
    for command in [&["check"][..], &["export", "plain"]] {
        let folder = Folder::new();
        let [held, ready] = ["held", "ready"].map(|name| folder.path(name).display().to_string());
        folder
            .write("a.rs", fixture("right.rs"))
            .fake("rustc", &format!("hold {held}; touch {ready}; hang"));
        let kit = start(&folder, &[command, &["a.rs"]].concat());
        wait_until(|| folder.path("ready").exists());
        interrupt(&folder, kit, libc::SIGINT);
        assert!(!folder.is_held("held"));
    }
}

#[test]
fn ctrl_c_works_while_a_named_pipe_is_read() {
    let folder = Folder::new();
    run(folder.command("mkfifo").arg("a.rs")).exits(0);
    let kit = start(&folder, &["export", "plain", "a.rs"]);
    // This returns once the kit has opened the other end.
    let _writer = fs::File::options().write(true).open(folder.path("a.rs")).unwrap();
    interrupt(&folder, kit, libc::SIGINT);
}

#[test]
fn ctrl_c_works_during_an_endless_folder_walk() {
    let folder = Folder::new();
    // Each level has ten links to the next, so there are 10^12 paths.
    for level in 0..12 {
        folder.write(&format!("{level}/file"), "");
        for link in 0..10 {
            symlink(format!("../{}", level + 1), folder.path(&format!("{level}/{link}"))).unwrap();
        }
    }
    if or_skip(Path::new("/proc/self/fd").exists(), "/proc") {
        let kit = start(&folder, &["test", "0"]);
        wait_until(|| has_open(&kit, &folder.path("5")));
        interrupt(&folder, kit, libc::SIGINT);
    }
}

fn has_open(process: &Child, path: &Path) -> bool {
    let descriptors = files_in(format!("/proc/{}/fd", process.id()));
    let path = fs::canonicalize(path).unwrap();
    descriptors.iter().any(|link| fs::read_link(link).is_ok_and(|target| target == path))
}
