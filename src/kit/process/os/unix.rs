//! Spawn, wait and kill on Linux and macOS. A program leads a process group of its own.

use std::ffi::CString;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{mem, thread};

use itertools::Itertools;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{
    Pid, Resource, Rlimit, Signal, getrlimit, kill_process, kill_process_group, setrlimit, setsid,
};

#[cfg(target_os = "linux")]
use super::landlock;
use super::processes::{MAX_RSS_UNITS_PER_KIB, Processes};
use super::{BUFFER_BYTES, Event, Stream, TIME_TO_DIE, cannot_end};
use crate::process::job::{Ending, Job, Output};

pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.read_at(buffer, offset)
}

pub fn write_all_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.write_all_at(bytes, offset)
}

/// It lives in a warden, which has one thread and no children but the program's.
pub struct Spawner {
    /// Turns readable during a job only if the kit hangs up.
    kit: UnixStream,
    /// Turns readable on SIGCHLD.
    child_ended: UnixStream,
    processes: Processes,
    buffer: Vec<u8>,
}

impl Spawner {
    pub fn new(kit: UnixStream) -> io::Result<Self> {
        // Out of the terminal's session, Ctrl-C reaches the kit alone.
        setsid()?;

        let (child_ended, alarm) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(libc::SIGCHLD, alarm)?;

        Ok(Self { kit, child_ended, processes: Processes::new(), buffer: vec![0; BUFFER_BYTES] })
    }

    pub fn spawn(&mut self, mut command: Command, job: &Job) -> io::Result<Child<'_>> {
        let (stdout, stdout_end) = io::pipe()?;
        let (stderr, stderr_end) = io::pipe()?;
        if job.output == Output::StderrOnly {
            command.stdout(Stdio::null());
        } else {
            command.stdout(stdout_end.try_clone()?);
        }
        command.stderr(stderr_end.try_clone()?);

        command.process_group(0);
        #[cfg(target_os = "linux")]
        if let Some(writable) = &job.writable {
            landlock::confine(&mut command, writable)?;
        }
        // The program inherits it.
        set_stack_limit(job.limits.stack_mib << 20);

        Ok(Child {
            program: fork_and_exec(command, job)?,
            spawner: self,
            pipes: [stdout, stderr],
            _ends: [stdout_end, stderr_end],
            ending: None,
            peak_kib: 0,
            is_killed: false,
        })
    }
}

/// The hook makes std use fork, which costs about 0.2 ms a case more than vfork. But after vfork,
/// Linux counts the warden's memory in the program's peak, so no figure could be below 3 MiB. A
/// true figure is worth that time.
fn fork_and_exec(mut command: Command, job: &Job) -> io::Result<Pid> {
    // Each page that the hook touches is one more fault, so its work is done beforehand.
    let words: Vec<CString> =
        job.command.iter().map(|word| CString::new(word.as_bytes())).try_collect()?;
    let mut argv = words.iter().map(|word| word.as_ptr() as usize).collect_vec();
    argv.push(0);

    // std sets the environment after the hook, so only a job with none can start in it.
    let starts_in_hook = words[0].as_bytes().contains(&b'/') && job.environment.is_empty();
    // SAFETY: the hook only calls `exec`, and `words` outlives the spawn.
    unsafe { command.pre_exec(move || if starts_in_hook { Err(exec(&argv)) } else { Ok(()) }) };

    Ok(Pid::from_child(&command.spawn()?))
}

fn set_stack_limit(bytes: u64) {
    let maximum = getrlimit(Resource::Stack).maximum;
    let current = Some(bytes.min(maximum.unwrap_or(bytes)));
    let _ = setrlimit(Resource::Stack, Rlimit { current, maximum });
}

/// Unlike std's `execvp`, this does not hand a file in no executable format to a shell.
///
/// # Safety
/// `argv` has the addresses of C strings, and then a zero.
unsafe fn exec(argv: &[usize]) -> io::Error {
    unsafe { libc::execv(argv[0] as *const _, argv.as_ptr().cast()) };
    io::Error::last_os_error()
}

/// One program and all that it starts. Dropping it ends them.
pub struct Child<'a> {
    spawner: &'a mut Spawner,
    program: Pid,
    /// One for each `Stream`.
    pipes: [PipeReader; 2],
    /// While their writing ends are open, they are readable only when there is something in them.
    _ends: [PipeWriter; 2],
    ending: Option<Ending>,
    peak_kib: u64,
    is_killed: bool,
}

