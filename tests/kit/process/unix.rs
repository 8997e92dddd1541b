//! What only Unix has: links, permissions and shared libraries.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::CommandExt;

use crate::common::*;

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
        for (size, file) in [("4k", "a.rs"), ("1m", "a.rs"), ("1m", "a.py"), ("1700k", "a.py")] {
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
