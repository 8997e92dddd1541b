//! Finding a program's processes, and their memory, with macOS's libproc.

use std::mem;

use libc::pid_t;

/// macOS gives `ru_maxrss` in bytes.
pub const MAX_RSS_UNITS_PER_KIB: u64 = 1024;
const MAX_GROUP_SIZE: usize = 4096;

pub struct Processes;

impl Processes {
    pub fn new() -> Self {
        Self
    }

    /// The members of the program's process group.
    pub fn of(&self, program: pid_t) -> Vec<pid_t> {
        let mut members: Vec<pid_t> = vec![0; MAX_GROUP_SIZE];
        let bytes = mem::size_of_val(&members[..]) as i32;
        // SAFETY: the pointer and the size describe `members`.
        unsafe { libc::proc_listpgrppids(program, members.as_mut_ptr().cast(), bytes) };
        members.retain(|&process| process > 0);
        members
    }

    /// The greater of `peak_kib` and the memory that the program's processes hold now.
    pub fn new_peak_kib(&self, program: pid_t, peak_kib: u64) -> u64 {
        peak_kib.max(self.of(program).into_iter().map(resident_kib).sum())
    }
}

fn resident_kib(process: pid_t) -> u64 {
    // SAFETY: zeroes are a valid record, of the version that is asked for. A failure leaves them.
    unsafe {
        let mut usage = mem::zeroed::<libc::rusage_info_v0>();
        libc::proc_pid_rusage(process, libc::RUSAGE_INFO_V0, (&raw mut usage).cast());
        usage.ri_resident_size / 1024
    }
}
