//! Landlock, with which a Linux process confines itself and its children without any privilege.
//! The numbers are those of the kernel's `linux/landlock.h`.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use libc::{
    SYS_landlock_add_rule, SYS_landlock_create_ruleset, SYS_landlock_restrict_self, syscall,
};

/// An unused argument, which must be zero in all of its bits.
const NONE: usize = 0;
const WRITE_FILE: u64 = 1 << 1;
const TRUNCATE: u64 = 1 << 14;
/// What each version of its ABI can forbid: of files, of the network, and towards other processes.
const FORBIDDEN: [(i64, [u64; 3]); 7] = [
    (1, [WRITE_FILE | 0x1ff0, 0, 0]), // Also removing and making files of every kind.
    (2, [1 << 13, 0, 0]),             // Moving a file to another folder.
    (3, [TRUNCATE, 0, 0]),
    (4, [0, 0b11, 0]),    // TCP.
    (6, [0, 0, 0b11]),    // Abstract sockets, and signals.
    (9, [1 << 16, 0, 0]), // Sockets that have a path.
    (10, [0, 0b1100, 0]), // UDP.
];

#[repr(C, packed)]
struct PathRule(u64, i32);

/// Negative if the kernel has no Landlock.
fn abi() -> i64 {
    // SAFETY: with this flag, the call reads no memory.
    unsafe { syscall(SYS_landlock_create_ruleset, NONE, NONE, 1) as _ }
}

pub fn can_confine() -> bool {
    abi() > 0
}

/// The command will be able to write only to these files, and in these folders.
pub fn confine(command: &mut Command, writable: &[OsString]) -> io::Result<()> {
    let checked =
        |result| if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result as i32) };
    let known = FORBIDDEN.iter().filter(|(since, _)| *since <= abi());
    let forbidden = [0, 1, 2].map(|kind| known.clone().map(|(_, bits)| bits[kind]).sum::<u64>());
    // SAFETY: each pointer outlives its call, and the new descriptor has no other owner. The hook
    // makes two system calls, and allocates nothing.
    unsafe {
        let ruleset = syscall(SYS_landlock_create_ruleset, &forbidden, size_of_val(&forbidden), 0);
        let ruleset = OwnedFd::from_raw_fd(checked(ruleset)?);
        for path in writable.iter().chain([&"/dev/null".into()]) {
            let file = File::open(path)?;
            let rights = if file.metadata()?.is_dir() { !0 } else { WRITE_FILE | TRUNCATE };
            let rule = PathRule(rights & forbidden[0], file.as_raw_fd());
            checked(syscall(SYS_landlock_add_rule, ruleset.as_raw_fd(), 1, &rule, 0))?;
        }
        command.pre_exec(move || {
            checked(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1_usize, NONE, NONE, NONE).into())?;
            checked(syscall(SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0)).map(drop)
        });
    }
    Ok(())
}
