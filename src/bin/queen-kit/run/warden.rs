//! The warden's side: start a program, carry its output, and hold it to its limits.

use std::ffi::CString;
use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::{ffi::OsStrExt, net::UnixStream, process::CommandExt};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use super::tree::{self, Tree};
use super::{Input, Job, Outcome, receive, send};
use crate::console::escape_path;

/// How often time and memory are looked at.
const TICK: Duration = Duration::from_millis(10);
const STDERR_HEAD_BYTES: usize = 1 << 10;
const STDERR_TAIL_BYTES: usize = 1 << 13;

/// Runs jobs until the kit hangs up.
pub fn serve(socket: &UnixStream, spool: &File, interrupt: &UnixStream) -> Result<()> {
    tree::become_root()?;
    let (child_ended, alarm) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, alarm)?;
    let mut warden = Warden { socket, spool, interrupt, child_ended, buffer: vec![0; 1 << 16] };
    while let Ok(job) = receive(socket) {
        send(socket, &warden.run(&job).map_err(|error| format!("{error:#}")))?;
    }
    Ok(())
}

struct Warden<'a> {
    socket: &'a UnixStream,
    spool: &'a File,
    interrupt: &'a UnixStream,
    child_ended: UnixStream,
    buffer: Vec<u8>,
}

impl Warden<'_> {
    fn run(&mut self, job: &Job) -> Result<Outcome> {
        let started = Instant::now();
        let (mut tree, mut output) = spawn(job)?;
        let (mut clock, mut weighed) = (started, started);
        while tree.ending.is_none() {
            let [stdout, stderr] = output.descriptors();
            let [ended, hung_up, interrupted] =
                [&self.child_ended, self.socket, self.interrupt].map(AsRawFd::as_raw_fd);
            let [stdout, stderr, ended, hung_up, interrupted] =
                readable([stdout, stderr, ended, hung_up, interrupted], TICK);
            if hung_up || interrupted {
                bail!("interrupted");
            }
            let lines = output.lines;
            output.carry([stdout, stderr], &mut self.buffer, self.spool)?;
            if lines < output.lines && lines < job.paced_lines {
                clock = Instant::now();
                // Let answers gather: waking for each would cost more than computing it.
                thread::sleep(Duration::from_micros(500));
            }
            if ended {
                let _ = self.child_ended.read(&mut self.buffer)?;
                tree.reap();
            }
            if weighed.elapsed() >= TICK {
                tree.peak_kib = tree::raise_peak(tree.peak_kib);
                weighed = Instant::now();
            }
            if job.limits.broken_by(clock.elapsed(), tree.peak_kib, output.stdout_bytes).is_some() {
                break;
            }
        }
        let (time, on_the_clock) = (started.elapsed(), clock.elapsed());
        tree.kill();
        // Nothing is left to write, so this takes what the pipes still hold and no more.
        while let ready @ ([true, _] | [_, true]) = readable(output.descriptors(), Duration::ZERO) {
            output.carry(ready, &mut self.buffer, self.spool)?;
        }
        let broken = job.limits.broken_by(on_the_clock, tree.peak_kib, output.stdout_bytes);
        Ok(Outcome {
            ending: broken.or(tree.ending).context("the program's exit status was lost")?,
            time,
            memory_kib: tree.peak_kib,
            stdout_bytes: output.stdout_bytes,
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        })
    }
}

fn spawn(job: &Job) -> Result<(Tree, Output)> {
    let stdin: Stdio = match &job.input {
        Input::File(path) => File::open(path)
            .with_context(|| format!("cannot read {}", escape_path(path.as_ref())))?
            .into(),
        Input::Line(line) => {
            let (reader, mut writer) = io::pipe()?;
            writer.write_all(format!("{line}\n").as_bytes())?;
            reader.into()
        }
    };
    let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);
    let mut command = Command::new(&job.command[0]);
    let words: Vec<CString> =
        job.command.iter().map(|word| CString::new(word.as_bytes())).try_collect()?;
    // A hook makes std use fork. With vfork, the program's peak memory would start from all that
    // the warden has mapped, code included, which is more than a small program ever uses.
    // SAFETY: the warden has one thread, so the hook may allocate.
    unsafe { command.pre_exec(move || exec_path(&words)) };
    command.args(&job.command[1..]).stdin(stdin).stdout(stdout_end).stderr(stderr_end);
    let program = (command.process_group(0).spawn())
        .with_context(|| format!("cannot start {}", escape_path(job.command[0].as_ref())))?;
    let output = Output {
        pipes: [stdout, stderr],
        _ends: command,
        stdout_bytes: 0,
        lines: 0,
        stderr: vec![],
    };
    Ok((Tree::new(program), output))
}

/// Starts a program that is given by its path. Left to std's `execvp`, a file in no executable
/// format would be handed to a shell.
fn exec_path(words: &[CString]) -> io::Result<()> {
    if !words[0].as_bytes().contains(&b'/') {
        return Ok(());
    }
    let argv = words.iter().map(|word| word.as_ptr()).chain([std::ptr::null()]).collect_vec();
    // SAFETY: `argv` is a list of C strings that ends in a null.
    unsafe { libc::execv(argv[0], argv.as_ptr()) };
    Err(io::Error::last_os_error())
}

struct Output {
    /// Stdout and stderr.
    pipes: [PipeReader; 2],
    /// Keeps the writing ends open, so a pipe is readable only when there is something in it.
    _ends: Command,
    stdout_bytes: u64,
    lines: usize,
    stderr: Vec<u8>,
}

impl Output {
    fn descriptors(&self) -> [RawFd; 2] {
        self.pipes.each_ref().map(AsRawFd::as_raw_fd)
    }

    /// Reads once from each pipe that is `ready`.
    fn carry(&mut self, ready: [bool; 2], buffer: &mut [u8], mut spool: &File) -> Result<()> {
        if ready[0] {
            let length = self.pipes[0].read(buffer)?;
            let bytes = &buffer[..length];
            spool.write_all(bytes).context("cannot keep the output in a temporary file")?;
            self.stdout_bytes += length as u64;
            self.lines += bytes.iter().filter(|&&byte| byte == b'\n').count();
        }
        if ready[1] {
            let length = self.pipes[1].read(buffer)?;
            self.stderr.extend_from_slice(&buffer[..length]);
            let tail = self.stderr.len().saturating_sub(STDERR_TAIL_BYTES);
            if tail > STDERR_HEAD_BYTES + "…".len() {
                self.stderr.splice(STDERR_HEAD_BYTES..tail, "…".bytes());
            }
        }
        Ok(())
    }
}

/// Waits until a descriptor can be read, and says which can.
fn readable<const N: usize>(descriptors: [RawFd; N], timeout: Duration) -> [bool; N] {
    let mut polled = descriptors.map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 });
    // SAFETY: the pointer and the length describe `polled`.
    while unsafe { libc::poll(polled.as_mut_ptr(), N as _, timeout.as_millis() as _) } < 0
        && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
    {}
    polled.map(|entry| entry.revents != 0)
}
