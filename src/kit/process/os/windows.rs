//! Spawn, wait and kill on Windows. A program runs in a job object, watched by the kit itself.

use std::fs::File;
use std::io::{self, Read};
use std::marker::PhantomData;
use std::os::windows::fs::FileExt;
use std::os::windows::process::CommandExt;
use std::process::{self, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SetErrorMode};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::windows_job::{self, JobObject};
use super::{BUFFER_BYTES, Event, Stream, Watch};
use crate::process::interrupt;
use crate::process::job::{Ending, Job, JobError, Outcome, Output};

static IS_CANCELLED: AtomicBool = AtomicBool::new(false);

pub struct Worker {
    spool: File,
    watch: Watch,
}

/// Windows has no low limit on open files.
pub fn room_for_workers(wanted: usize) -> usize {
    wanted
}

pub fn start(spools: &[File], watch: Watch) -> io::Result<Vec<Worker>> {
    /// Windows calls this on a new thread.
    extern "system" fn on_interrupt(_event: u32) -> i32 {
        interrupt::clean_up(|| IS_CANCELLED.store(true, SeqCst));
        process::exit(STATUS_CONTROL_C_EXIT)
    }

    // SAFETY: the handler lives as long as the process.
    unsafe {
        // Children inherit this: a missing DLL ends them, with no dialogue box to wait on.
        SetErrorMode(SEM_FAILCRITICALERRORS);
        SetConsoleCtrlHandler(Some(on_interrupt), 1);
    }

    spools.iter().map(|spool| Ok(Worker { spool: spool.try_clone()?, watch })).collect()
}

impl Worker {
    pub fn run(&self, job: &Job) -> Result<Outcome, JobError> {
        (self.watch)(job, &mut Spawner, &self.spool)
    }
}

pub fn die_of_closed_pipe() -> ! {
    process::exit(2)
}

pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    file.seek_read(buffer, offset)
}

pub fn write_all_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    let mut written = 0;
    while written < bytes.len() {
        match file.seek_write(&bytes[written..], offset + written as u64)? {
            0 => return Err(io::ErrorKind::WriteZero.into()),
            length => written += length,
        }
    }
    Ok(())
}

pub struct Spawner;

impl Spawner {
    pub fn spawn(&mut self, mut command: Command, job: &Job) -> io::Result<Child<'_>> {
        let stdout = if job.output == Output::StderrOnly { Stdio::null() } else { Stdio::piped() };
        command.stdout(stdout).stderr(Stdio::piped());
        // In a group of its own, the program gets no Ctrl-C, which would look like a crash.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);

        let job_object = JobObject::new()?;
        let mut program = command.spawn()?;
        if let Err(error) = job_object.take_and_resume(&program) {
            let _ = program.kill();
            return Err(error);
        }

        // Windows cannot wait on several pipes at once, so each has a thread.
        let (sender, messages) = mpsc::sync_channel(4);
        forward(program.stdout.take(), Stream::Stdout, sender.clone())?;
        forward(program.stderr.take(), Stream::Stderr, sender.clone())?;

        let program = Arc::new(program);
        let awaited = Arc::clone(&program);
        thread::Builder::new()
            .spawn(move || sender.send(Message::Ended(windows_job::exit_code(&awaited))))?;

        let buffer = Vec::new();
        Ok(Child { job_object, program, messages, buffer, peak_kib: 0, _spawner: PhantomData })
    }
}

enum Message {
    Printed(Stream, Vec<u8>),
    Ended(io::Result<u32>),
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: Stream,
    sender: SyncSender<Message>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };

    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; BUFFER_BYTES];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            if sender.send(Message::Printed(stream, buffer[..length].to_vec())).is_err() {
                return;
            }
        }
    })?;
    Ok(())
}

/// One program and all that it starts. Dropping it ends them.
pub struct Child<'a> {
    job_object: JobObject,
    program: Arc<process::Child>,
    messages: Receiver<Message>,
    buffer: Vec<u8>,
    peak_kib: u64,
    /// On Unix a child borrows its spawner, and `watch` names the type on both systems.
    _spawner: PhantomData<&'a mut Spawner>,
}

impl Child<'_> {
    pub fn wait(&mut self, timeout: Duration) -> io::Result<Event<'_>> {
        let message = self.messages.recv_timeout(timeout);
        if IS_CANCELLED.load(SeqCst) {
            return Ok(Event::Cancelled);
        }

        Ok(match message {
            Ok(Message::Printed(stream, bytes)) => {
                self.buffer = bytes;
                Event::Printed(stream, &self.buffer)
            }
            Ok(Message::Ended(code)) => Event::Ended(ending_of(code?)),
            Err(_) => Event::Nothing,
        })
    }

    /// After `kill`, the next of what the pipes still hold. They close as their writers end.
    pub fn drain(&mut self) -> io::Result<Option<(Stream, &[u8])>> {
        while let Ok(message) = self.messages.recv_timeout(Duration::from_secs(5)) {
            if let Message::Printed(stream, bytes) = message {
                self.buffer = bytes;
                return Ok(Some((stream, &self.buffer)));
            }
        }
        Ok(None)
    }

    pub fn set_paused(&self, is_paused: bool) {
        self.job_object.set_paused(is_paused);
    }

    pub fn sample_memory(&mut self) {
        self.peak_kib = self.peak_kib.max(self.job_object.resident_kib());
    }

    pub fn peak_kib(&self) -> u64 {
        self.peak_kib
    }

    pub fn kill(&mut self) -> io::Result<()> {
        self.job_object.kill()?;
        self.peak_kib = self.peak_kib.max(windows_job::peak_kib(&self.program));
        Ok(())
    }
}

fn ending_of(code: u32) -> Ending {
    let name = match code {
        0x8000_0003 => "breakpoint",
        0xC000_0005 => "access violation",
        0xC000_001D => "illegal instruction",
        0xC000_0094 => "division by zero",
        0xC000_0095 => "integer overflow",
        0xC000_00FD => "stack overflow",
        0xC000_0135 => return Ending::MissingDll,
        0xC000_0374 => "heap corruption",
        0xC000_0409 => "abort or stack buffer overrun",
        0xC000_0000..=0xCFFF_FFFF => "unnamed",
        _ => return Ending::Exit(code as i32),
    };
    Ending::Crash(format!("exception {code:#010X} ({name})"))
}
