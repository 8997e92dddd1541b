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

        let can_find_orphans = has("/proc/thread-self/children");
        Self {
            adopts_orphans: can_find_orphans && set_child_subreaper(Some(getpid())).is_ok(),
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
        let mut now_kib: u64 = processes.iter().map(|&process| resident_kib(process)).sum();

        if now_kib > peak_kib && processes.len() > 1 {
            now_kib = processes.iter().map(|&process| self.share_kib(process)).sum();
        }
        peak_kib.max(now_kib)
    }

    /// This is slower to read, but it counts a page that forked processes share only once.
    fn share_kib(&self, process: pid_t) -> u64 {
        kib(process, self.shares_file, "Pss:").unwrap_or_else(|| resident_kib(process))
    }
}

fn resident_kib(process: pid_t) -> u64 {
    kib(process, "status", "VmRSS:").unwrap_or(0)
}

/// A process may end at any moment, so what cannot be read counts as empty.
fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// The sum of a field over one of a process's files, if the file has the field.
fn kib(process: pid_t, file: &str, field: &str) -> Option<u64> {
    let text = read(format!("/proc/{process}/{file}"));

    let rests = text.lines().filter_map(|line| line.strip_prefix(field));
    let values = rests.filter_map(|rest| rest.split_whitespace().next()?.parse::<u64>().ok());
    values.reduce(|sum, value| sum + value)
}

/// The warden's children, their children, and so on.
fn descendants() -> Vec<pid_t> {
    let mut found = children_of(process::id() as pid_t);

    let mut index = 0;
    while let Some(&parent) = found.get(index) {
        found.extend(children_of(parent));
        index += 1;
    }
    found
}

fn children_of(parent: pid_t) -> Vec<pid_t> {
    let mut children = Vec::new();
    for thread in fs::read_dir(format!("/proc/{parent}/task")).into_iter().flatten().flatten() {
        let list = read(thread.path().join("children"));
        children.extend(list.split_whitespace().flat_map(str::parse::<pid_t>));
    }
    children
}

/// The members of a process group, without zombies: nobody may ever collect those.
fn group(leader: pid_t) -> Vec<pid_t> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    processes.filter(|&process| group_of(process) == leader && !is_zombie(process)).collect()
}

fn group_of(process: pid_t) -> pid_t {
    // SAFETY: it takes no pointer.
    unsafe { libc::getpgid(process) }
}

fn is_zombie(process: pid_t) -> bool {
    read(format!("/proc/{process}/status")).contains("\nState:\tZ")
}
