//! Landlock, with which a Linux process confines itself and its children without any privilege.
//! The numbers are those of the kernel's `linux/landlock.h`.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use libc::{
    SYS_landlock_add_rule, SYS_landlock_create_ruleset, SYS_landlock_restrict_self, syscall,
};

/// An unused argument, which must be zero in all of its bits.
const NONE: usize = 0;
const ASK_FOR_VERSION: usize = 1;
const RULE_FOR_PATH: usize = 1;

const WRITE_FILE: u64 = 1 << 1;
const MAKE_AND_REMOVE_FILES: u64 = 0x1ff0;
const MOVE_TO_ANOTHER_FOLDER: u64 = 1 << 13;
const TRUNCATE: u64 = 1 << 14;
const SOCKETS_WITH_A_PATH: u64 = 1 << 16;
const TCP: u64 = 0b11;
const UDP: u64 = 0b1100;
const ABSTRACT_SOCKETS_AND_SIGNALS: u64 = 0b11;

/// The kernel's `landlock_ruleset_attr`: what is forbidden unless a rule allows it.
#[repr(C)]
struct Forbidden {
    files: u64,
    network: u64,
    other_processes: u64,
}

impl Forbidden {
    /// All that this version of the ABI can forbid.
    fn under(abi: i64) -> Self {
        let since = |version, rights| if abi >= version { rights } else { 0 };
        Self {
            files: since(1, WRITE_FILE | MAKE_AND_REMOVE_FILES)
                | since(2, MOVE_TO_ANOTHER_FOLDER)
                | since(3, TRUNCATE)
                | since(9, SOCKETS_WITH_A_PATH),
            network: since(4, TCP) | since(10, UDP),
            other_processes: since(6, ABSTRACT_SOCKETS_AND_SIGNALS),
        }
    }
}

/// The kernel's `landlock_path_beneath_attr`.
#[repr(C, packed)]
struct PathRule {
    allowed: u64,
    descriptor: i32,
}

/// Negative if the kernel has no Landlock.
fn abi() -> i64 {
    // SAFETY: with this flag, the call reads no memory.
    unsafe { syscall(SYS_landlock_create_ruleset, NONE, NONE, ASK_FOR_VERSION) as _ }
}

pub fn can_confine() -> bool {
    abi() > 0
}

/// The command will be able to write only to these files, and in these folders.
pub fn confine(command: &mut Command, writable: &[OsString]) -> io::Result<()> {
    let forbidden = Forbidden::under(abi());
    let ruleset = new_ruleset(&forbidden)?;

    for path in writable {
        allow(&ruleset, path.as_ref(), &forbidden)?;
    }
    allow(&ruleset, "/dev/null".as_ref(), &forbidden)?;

    // SAFETY: the hook makes two system calls, and allocates nothing.
    unsafe { command.pre_exec(move || restrict_self(&ruleset)) };
    Ok(())
}

fn new_ruleset(forbidden: &Forbidden) -> io::Result<OwnedFd> {
    // SAFETY: the pointer outlives the call, and the new descriptor has no other owner.
    unsafe {
        let result = syscall(SYS_landlock_create_ruleset, forbidden, size_of_val(forbidden), NONE);
        Ok(OwnedFd::from_raw_fd(checked(result)?))
    }
}

fn allow(ruleset: &OwnedFd, path: &Path, forbidden: &Forbidden) -> io::Result<()> {
    let file = File::open(path)?;
    let mut allowed = forbidden.files;
    if !file.metadata()?.is_dir() {
        allowed &= WRITE_FILE | TRUNCATE;
    }

    let rule = PathRule { allowed, descriptor: file.as_raw_fd() };
    // SAFETY: the pointer outlives the call.
    checked(unsafe {
        syscall(SYS_landlock_add_rule, ruleset.as_raw_fd(), RULE_FOR_PATH, &rule, NONE)
    })?;
    Ok(())
}

fn restrict_self(ruleset: &OwnedFd) -> io::Result<()> {
    // SAFETY: neither call takes a pointer.
    unsafe {
        checked(libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1_usize, NONE, NONE, NONE).into())?;
        checked(syscall(SYS_landlock_restrict_self, ruleset.as_raw_fd(), NONE))?;
    }
    Ok(())
}

fn checked(result: libc::c_long) -> io::Result<i32> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result as i32) }
}
