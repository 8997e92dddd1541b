//! The processes below a warden: finding, weighing, reaping and ending them.

use std::path::Path;
use std::time::Duration;
use std::{fs, io, mem, process, thread};

use libc::pid_t;

use super::Ending;

pub fn is_supported() -> bool {
    Path::new("/proc/thread-self/children").exists()
}

/// Leaves the terminal's session, and adopts every orphan below this process from now on.
pub fn become_root() -> io::Result<()> {
    // SAFETY: neither call takes a pointer.
    #[cfg(target_os = "linux")]
    if unsafe { libc::setsid() < 0 || libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1) < 0 } {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

fn descendants() -> Vec<pid_t> {
    let mut found = vec![process::id() as pid_t];
    let mut index = 0;
    while let Some(&parent) = found.get(index) {
        // A process may end at any moment; what cannot be read has no children.
        for thread in fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten() {
            let children = fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            found.extend(children.split_whitespace().flat_map(str::parse::<pid_t>));
        }
        index += 1;
    }
    found.split_off(1)
}

/// The greater of `peak_kib` and the memory that the descendants hold now.
pub fn raise_peak(peak_kib: u64) -> u64 {
    let processes = descendants();
    let total = |file: &str, field: &str| -> u64 {
        let read = |process: &pid_t| -> Option<u64> {
            let text = fs::read_to_string(format!("/proc/{process}/{file}")).ok()?;
            text.split_once(field)?.1.split_whitespace().next()?.parse().ok()
        };
        processes.iter().filter_map(read).sum()
    };
    let mut now_kib = total("status", "\nVmRSS:");
    if now_kib > peak_kib && processes.len() > 1 {
        // Slower to read, but it counts a page that forked processes share only once.
        now_kib = total("smaps_rollup", "\nPss:");
    }
    peak_kib.max(now_kib)
}

/// One program and all that it starts. Dropping it ends them.
pub struct Tree {
    program: pid_t,
    pub ending: Option<Ending>,
    pub peak_kib: u64,
}

impl Tree {
    /// `program` must lead its own process group.
    pub fn new(program: process::Child) -> Self {
        Self { program: program.id() as pid_t, ending: None, peak_kib: 0 }
    }

    /// Collects the processes that have ended, and says whether any is left.
    pub fn reap(&mut self) -> bool {
        loop {
            // SAFETY: zeroes are a valid `rusage`, and both pointers outlive the call.
            let (mut status, mut usage) = (0, unsafe { mem::zeroed::<libc::rusage>() });
            let ended = unsafe { libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage) };
            if ended <= 0 {
                return ended == 0;
            }
            self.peak_kib = self.peak_kib.max(usage.ru_maxrss as u64);
            if ended == self.program {
                self.ending = Some(if libc::WIFEXITED(status) {
                    Ending::Exit(libc::WEXITSTATUS(status))
                } else {
                    Ending::Signal(libc::WTERMSIG(status))
                });
            }
        }
    }

    pub fn kill(&mut self) {
        while self.reap() {
            // The group goes in one stroke, so that nothing in it can fork its way out.
            for target in [-self.program].into_iter().chain(descendants()) {
                // SAFETY: it takes no pointer.
                unsafe { libc::kill(target, libc::SIGKILL) };
            }
            thread::sleep(Duration::from_micros(200));
        }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.kill();
    }
}
