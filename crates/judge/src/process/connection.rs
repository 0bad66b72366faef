//! A worker's end of its launcher.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;

use super::launcher::{self, Reply, Request};
use crate::interrupt::{self, Interrupted};

/// How much of each end of a long stream is kept.
const EXCERPT_BYTES: u64 = 4096;

pub struct Connection {
    link: Link,
    pub scratch: PathBuf,
    input: File,
    outputs: [File; 2],
}

struct Link {
    process: Child,
    socket: BufReader<UnixStream>,
}

impl Connection {
    pub fn open() -> Result<Self> {
        interrupt::catch();
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(Duration::from_millis(20)))?;
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(launcher::ARGUMENT).stdin(OwnedFd::from(theirs)).stdout(Stdio::null());
        // A backtrace is slow, contest code leaks on purpose, and bytecode would litter.
        command.env("RUST_BACKTRACE", "0").env("PYTHONDONTWRITEBYTECODE", "1");
        command.env("ASAN_OPTIONS", "detect_leaks=0");
        let process = command.process_group(0).spawn().context("cannot start a launcher")?;
        drop(command);
        let mut link = Link { process, socket: BufReader::new(socket) };
        let scratch = PathBuf::from(link.receive::<OsString>(&|| false)?);
        let [input, output, errors] = launcher::STREAMS.map(|name| scratch.join(name));
        let input = File::options().write(true).open(input)?;
        Ok(Self { link, scratch, input, outputs: [File::open(output)?, File::open(errors)?] })
    }

    pub fn set_input(&self, input: &[u8]) -> Result<()> {
        let written = self.input.write_all_at(input, 0);
        let sized = written.and_then(|()| self.input.set_len(input.len() as u64));
        sized.with_context(|| format!("cannot write the input to {}", self.scratch.display()))
    }

    pub fn run(&mut self, request: &Request, is_unwanted: &dyn Fn() -> bool) -> Result<Reply> {
        launcher::send(self.link.socket.get_ref(), request)?;
        self.link.receive(is_unwanted)
    }

    pub fn output(&self, length: u64) -> io::Result<Vec<u8>> {
        read(&self.outputs[0], 0, length)
    }

    /// The start and the end of standard output (0) or standard error (1).
    pub fn excerpt(&self, stream: usize, length: u64) -> io::Result<Vec<u8>> {
        let file = &self.outputs[stream];
        if length <= 2 * EXCERPT_BYTES {
            return read(file, 0, length);
        }
        let end = read(file, length - EXCERPT_BYTES, EXCERPT_BYTES)?;
        Ok([read(file, 0, EXCERPT_BYTES)?, end].join("\n…\n".as_bytes()))
    }
}

fn read(file: &File, offset: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    file.read_exact_at(&mut bytes, offset)?;
    Ok(bytes)
}

impl Link {
    fn receive<T: DeserializeOwned>(&mut self, is_unwanted: &dyn Fn() -> bool) -> Result<T> {
        let mut line = Vec::new();
        while !line.ends_with(b"\n") {
            if interrupt::is_requested() || is_unwanted() {
                bail!(Interrupted);
            }
            match self.socket.read_until(b'\n', &mut line) {
                Ok(0) => bail!("the launcher process was killed"),
                Err(error) if error.kind() != io::ErrorKind::WouldBlock => bail!(error),
                _ => {}
            }
        }
        serde_json::from_slice::<Result<T, String>>(&line)?.map_err(|message| anyhow!(message))
    }
}

impl Drop for Link {
    /// The launcher sees the socket close, kills its program and removes its folder.
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