impl Child<'_> {
    pub fn wait(&mut self, timeout: Duration) -> io::Result<Event<'_>> {
        let descriptors = [
            self.spawner.kit.as_fd(),
            self.spawner.child_ended.as_fd(),
            self.pipes[Stream::Stdout as usize].as_fd(),
            self.pipes[Stream::Stderr as usize].as_fd(),
        ];
        let [hung_up, some_child_ended, has_stdout, has_stderr] = readable(descriptors, timeout);
        if hung_up {
            return Ok(Event::Cancelled);
        }

        if some_child_ended {
            let _ = self.spawner.child_ended.read(&mut self.spawner.buffer)?;
            self.reap();
            if let Some(ending) = self.ending.take() {
                return Ok(Event::Ended(ending));
            }
        }

        Ok(match self.read(has_stdout, has_stderr)? {
            Some((stream, bytes)) => Event::Printed(stream, bytes),
            None => Event::Nothing,
        })
    }

    /// After `kill`, the next of what the pipes still hold.
    pub fn drain(&mut self) -> io::Result<Option<(Stream, &[u8])>> {
        let [stdout, stderr] = readable(self.pipes.each_ref().map(AsFd::as_fd), Duration::ZERO);
        self.read(stdout, stderr)
    }

    fn read(&mut self, has_stdout: bool, has_stderr: bool) -> io::Result<Option<(Stream, &[u8])>> {
        if !has_stdout && !has_stderr {
            return Ok(None);
        }

        let stream = if has_stdout { Stream::Stdout } else { Stream::Stderr };
        let length = self.pipes[stream as usize].read(&mut self.spawner.buffer)?;
        Ok(Some((stream, &self.spawner.buffer[..length])))
    }

    pub fn set_paused(&self, is_paused: bool) {
        let signal = if is_paused { Signal::STOP } else { Signal::CONT };
        let _ = kill_process_group(self.program, signal);
    }

    pub fn sample_memory(&mut self) {
        self.peak_kib =
            self.spawner.processes.new_peak_kib(self.program.as_raw_pid(), self.peak_kib);
    }

    pub fn peak_kib(&self) -> u64 {
        self.peak_kib
    }

    pub fn kill(&mut self) -> io::Result<()> {
        if self.is_killed {
            return Ok(());
        }
        self.is_killed = true;

        let started = Instant::now();
        while self.kill_once() {
            if started.elapsed() > TIME_TO_DIE {
                return Err(cannot_end());
            }
            thread::sleep(Duration::from_micros(200));
        }
        Ok(())
    }

    /// Signals the program's processes, and says whether there were any.
    fn kill_once(&mut self) -> bool {
        let has_children = self.reap();
        // The group goes in one stroke, so that nothing in it can fork its way out.
        let has_group = kill_process_group(self.program, Signal::KILL) != Err(Errno::SRCH);
        if !has_children && !has_group {
            return false;
        }

        // Some may have left the group.
        let left = self.spawner.processes.of(self.program.as_raw_pid());
        for process in left.iter().copied().filter_map(Pid::from_raw) {
            let _ = kill_process(process, Signal::KILL);
        }
        has_children || !left.is_empty()
    }

    /// Collects the warden's children that have ended, and says whether any is left.
    fn reap(&mut self) -> bool {
        loop {
            let mut status = 0;
            // SAFETY: zeroes are a valid `rusage`, and both pointers outlive the call.
            let mut usage = unsafe { mem::zeroed::<libc::rusage>() };
            let ended = unsafe { libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage) };
            if ended <= 0 {
                // It is 0 while a child still runs, and -1 if there is none.
                return ended == 0;
            }

            self.peak_kib = self.peak_kib.max(usage.ru_maxrss as u64 / MAX_RSS_UNITS_PER_KIB);
            if ended == self.program.as_raw_pid() {
                self.ending = Some(ending_of(status));
            }
        }
    }
}

impl Drop for Child<'_> {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

fn ending_of(status: i32) -> Ending {
    if libc::WIFEXITED(status) {
        return Ending::Exit(libc::WEXITSTATUS(status));
    }

    let signal = libc::WTERMSIG(status);
    let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
    Ending::Crash(format!("killed by signal {signal} ({name})"))
}

/// Waits until a descriptor can be read, and says which can.
fn readable<const N: usize>(descriptors: [BorrowedFd<'_>; N], timeout: Duration) -> [bool; N] {
    let mut polled = descriptors.map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
    let timeout = Timespec::try_from(timeout).ok();

    while poll(&mut polled, timeout.as_ref()) == Err(Errno::INTR) {}
    polled.map(|entry| !entry.revents().is_empty())
}
