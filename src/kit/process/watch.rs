//! The one loop that holds a program to its limits.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::job::{Clock, Ending, Input, Job, JobError, Outcome};
use super::os::{Child, Event, Spawner, Stream};
use super::timer::Timer;
use crate::terminal::escape_path;

/// How often time and memory are sampled.
const TICK: Duration = Duration::from_millis(10);
/// Reading the memory of a large program takes milliseconds, and slows it. So the time from one
/// reading's start to the next is at least this many times as long as the reading took.
const WAIT_PER_READING: u32 = 10;
/// How long answers may gather in the pipe. Waking for each would cost more than computing it.
const TIME_TO_GATHER: Duration = Duration::from_micros(500);
/// More reads than a full pipe takes. Only a process that escaped the kill could write more.
const MAX_DRAIN_READS: usize = 1024;

/// A file that every worker shares. While it is not empty, the jobs that can pause do so.
pub static PAUSE: OnceLock<File> = OnceLock::new();

pub fn run(job: &Job, spawner: &mut Spawner, spool: &File) -> Result<Outcome, JobError> {
    let command = command_for(job)?;
    let capture = Capture::new(job, spool)?;

    let timer = Timer::start();
    let started = Instant::now();
    let child = spawner.spawn(command, job).map_err(|error| JobError::CannotStart {
        program: job.command[0].clone(),
        cause: error.to_string(),
    })?;

    let mut running = Running {
        job,
        child,
        capture,
        timer,
        last_tick: started,
        next_reading: started,
        paused_at: None,
    };
    let ending = running.wait_for_ending()?;
    running.finish(ending)
}

/// A program that has been started, and what is known of it so far.
struct Running<'a> {
    job: &'a Job,
    child: Child<'a>,
    capture: Capture<'a>,
    timer: Timer,
    last_tick: Instant,
    /// When the memory may be read again.
    next_reading: Instant,
    /// The last tick, if the program has been paused since then.
    paused_at: Option<Instant>,
}

impl Running<'_> {
    /// Returns once the program has ended, or must be ended.
    fn wait_for_ending(&mut self) -> Result<Ending, JobError> {
        loop {
            if let Some(ending) = self.take_event()? {
                return Ok(ending);
            }

            if self.last_tick.elapsed() >= TICK {
                self.last_tick = Instant::now();
                self.sample_memory();
                self.pause_or_resume();
                if self.is_too_slow_to_finish()? || self.is_stopped() {
                    return Ok(Ending::GivenUp);
                }
            }

            if let Some(ending) = self.broken_limit(self.timer.on_clock()) {
                return Ok(ending);
            }
        }
    }

    /// Waits at most a tick for the program to print or to end.
    fn take_event(&mut self) -> Result<Option<Ending>, JobError> {
        let (stream, bytes) = match self.child.wait(TICK)? {
            Event::Printed(stream, bytes) => (stream, bytes),
            Event::Ended(ending) => return Ok(Some(ending)),
            Event::Cancelled => return Err(JobError::Other("interrupted".into())),
            Event::Nothing => return Ok(None),
        };
        self.capture.keep(stream, bytes)?;

        if let Clock::EachLine(wanted) = self.job.clock
            && stream == Stream::Stdout
            && self.timer.lines() < wanted
            && self.timer.count_lines(bytes)
        {
            thread::sleep(TIME_TO_GATHER);
        }
        Ok(None)
    }

    fn sample_memory(&mut self) {
        if self.last_tick >= self.next_reading {
            self.child.sample_memory();
            self.next_reading = self.last_tick + self.last_tick.elapsed() * WAIT_PER_READING;
        }
    }

    fn pause_or_resume(&mut self) {
        let must_pause = self.job.can_pause && is_pause_wanted();
        if must_pause != self.paused_at.is_some() {
            self.child.set_paused(must_pause);
        }

        if let Some(since) = self.paused_at {
            self.timer.leave_out(self.last_tick - since);
        }
        self.paused_at = if must_pause { Some(self.last_tick) } else { None };
    }

    /// For a job that writes its answers to a file, this also takes the new ones.
    fn is_too_slow_to_finish(&mut self) -> Result<bool, JobError> {
        let Clock::EachWrite { lines: wanted, total_seconds, .. } = self.job.clock else {
            return Ok(false);
        };
        let has_new_lines = self.timer.count_lines(&self.capture.read_channel()?);
        let Some(total_seconds) = total_seconds else { return Ok(false) };

        let mut needed = self.timer.since_start().as_secs_f64();
        if has_new_lines && let Some(seconds) = self.timer.seconds_to_reach(wanted) {
            needed += seconds;
        }
        Ok(needed > total_seconds && self.timer.lines() < wanted)
    }

    fn is_stopped(&self) -> bool {
        self.job.stop_file.as_ref().is_some_and(|file| Path::new(file).exists())
    }

    fn broken_limit(&self, time: Duration) -> Option<Ending> {
        self.job.limits.broken_by(time, self.child.peak_kib(), self.capture.spooled_bytes)
    }

    fn finish(mut self, ending: Ending) -> Result<Outcome, JobError> {
        let time = self.timer.since_start();
        let time_on_clock = self.timer.on_clock();

        self.child.kill()?;
        for _ in 0..MAX_DRAIN_READS {
            let Some((stream, bytes)) = self.child.drain()? else { break };
            self.capture.keep(stream, bytes)?;
        }
        self.capture.read_channel()?;

        // The last output and the peak of memory are known only now.
        Ok(Outcome {
            ending: self.broken_limit(time_on_clock).unwrap_or(ending),
            time,
            memory_kib: self.child.peak_kib(),
            stdout_bytes: self.capture.spooled_bytes,
            stdout: self.capture.ends_of(Stream::Stdout),
            stderr: self.capture.ends_of(Stream::Stderr),
        })
    }
}

fn is_pause_wanted() -> bool {
    let Some(file) = PAUSE.get() else { return false };
    file.metadata().is_ok_and(|metadata| metadata.len() > 0)
}

/// The job's command, with all but stdout and stderr set.
fn command_for(job: &Job) -> Result<Command, JobError> {
    let mut command = Command::new(&job.command[0]);
    command.args(&job.command[1..]);
    command.stdin(stdin_for(&job.input)?);

    if job.has_bare_environment {
        command.env_clear();
    }
    command.envs(job.environment.iter().cloned());

    if let Some(folder) = &job.folder {
        command.current_dir(folder);
    }
    Ok(command)
}

fn stdin_for(input: &Input) -> Result<Stdio, JobError> {
    let file = match input {
        Input::Nothing => return Ok(Stdio::null()),
        Input::File(path) => File::open(path).map_err(|error| {
            JobError::Other(format!("cannot read {}: {error}", escape_path(path.as_ref())))
        })?,
        Input::Text(text) => file_with(text).map_err(JobError::cannot_write)?,
    };
    Ok(file.into())
}

fn file_with(text: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}
