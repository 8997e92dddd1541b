//! Runs programs under limits, and leaves nothing of them behind.
//!
//! Each `Runner` has a warden: a process forked while the kit is still small, which starts one
//! program at a time. That buys three things. Every orphan that the warden adopts belongs to that
//! one program, however it detached itself. The program is ended even if the kit is killed. And
//! its peak memory, which Linux counts up from its parent's, is not inflated by the kit's.

mod job;
mod parallel;
pub mod signals;
mod tree;
mod warden;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;

use anyhow::{Context, Result, anyhow, ensure};

pub use job::{Ending, Input, Job, Limits, Outcome, Verdict};
pub use parallel::{Jobs, in_order};

pub struct Runner {
    warden: libc::pid_t,
    /// Carries a `Job` out and its `Outcome` back, each as a line of JSON.
    socket: UnixStream,
    /// A nameless file that receives stdout. The warden shares it, offset and all.
    spool: File,
}

impl Runner {
    /// Forks `count` wardens. Call it once, before any thread or large allocation.
    pub fn start(count: usize) -> Result<Vec<Self>> {
        ensure!(tree::is_supported(), "running programs under limits needs Linux, with /proc");
        let interrupt = signals::catch()?;
        let start_one = |_| {
            let (socket, far_end) = UnixStream::pair()?;
            let spool = tempfile::tempfile().context("cannot create a temporary file")?;
            // SAFETY: the process has one thread, so the child finds no lock held.
            match unsafe { libc::fork() } {
                -1 => Err(io::Error::last_os_error()).context("cannot start a process"),
                0 => {
                    drop(socket);
                    let failed = warden::serve(&far_end, &spool, &interrupt).is_err();
                    // SAFETY: always safe; it skips the clean-up that belongs to the parent.
                    unsafe { libc::_exit(failed.into()) }
                }
                warden => Ok(Self { warden, socket, spool }),
            }
        };
        (0..count).map(start_one).collect()
    }

    /// Runs a job to its end. An error means that nothing can be said about the program.
    pub fn run(&self, job: &Job) -> Result<Outcome> {
        (&self.spool).rewind()?;
        let reply: Result<Outcome, String> = send(&self.socket, job)
            .and_then(|()| receive(&self.socket))
            .map_err(|_| anyhow!("the process that watches the program was ended"))?;
        reply.map_err(anyhow::Error::msg)
    }

    /// How many bytes the running program has printed so far.
    pub fn printed(&self) -> usize {
        (&self.spool).stream_position().unwrap_or(0) as usize
    }

    /// The stdout of the last job, which ended in `outcome`.
    pub fn stdout(&self, outcome: &Outcome) -> io::Result<impl Read> {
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

impl Drop for Runner {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        // SAFETY: a null status pointer is allowed.
        unsafe { libc::waitpid(self.warden, std::ptr::null_mut(), 0) };
    }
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
