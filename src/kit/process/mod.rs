//! Runs programs under limits, and leaves nothing of them behind.
//!
//! A `Runner` runs one `Job` at a time. `watch` is the one loop that enforces the limits, on every
//! system; `os` gives it spawn, wait, memory and kill. Stdout goes to a nameless temporary file,
//! so the kit's own memory does not grow with it.

mod capture;
pub mod interrupt;
mod job;
mod os;
pub mod scratch;
mod timer;
mod watch;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result};

pub use job::{Clock, Ending, Input, Job, JobError, Limits, Outcome, Output, TIME_TO_SHOW_PACE};
pub use os::{can_confine, die_of_closed_pipe};

/// A job holds this for reading while it runs, or for writing if it must run alone.
/// One that can pause does not hold it.
static MACHINE: RwLock<()> = RwLock::new(());

pub struct Runner {
    worker: os::Worker,
    /// Receives stdout. The worker writes at offsets that it names, so the kit may read meanwhile.
    spool: File,
    is_alone: AtomicBool,
}

impl Runner {
    /// Call this once, before any thread or large allocation: it may fork.
    /// There are fewer than `count` if the system would not allow their open files.
    pub fn start(count: usize) -> Result<Vec<Self>> {
        let count = os::room_for_workers(count);
        let pause = new_file()?;
        watch::PAUSE.get_or_init(|| pause);
        let spools: Vec<File> = (0..count).map(|_| new_file()).collect::<Result<_>>()?;

        let workers = os::start(&spools, watch::run).context("cannot start a process")?;
        let pairs = workers.into_iter().zip(spools);
        Ok(pairs.map(|(worker, spool)| Self { worker, spool, is_alone: false.into() }).collect())
    }

    /// Runs a job to its end. An error means that nothing can be said about the program.
    pub fn run(&self, job: &Job) -> Result<Outcome, JobError> {
        if self.is_alone.load(Relaxed) {
            return self.run_alone(job);
        }
        if job.can_pause {
            return self.run_now(job);
        }

        let _shared = MACHINE.read();
        self.run_now(job)
    }

    fn run_alone(&self, job: &Job) -> Result<Outcome, JobError> {
        let _whole = MACHINE.write();
        set_others_paused(true)?;

        let outcome = self.run_now(&Job { can_pause: false, ..job.clone() });
        set_others_paused(false)?;
        outcome
    }

    fn run_now(&self, job: &Job) -> Result<Outcome, JobError> {
        // `peek` must not see the last job's output.
        if !matches!(job.clock, Clock::WholeRun) {
            self.spool.set_len(0)?;
        }
        interrupt::delay_during(|| self.worker.run(job))
    }

    /// Each job that `work` gives this runner waits until the others have ended or paused.
    pub fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_alone.store(true, Relaxed);
        let result = work();
        self.is_alone.store(false, Relaxed);
        result
    }

    /// The output of a running job with a clock for each line. At its end, more may still come.
    pub fn peek(&self) -> impl Read + Send {
        Peek { spool: &self.spool, offset: 0 }
    }

    /// The stdout of the last job, which ended in `outcome`.
    pub fn stdout(&self, outcome: &Outcome) -> io::Result<impl Read + use<'_>> {
        (&self.spool).rewind()?;
        Ok((&self.spool).take(outcome.stdout_bytes))
    }

    /// The same, as text.
    pub fn stdout_text(&self, outcome: &Outcome) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.stdout(outcome)?.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// Reads the spool without moving its offset.
struct Peek<'a> {
    spool: &'a File,
    offset: u64,
}

impl Read for Peek<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = os::read_at(self.spool, buffer, self.offset)?;
        self.offset += length as u64;
        Ok(length)
    }
}

fn new_file() -> Result<File> {
    tempfile::tempfile().with_context(scratch::cannot_write)
}

fn set_others_paused(is_paused: bool) -> io::Result<()> {
    match watch::PAUSE.get() {
        Some(file) => file.set_len(is_paused.into()),
        None => Ok(()),
    }
}
