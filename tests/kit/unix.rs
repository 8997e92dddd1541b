//! What only Unix has: signals, named pipes, links, permissions and shared libraries.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Stdio};

use crate::common::*;
use crate::limits::{LITTER, assert_no_litter};

fn start(folder: &Folder, arguments: &[&str]) -> Child {
    let mut command = folder.process(KIT);
    command.args(arguments).env("PATH", folder.bin_first()).process_group(0).stdout(Stdio::null());
    command.spawn().unwrap()
}

/// Signals the kit's process group, as a terminal does, and sees that it dies tidily.
fn interrupt(folder: &Folder, mut kit: Child, signal: i32) {
    unsafe { libc::kill(-(kit.id() as i32), signal) };
    wait_until(|| kit.try_wait().unwrap().is_some());
    assert_eq!(kit.wait().unwrap().signal(), Some(signal));
    folder.assert_tidy();
}

#[test]
fn limits_a_signal_to_the_kit_leaves_nothing() {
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
fn limits_ctrl_c_ends_a_compiler() {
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
    for command in [&["check"][..], &["export", "plain"]] {
        let folder = Folder::new();
        run(folder.command("mkfifo").arg("a.rs")).exits(0);
        let kit = start(&folder, &[command, &["a.rs"]].concat());
        // This returns once the kit has opened the other end.
        let _writer = fs::File::options().write(true).open(folder.path("a.rs")).unwrap();
        interrupt(&folder, kit, libc::SIGINT);
    }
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
    let kit = start(&folder, &["test", "0"]);
    std::thread::sleep(std::time::Duration::from_millis(500));
    interrupt(&folder, kit, libc::SIGINT);
}

#[test]
fn names_a_bad_link_and_ignores_a_stray_one() {
    let folder = one_case();
    symlink("nowhere", folder.path("testcases/stray")).unwrap();
    folder.judge(&[], "echo").exits(0);
    symlink("self.in", folder.path("testcases/self.in")).unwrap();
    symlink(".", folder.path("testcases/circle")).unwrap();
    let ran = folder.judge(&[], "echo").refuses("self.in: not a readable");
    ran.refuses("testcases/circle").prints("1 passed, 0 failed, 2 not judged");
}

#[test]
fn a_text_file_is_not_handed_to_a_shell() {
    let folder = one_case();
    copy_program(
        folder.write("source", "cat").path("source").to_str().unwrap(),
        &folder.path("text"),
    );
    fs::set_permissions(folder.path("text"), fs::Permissions::from_mode(0o755)).unwrap();
    folder.kit(&["test", "--", "./text"]).refuses("cannot start ./text");
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_shared_library_is_no_verdict() {
    if has("gcc") {
        let folder = one_case();
        folder.write("gone.c", "int gone(void) { return 0; }");
        folder.write("main.c", "int gone(void); int main(void) { return gone(); }");
        run(folder.command("gcc").args(["-shared", "gone.c", "-olibgone.so"])).exits(0);
        run(folder.command("gcc").args(["main.c", "-L.", "-lgone"])).exits(0);
        for mode in [&["test"][..], &["check"], &["check", "--batch"]] {
            folder.kit(&[mode, &["--", "./a.out"]].concat()).refuses("libgone.so");
        }
    }
}

/// The folder is a mount of its own, in a namespace that ends with the command.
#[test]
#[cfg(target_os = "linux")]
fn a_full_or_noexec_temporary_folder_is_no_verdict() {
    let folder = Folder::new();
    let with_tmp = |options: &str, command: &[&str]| {
        let script = r#"mount -t tmpfs -o "$0" none tmp && exec "$@""#;
        run(folder.command("unshare").args(["-rm", "sh", "-c", script, options]).args(command))
    };
    let can_mount = find_on_path("unshare").is_some() && with_tmp("rw", &["true"]).code == Some(0);
    if or_skip(can_mount, "right to mount") && has(PYTHON) {
        folder.write("a.rs", fixture("right.rs")).write("a.py", solution_that("py", "pass"));
        with_tmp("noexec", &[KIT, "check", "a.rs"]).refuses("set TMPDIR");
        with_tmp("noexec", &[KIT, "check", "a.py"]).exits(0);
        // The sizes run out at the copy, the build, the positions and the answers.
        for (size, file) in [("4k", "a.rs"), ("1m", "a.rs"), ("1m", "a.py"), ("2m", "a.py")] {
            let ran = with_tmp(&format!("size={size}"), &[KIT, "check", file]).exits(2);
            assert!(ran.stderr.to_lowercase().contains("no space left"), "{ran:?}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = fs::File::create("/dev/full").unwrap();
    let folder = Folder::new();
    let input = fs::File::open(folder.write("input", "1 1 8 8 2 3").path("input")).unwrap();
    let output = folder.process(QUEEN).stdin(input).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("No space left"));
}

#[test]
fn an_unreadable_case_is_not_passed() {
    let folder = Folder::new();
    folder.case("open", "1", "1").case("secret", "1", "1");
    // Root reads anything, so it runs a copy as nobody.
    copy_program(KIT, &folder.path("kit"));
    copy_program(&PUPPET, &folder.path("puppet"));
    fs::create_dir(folder.path("testcases/shut")).unwrap();
    let modes = [("", 0o755), ("tmp", 0o777), ("testcases/secret.in", 0), ("testcases/shut", 0)];
    for (name, mode) in modes {
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
    let mut command = folder.process(folder.path("kit"));
    if unsafe { libc::geteuid() } == 0 {
        command.uid(65534);
    }
    run(assert_cmd::Command::from_std(command).args(["test", "--", "./puppet", "echo"]))
        .refuses("cannot read testcases/secret.in: Permission denied")
        .refuses("cannot read testcases/shut: Permission denied")
        .prints("1 passed, 0 failed, 2 not judged");
    fs::remove_dir(folder.path("testcases/shut")).unwrap();
}
