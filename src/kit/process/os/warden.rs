//! On Linux and macOS, each worker is a warden: a process forked while the kit is still small,
//! which runs one program at a time.
//!
//! That buys three things. The program is ended even if the kit is killed. Every orphan that the
//! warden adopts belongs to that one program, however it detached itself. And its peak memory,
//! which Linux counts up from its parent's, is not inflated by the kit's.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::{mem, process, ptr, thread};

use libc::{SIG_IGN, SIGHUP, SIGINT, SIGPIPE, SIGTERM};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::Watch;
use super::unix::Spawner;
use crate::process::interrupt;
use crate::process::job::{Job, JobError, Outcome};

pub struct Worker {
    warden: libc::pid_t,
    /// Carries a `Job` out and its `Outcome` back, each as a line of JSON.
    socket: Arc<UnixStream>,
}

/// Raises the limit on open files to fit `wanted` workers, or else says how many do fit.
pub fn room_for_workers(wanted: usize) -> usize {
    /// Its spool and its socket, and what its caller opens for one job.
    const FILES_EACH: u64 = 6;
    const SPARE_FILES: u64 = 40;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let needed = SPARE_FILES + FILES_EACH * wanted as u64;
    if current.is_some_and(|current| current < needed) {
        let current = Some(needed.min(maximum.unwrap_or(needed)));
        let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
    }
    let allowed = getrlimit(Resource::Nofile).current.unwrap_or(needed);
    (allowed.saturating_sub(SPARE_FILES) / FILES_EACH).clamp(1, wanted as u64) as usize
}

pub fn start(spools: &[File], watch: Watch) -> io::Result<Vec<Worker>> {
    // Every test of the kit passes through here, so none can start a thread too early unnoticed.
    debug_assert!(fs::read_dir("/proc/self/task").map_or(1, Iterator::count) == 1);
    unblock_signals();
    let workers: Vec<Worker> =
        spools.iter().map(|spool| Worker::fork(spool, watch)).collect::<io::Result<_>>()?;
    let sockets: Vec<_> = workers.iter().map(|worker| Arc::clone(&worker.socket)).collect();
    let mut signals = catch_interrupts()?;
    thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        interrupt::clean_up(|| {
            for socket in sockets {
                let _ = socket.shutdown(Shutdown::Write);
            }
        });
        die_of(signal);
    })?;
    Ok(workers)
}

impl Worker {
    fn fork(spool: &File, watch: Watch) -> io::Result<Self> {
        let (socket, far_end) = UnixStream::pair()?;
        // SAFETY: the process has one thread, so the child finds no lock held.
        match unsafe { libc::fork() } {
            -1 => Err(io::Error::last_os_error()),
            0 => {
                drop(socket);
                let failed = serve(&far_end, spool, watch).is_err();
                // SAFETY: always safe; it skips the clean-up that belongs to the parent.
                unsafe { libc::_exit(failed.into()) }
            }
            warden => Ok(Self { warden, socket: Arc::new(socket) }),
        }
    }

    pub fn run(&self, job: &Job) -> Result<Outcome, JobError> {
        send(&self.socket, job)
            .and_then(|()| receive(&self.socket))
            .map_err(|_| JobError::Other("the process that watches the program was ended".into()))?
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        // SAFETY: a null status pointer is allowed.
        unsafe { libc::waitpid(self.warden, ptr::null_mut(), 0) };
    }
}

/// The warden's life: it runs jobs until the kit hangs up.
fn serve(socket: &UnixStream, spool: &File, watch: Watch) -> io::Result<()> {
    // A signal that is sent to every queen-kit must not end the warden before its program.
    let _caught = catch_interrupts()?;
    let mut spawner = Spawner::new(socket.try_clone()?)?;
    while let Ok(job) = receive(socket) {
        send(socket, &watch(&job, &mut spawner, spool))?;
    }
    Ok(())
}

fn send(mut socket: &UnixStream, message: &impl serde::Serialize) -> io::Result<()> {
    socket.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

/// The two ends take turns, so the buffer never reads past one message.
fn receive<T: serde::de::DeserializeOwned>(socket: &UnixStream) -> io::Result<T> {
    let mut line = String::new();
    BufReader::new(socket).read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}

/// A parent's blocked signals are inherited, and without SIGCHLD no program would seem to end.
fn unblock_signals() {
    // SAFETY: `none` is initialised before it is read, and outlives both calls.
    unsafe {
        let mut none = mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, ptr::null_mut());
    }
}

fn catch_interrupts() -> io::Result<Signals> {
    // SAFETY: ignoring a signal runs no code.
    let is_under_nohup = unsafe { libc::signal(SIGHUP, SIG_IGN) } == SIG_IGN;
    Signals::new([SIGINT, SIGTERM].into_iter().chain((!is_under_nohup).then_some(SIGHUP)))
}

pub fn die_of_closed_pipe() -> ! {
    die_of(SIGPIPE)
}

/// A shell expects an interrupted program to die of the signal, not to exit.
fn die_of(signal: i32) -> ! {
    let _ = emulate_default_handler(signal);
    process::exit(128 + signal)
}
