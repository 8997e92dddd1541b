//! Runs programs under limits, and leaves nothing of them behind.
//!
//! A `Runner` runs one `Job` at a time. `watch` is the one loop that enforces the limits, on every
//! system; `os` gives it spawn, wait, memory and kill. Stdout goes to a nameless temporary file,
//! so the kit's own memory does not grow with it.

pub mod interrupt;
mod job;
mod os;
pub mod scratch;
mod watch;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, RwLock};
use std::thread;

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
        let spools: io::Result<Vec<File>> = (0..=count).map(|_| tempfile::tempfile()).collect();
        let mut spools = spools.with_context(scratch::cannot_write)?;
        watch::PAUSE.get_or_init(|| spools.remove(0));
        let workers = os::start(&spools, watch::run).context("cannot start a process")?;
        let runner = |(worker, spool)| Self { worker, spool, is_alone: false.into() };
        Ok(workers.into_iter().zip(spools).map(runner).collect())
    }

    /// Runs a job to its end. An error means that nothing can be said about the program.
    pub fn run(&self, job: &Job) -> Result<Outcome, JobError> {
        let is_alone = self.is_alone.load(Relaxed);
        let _shared = (!is_alone && !job.can_pause).then(|| MACHINE.read());
        let _whole = is_alone.then(|| MACHINE.write());
        if !matches!(job.clock, Clock::WholeRun) {
            self.spool.set_len(0)?;
        }
        let pause = watch::PAUSE.get().filter(|_| is_alone);
        let pause_others = |length| pause.map_or(Ok(()), |file| file.set_len(length));
        pause_others(1)?;
        let job = &Job { can_pause: job.can_pause && !is_alone, ..job.clone() };
        let outcome = interrupt::delay_during(|| self.worker.run(job));
        pause_others(0)?;
        outcome
    }

    /// Each job that `work` gives this runner waits until the others have ended or paused.
    pub fn alone<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_alone.store(true, Relaxed);
        let result = work();
        self.is_alone.store(false, Relaxed);
        result
    }

    /// Reads from what a running job with a clock for each line has printed so far.
    pub fn peek(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        os::read_at(&self.spool, buffer, offset)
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

/// Results that wait for their turn.
struct Queue<R, Take, Stop> {
    waiting: BTreeMap<usize, R>,
    next: usize,
    take: Take,
    stop: Option<Stop>,
}

/// Calls `work` on the items in parallel, and `take` on the results in the items' order.
/// If `take` breaks, no more work starts, and its value is returned.
pub fn in_order<'a, I: Sync, R: Send, Stop: Send>(
    runners: &[Runner],
    items: &'a [I],
    work: impl Fn(&Runner, &'a I) -> R + Sync,
    take: impl FnMut(R) -> ControlFlow<Stop> + Send,
) -> Option<Stop> {
    let started = AtomicUsize::new(0);
    let queue = Mutex::new(Queue { waiting: BTreeMap::new(), next: 0, take, stop: None });
    let serve = |runner: &Runner| {
        loop {
            let index = started.fetch_add(1, Relaxed);
            let Some(item) = items.get(index) else { return };
            let result = work(runner, item);
            let queue = &mut *queue.lock().expect("no worker panics");
            queue.waiting.insert(index, result);
            while queue.stop.is_none()
                && let Some(result) = queue.waiting.remove(&queue.next)
            {
                queue.stop = (queue.take)(result).break_value();
                queue.next += 1;
            }
            if queue.stop.is_some() {
                return;
            }
        }
    };
    thread::scope(|scope| {
        for runner in runners {
            scope.spawn(|| serve(runner));
        }
    });
    queue.into_inner().expect("no worker panics").stop
}
