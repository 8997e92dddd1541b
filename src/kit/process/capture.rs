//! What is kept of a program's output.

use std::fs::File;
use std::io::{ErrorKind, Read};

use super::job::{Clock, Job, JobError, Output};
use super::os::{self, Stream};

const HEAD_BYTES: usize = 16 << 10;
const TAIL_BYTES: usize = 32 << 10;
const ELLIPSIS: &str = "…";

pub struct Capture<'a> {
    output: Output,
    spool: &'a File,
    /// The file of a `Clock::EachWrite`.
    channel: Option<File>,
    /// How much has gone to the spool.
    pub spooled_bytes: u64,
    /// For each `Stream` that does not go to the spool, its start and its end.
    ends: [Vec<u8>; 2],
}

impl<'a> Capture<'a> {
    pub fn new(job: &Job, spool: &'a File) -> Result<Self, JobError> {
        let mut channel = None;
        if let Clock::EachWrite { file, .. } = &job.clock {
            channel = Some(os::open_channel(file.as_ref()).map_err(JobError::cannot_write)?);
        }

        Ok(Self { output: job.output, spool, channel, spooled_bytes: 0, ends: Default::default() })
    }

    /// Spools what has come through the channel since the last call, and returns it.
    pub fn read_channel(&mut self) -> Result<Vec<u8>, JobError> {
        let mut new = Vec::new();
        if let Some(channel) = &mut self.channel
            && let Err(error) = channel.read_to_end(&mut new)
            && error.kind() != ErrorKind::WouldBlock
        {
            return Err(error.into());
        }

        self.keep_whole(&new)?;
        Ok(new)
    }

    pub fn keep(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), JobError> {
        match (self.output, stream) {
            (Output::Merged, _) | (Output::Separate, Stream::Stdout) => self.keep_whole(bytes)?,
            _ => self.keep_ends(stream, bytes),
        }
        Ok(())
    }

    fn keep_whole(&mut self, bytes: &[u8]) -> Result<(), JobError> {
        os::write_all_at(self.spool, bytes, self.spooled_bytes).map_err(JobError::cannot_write)?;
        self.spooled_bytes += bytes.len() as u64;
        Ok(())
    }

    fn keep_ends(&mut self, stream: Stream, bytes: &[u8]) {
        let ends = &mut self.ends[stream as usize];
        ends.extend_from_slice(bytes);

        let start_of_tail = ends.len().saturating_sub(TAIL_BYTES);
        if start_of_tail > HEAD_BYTES + ELLIPSIS.len() {
            ends.splice(HEAD_BYTES..start_of_tail, ELLIPSIS.bytes());
        }
    }

    pub fn ends_of(&self, stream: Stream) -> String {
        String::from_utf8_lossy(&self.ends[stream as usize]).into_owned()
    }
}
