//! Finding a program's processes, and their memory, in Linux's /proc.

use std::path::Path;
use std::{env, fs, process};

use libc::pid_t;
use rustix::process::{getpid, set_child_subreaper};

pub const MAX_RSS_UNITS_PER_KIB: u64 = 1;

pub struct Processes {
    /// Whether the warden adopts orphans. If not, it knows the process group alone, as on macOS.
    adopts_orphans: bool,
    /// The file that has a process's share of memory. gVisor has no `smaps_rollup`.
    shares_file: &'static str,
}

impl Processes {
    pub fn new() -> Self {
        // The tests run a second time as if the kernel had neither file.
        let is_pretending = cfg!(debug_assertions) && env::var_os("QUEEN_TEST_BARE_PROC").is_some();
        let has = |file: &str| !is_pretending && Path::new(file).exists();
        let adopt = || set_child_subreaper(Some(getpid())).is_ok();
        Self {
            adopts_orphans: has("/proc/thread-self/children") && adopt(),
            shares_file: if has("/proc/self/smaps_rollup") { "smaps_rollup" } else { "smaps" },
        }
    }

    /// The program's processes, itself included.
    pub fn of(&self, program: pid_t) -> Vec<pid_t> {
        if self.adopts_orphans { descendants() } else { group(program) }
    }

    /// The greater of `peak_kib` and the memory that the program's processes hold now.
    pub fn new_peak_kib(&self, program: pid_t, peak_kib: u64) -> u64 {
        let processes = self.of(program);
        let resident = |&process: &pid_t| kib(process, "status", "VmRSS:").unwrap_or(0);
        let mut now_kib: u64 = processes.iter().map(resident).sum();
        if now_kib > peak_kib && processes.len() > 1 {
            // Slower to read, but it counts a page that forked processes share only once.
            let share = |process: &pid_t| {
                kib(*process, self.shares_file, "Pss:").unwrap_or_else(|| resident(process))
            };
            now_kib = processes.iter().map(share).sum();
        }
        peak_kib.max(now_kib)
    }
}

/// A process may end at any moment, so what cannot be read counts as empty.
fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// The sum of a field over one of a process's files, if the file has the field.
fn kib(process: pid_t, file: &str, field: &str) -> Option<u64> {
    let text = read(format!("/proc/{process}/{file}"));
    let value = |line: &str| line.strip_prefix(field)?.split_whitespace().next()?.parse().ok();
    text.lines().filter_map(value).reduce(|sum: u64, value| sum + value)
}

fn descendants() -> Vec<pid_t> {
    let mut found = vec![process::id() as pid_t];
    let mut index = 0;
    while let Some(&parent) = found.get(index) {
        for thread in fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten() {
            let children = read(thread.path().join("children"));
            found.extend(children.split_whitespace().flat_map(str::parse::<pid_t>));
        }
        index += 1;
    }
    found.split_off(1)
}

/// The members of a process group, without zombies: nobody may ever collect those.
fn group(leader: pid_t) -> Vec<pid_t> {
    let is_member = |&process: &pid_t| {
        // SAFETY: it takes no pointer.
        let is_in_group = unsafe { libc::getpgid(process) } == leader;
        is_in_group && !read(format!("/proc/{process}/status")).contains("\nState:\tZ")
    };
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).filter(is_member).collect()
}
