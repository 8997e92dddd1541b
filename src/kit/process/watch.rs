//! The one loop that holds a program to its limits.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::job::{Clock, Ending, Input, Job, JobError, Outcome, Output, TIME_TO_SHOW_PACE};
use super::os::{self, Event, Spawner, Stream};
use super::scratch;
use crate::terminal::escape_path;

/// How often time and memory are sampled.
const TICK: Duration = Duration::from_millis(10);
/// Reading the memory of a large program takes milliseconds, and slows it. So the time from one
/// reading's start to the next is at least this many times as long as the reading took.
const WAIT_PER_READING: u32 = 10;
/// More reads than a full pipe takes. Only a process that escaped the kill could write more.
const MAX_DRAIN_READS: usize = 1024;
const HEAD_BYTES: usize = 16 << 10;
const TAIL_BYTES: usize = 32 << 10;

/// A file that every worker shares. While it is not empty, the jobs that can pause do so.
pub static PAUSE: OnceLock<File> = OnceLock::new();

pub fn run(job: &Job, spawner: &mut Spawner, spool: &File) -> Result<Outcome, JobError> {
    let command = command_for(job)?;
    let channel = match &job.clock {
        Clock::EachWrite { file, .. } => {
            Some(os::open_channel(file.as_ref()).map_err(cannot_write)?)
        }
        _ => None,
    };
    let now = Instant::now();
    let mut timer = Timer { started: now, restarted: now, lines: 0, pace_start: None };
    let mut child = spawner.spawn(command, job).map_err(|error| JobError::CannotStart {
        program: job.command[0].clone(),
        cause: error.to_string(),
    })?;
    let mut capture = Capture { job, spool, channel, stdout_bytes: 0, ends: Default::default() };
    let (mut last_sample, mut next_reading) = (now, now);
    let mut paused_at = None;
    let ending = loop {
        match child.wait(TICK)? {
            Event::Ended(ending) => break ending,
            Event::Cancelled => return Err(JobError::Other("interrupted".into())),
            Event::Nothing => {}
            Event::Printed(stream, bytes) => {
                capture.keep(stream, bytes)?;
                if let (&Clock::EachLine(count), Stream::Stdout) = (&job.clock, stream)
                    && timer.lines < count
                    && timer.count_lines(bytes)
                {
                    // Let answers gather: waking for each would cost more than computing it.
                    thread::sleep(Duration::from_micros(500));
                }
            }
        }
        if last_sample.elapsed() >= TICK {
            last_sample = Instant::now();
            if last_sample >= next_reading {
                child.sample_memory();
                next_reading = last_sample + last_sample.elapsed() * WAIT_PER_READING;
            }
            let must_pause = job.can_pause
                && PAUSE.get().is_some_and(|file| file.metadata().is_ok_and(|file| file.len() > 0));
            if must_pause != paused_at.is_some() {
                child.set_paused(must_pause);
            }
            if let Some(since) = mem::replace(&mut paused_at, must_pause.then_some(last_sample)) {
                timer.started += last_sample - since;
                timer.restarted += last_sample - since;
            }
            if timer.cannot_finish(&job.clock, &capture.read_channel()?) {
                break Ending::GivenUp;
            }
        }
        let time = timer.restarted.elapsed();
        if let Some(over) = job.limits.broken_by(time, child.peak_kib(), capture.stdout_bytes) {
            break over;
        }
    };
    let (time, time_on_clock) = (timer.started.elapsed(), timer.restarted.elapsed());
    child.kill()?;
    for _ in 0..MAX_DRAIN_READS {
        let Some((stream, bytes)) = child.drain()? else { break };
        capture.keep(stream, bytes)?;
    }
    capture.read_channel()?;
    let broken = job.limits.broken_by(time_on_clock, child.peak_kib(), capture.stdout_bytes);
    let [stdout, stderr] = capture.ends.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let (memory_kib, stdout_bytes) = (child.peak_kib(), capture.stdout_bytes);
    Ok(Outcome { ending: broken.unwrap_or(ending), time, memory_kib, stdout_bytes, stdout, stderr })
}

