//! The one loop that holds a program to its limits.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::job::{Clock, Input, Job, JobError, Outcome, Output};
use super::os::{Event, Spawner, Stream};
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

pub fn run(job: &Job, spawner: &mut Spawner, spool: &File) -> Result<Outcome, JobError> {
    let command = command_for(job)?;
    let started = Instant::now();
    let mut child = spawner.spawn(command, job).map_err(|error| JobError::CannotStart {
        program: job.command[0].clone(),
        cause: error.to_string(),
    })?;
    let mut capture = Capture { job, spool, stdout_bytes: 0, ends: Default::default() };
    let mut lines = 0;
    let mut clock_start = started;
    let mut last_sample = started;
    let mut next_reading = started;
    let mut last_file_size = Some(0);
    let ending = loop {
        match child.wait(TICK)? {
            Event::Ended(ending) => break ending,
            Event::Cancelled => return Err(JobError::Other("interrupted".into())),
            Event::Nothing => {}
            Event::Printed(stream, bytes) => {
                capture.keep(stream, bytes)?;
                if let Clock::EachLine(count) = job.clock
                    && lines < count
                    && stream == Stream::Stdout
                    && bytes.contains(&b'\n')
                {
                    lines += bytes.iter().filter(|&&byte| byte == b'\n').count();
                    clock_start = Instant::now();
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
            if let Clock::EachWrite(path) = &job.clock {
                let size = fs::metadata(path).map(|file| file.len()).ok();
                if size != last_file_size {
                    last_file_size = size;
                    clock_start = Instant::now();
                }
            }
        }
        let time = clock_start.elapsed();
        if let Some(over) = job.limits.broken_by(time, child.peak_kib(), capture.stdout_bytes) {
            break over;
        }
    };
    let time = started.elapsed();
    let time_on_clock = clock_start.elapsed();
    child.kill()?;
    for _ in 0..MAX_DRAIN_READS {
        let Some((stream, bytes)) = child.drain()? else { break };
        capture.keep(stream, bytes)?;
    }
    let broken = job.limits.broken_by(time_on_clock, child.peak_kib(), capture.stdout_bytes);
    let [stdout, stderr] = capture.ends.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ok(Outcome {
        ending: broken.unwrap_or(ending),
        time,
        memory_kib: child.peak_kib(),
        stdout_bytes: capture.stdout_bytes,
        stdout,
        stderr,
    })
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
    stdout_bytes: u64,
    /// For each `Stream` that is not kept whole, its start and its end.
    ends: [Vec<u8>; 2],
}

impl Capture<'_> {
    fn keep(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), JobError> {
        if matches!(
            (self.job.output, stream),
            (Output::Merged, _) | (Output::Separate, Stream::Stdout)
        ) {
            self.spool.write_all(bytes).map_err(cannot_write)?;
            self.stdout_bytes += bytes.len() as u64;
        } else {
            let ends = &mut self.ends[stream as usize];
            ends.extend_from_slice(bytes);
            let tail = ends.len().saturating_sub(TAIL_BYTES);
            if tail > HEAD_BYTES + "…".len() {
                ends.splice(HEAD_BYTES..tail, "…".bytes());
            }
        }
        Ok(())
    }
}
