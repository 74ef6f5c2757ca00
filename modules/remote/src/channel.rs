//! Lines in both directions over a socket, without ever waiting for the other side.

use std::io::{self, ErrorKind, Read, Write};

use interprocess::local_socket::Stream;

use crate::platform;

/// How much is read at once, so that a fast sender can't hold a frame.
const READ_BYTES: u64 = 1 << 20;
/// How much is written at once. A named pipe takes nothing of a write that it can't take whole.
const WRITE_BYTES: usize = 64 << 10;

/// What [`Channel::receive`] found.
pub enum Received {
    Line(Vec<u8>),
    /// No whole line yet.
    Nothing,
    /// A line past the limit. Nothing more is read.
    TooLong,
    Closed,
}

pub struct Channel {
    stream: Stream,
    max_line: usize,
    input: Vec<u8>,
    /// Where in `input` the next line starts.
    taken: usize,
    /// How much of `input` has been searched for that line's end.
    searched: usize,
    ended: bool,
    output: Vec<u8>,
    written: usize,
}

impl Channel {
    /// Takes a stream that doesn't block.
    pub fn new(stream: Stream, max_line: usize) -> Self {
        Self {
            stream,
            max_line,
            input: Vec::new(),
            taken: 0,
            searched: 0,
            ended: false,
            output: Vec::new(),
            written: 0,
        }
    }

    pub fn receive(&mut self) -> Received {
        let line = self.buffered_line().or_else(|| {
            self.fill();
            self.buffered_line()
        });
        if line.as_ref().map_or(self.input.len(), Vec::len) > self.max_line {
            (self.input, self.taken, self.searched) = Default::default();
            self.ended = true;
            return Received::TooLong;
        }
        match line {
            Some(line) => Received::Line(line),
            None if self.ended => Received::Closed,
            None => Received::Nothing,
        }
    }

    /// Queues a line for [`Self::flush`].
    pub fn send(&mut self, line: &str) {
        self.output.extend_from_slice(line.as_bytes());
        self.output.push(b'\n');
    }

    /// Writes what the other side has room for, and returns whether that was everything.
    pub fn flush(&mut self) -> io::Result<bool> {
        while self.written < self.output.len() {
            let rest = &self.output[self.written..];
            match self.stream.write(&rest[..rest.len().min(WRITE_BYTES)]) {
                Ok(0) => return Ok(false),
                Ok(count) => self.written += count,
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(false),
                Err(error) => return Err(error),
            }
        }
        (self.output, self.written) = Default::default();
        Ok(true)
    }

    fn buffered_line(&mut self) -> Option<Vec<u8>> {
        let end = self.input[self.searched..].iter().position(|b| *b == b'\n');
        self.searched = end.map_or(self.input.len(), |end| self.searched + end + 1);
        let line = end.map(|_| self.input[self.taken..self.searched - 1].to_vec())?;
        self.taken = self.searched;
        Some(line)
    }

    fn fill(&mut self) {
        self.input.drain(..self.taken);
        self.searched -= std::mem::take(&mut self.taken);
        if !self.ended {
            self.ended = match (&self.stream).take(READ_BYTES).read_to_end(&mut self.input) {
                Ok(count) => (count as u64) < READ_BYTES && platform::has_closed(&self.stream),
                Err(error) => error.kind() != ErrorKind::WouldBlock,
            };
        }
    }
}