/// Follows a job's `Clock`.
struct Timer {
    started: Instant,
    restarted: Instant,
    lines: usize,
    /// When the file first had more than one line, and how many. The first may have taken any time.
    pace_start: Option<(Duration, usize)>,
}

impl Timer {
    /// Restarts the clock if these bytes end a line, and says whether they do.
    fn count_lines(&mut self, bytes: &[u8]) -> bool {
        let count = bytes.iter().filter(|&&byte| byte == b'\n').count();
        if count > 0 {
            (self.lines, self.restarted) = (self.lines + count, Instant::now());
        }
        count > 0
    }

    /// `new` is what the job has written since the last call.
    fn cannot_finish(&mut self, clock: &Clock, new: &[u8]) -> bool {
        let &Clock::EachWrite { lines: wanted, seconds, .. } = clock else { return false };
        let now = self.started.elapsed();
        let mut needed = now.as_secs_f64();
        if self.count_lines(new) && self.lines > 1 {
            let (then, before) = *self.pace_start.get_or_insert((now, self.lines));
            if now > TIME_TO_SHOW_PACE && self.lines > before {
                let each = now.saturating_sub(then).as_secs_f64() / (self.lines - before) as f64;
                needed += each * wanted.saturating_sub(self.lines) as f64;
            }
        }
        needed > seconds && self.lines < wanted
    }
}

/// The job's command, with all but stdout and stderr set.
fn command_for(job: &Job) -> Result<Command, JobError> {
    let stdin: Stdio = match &job.input {
        Input::Nothing => Stdio::null(),
        Input::File(path) => File::open(path).map(Stdio::from).map_err(|error| {
            JobError::Other(format!("cannot read {}: {error}", escape_path(path.as_ref())))
        })?,
        Input::Text(text) => file_with(text).map_err(cannot_write)?.into(),
    };
    let mut command = Command::new(&job.command[0]);
    if job.has_bare_environment {
        command.env_clear();
    }
    command.args(&job.command[1..]).envs(job.environment.iter().cloned()).stdin(stdin);
    if let Some(folder) = &job.folder {
        command.current_dir(folder);
    }
    Ok(command)
}

fn file_with(text: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

fn cannot_write(error: io::Error) -> JobError {
    JobError::Other(format!("{}: {error}", scratch::cannot_write()))
}

/// What is kept of a program's output.
struct Capture<'a> {
    job: &'a Job,
    spool: &'a File,
    channel: Option<File>,
    stdout_bytes: u64,
    /// For each `Stream` that is not kept whole, its start and its end.
    ends: [Vec<u8>; 2],
}

impl Capture<'_> {
    fn read_channel(&mut self) -> Result<Vec<u8>, JobError> {
        let mut new = Vec::new();
        match self.channel.as_mut().map(|channel| channel.read_to_end(&mut new)) {
            Some(Err(error)) if error.kind() != ErrorKind::WouldBlock => Err(error.into()),
            _ => self.keep_whole(&new).map(|()| new),
        }
    }

    fn keep_whole(&mut self, bytes: &[u8]) -> Result<(), JobError> {
        os::write_all_at(self.spool, bytes, self.stdout_bytes).map_err(cannot_write)?;
        self.stdout_bytes += bytes.len() as u64;
        Ok(())
    }

    fn keep(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), JobError> {
        let output = self.job.output;
        if output == Output::Merged || output == Output::Separate && stream == Stream::Stdout {
            return self.keep_whole(bytes);
        }
        let ends = &mut self.ends[stream as usize];
        ends.extend_from_slice(bytes);
        let tail = ends.len().saturating_sub(TAIL_BYTES);
        if tail > HEAD_BYTES + "…".len() {
            ends.splice(HEAD_BYTES..tail, "…".bytes());
        }
        Ok(())
    }
}
