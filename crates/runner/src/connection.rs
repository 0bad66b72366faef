//! A worker's end of its launcher.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::environment;
use super::finished::{Ending, Finished};
use super::protocol::{self, ERROR_FILES, INPUT_FILE, OUTPUT_FILE, Reply, Request, WarmRequest};
use super::run::{Run, Warming, Wiring};

/// How much of the start of a long stream is kept.
const START_BYTES: u64 = 4096;
/// How much of its end is kept: enough for the thousand frames of a stack that has overflowed.
const END_BYTES: u64 = 128 << 10;
/// How often a waiting worker asks whether the run is still wanted.
const POLL: Duration = Duration::from_millis(20);
/// More than a block of any usual file system.
const PROBE_BYTES: usize = 64 << 10;

pub struct Connection {
    launcher: LauncherProcess,
    pub scratch: PathBuf,
    input: File,
    output: File,
    errors: Vec<File>,
    /// The warm processes that the launcher has been told of.
    warmings: Vec<Arc<Warming>>,
}

struct LauncherProcess {
    process: Child,
    socket: BufReader<UnixStream>,
}

impl Connection {
    pub fn open() -> io::Result<Self> {
        let mut launcher = LauncherProcess::start()?;
        let scratch = PathBuf::from(launcher.receive::<OsString>(&|| false)?);
        let errors = ERROR_FILES.iter().map(|name| File::open(scratch.join(name)));
        Ok(Self {
            launcher,
            input: File::options().write(true).open(scratch.join(INPUT_FILE))?,
            output: File::open(scratch.join(OUTPUT_FILE))?,
            errors: errors.collect::<io::Result<_>>()?,
            warmings: Vec::new(),
            scratch,
        })
    }

    /// Fails with [`io::ErrorKind::Interrupted`] as soon as `is_unwanted` says so.
    pub fn run(
        &mut self,
        run: &Run,
        input: &[u8],
        is_unwanted: &dyn Fn() -> bool,
    ) -> io::Result<Reply> {
        self.input.write_all_at(input, 0)?;
        self.input.set_len(input.len() as u64)?;
        let warming = run.programs[0].warming.as_ref().filter(|_| run.can_be_forked());
        let request =
            Request { run: Cow::Borrowed(run), warm: warming.map(|it| self.introduce(it)) };
        protocol::send(self.launcher.socket.get_ref(), &request)?;
        self.launcher.receive(is_unwanted)
    }

    fn introduce(&mut self, warming: &Arc<Warming>) -> WarmRequest {
        if let Some(number) = self.warmings.iter().position(|known| Arc::ptr_eq(known, warming)) {
            return WarmRequest { number, warming: None };
        }
        self.warmings.push(warming.clone());
        WarmRequest { number: self.warmings.len() - 1, warming: Some(Warming::clone(warming)) }
    }

    /// Reads what each program of the last run left. The output belongs to the first.
    pub fn collect(&self, run: &Run, reply: &Reply) -> io::Result<Vec<Finished>> {
        let mut output_bytes = reply.output_bytes;
        let mut finished = Vec::new();
        for ((launch, &record), errors) in
            run.programs.iter().zip(&reply.programs).zip(&self.errors)
        {
            let ending = Ending::of(&record, launch, output_bytes, run.output_cap);
            let output = match ending {
                _ if run.wiring != Wiring::Batch => read(&self.output, 0, output_bytes)?,
                Ending::Exited(_) => read(&self.output, 0, output_bytes)?,
                _ => both_ends(&self.output, output_bytes)?,
            };
            let errors = match launch.keeps_all_errors {
                true => read(errors, 0, record.error_bytes)?,
                false => both_ends(errors, record.error_bytes)?,
            };
            let (limits, written_file) = (launch.limits, reply.written_file.clone());
            finished.push(Finished {
                ending,
                usage: record.usage,
                output,
                errors,
                written_file,
                limits,
                record,
            });
            output_bytes = 0;
        }
        Ok(finished)
    }

    /// Few programs notice that a write has failed, so their output would only look cut short.
    pub fn ensure_room(&self) -> io::Result<()> {
        let probe = self.scratch.join("probe");
        let written = fs::write(&probe, vec![1; PROBE_BYTES]);
        written.and(fs::remove_file(probe))
    }
}

fn read(file: &File, offset: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    file.read_exact_at(&mut bytes, offset)?;
    Ok(bytes)
}

fn both_ends(file: &File, length: u64) -> io::Result<Vec<u8>> {
    if length <= START_BYTES + END_BYTES {
        return read(file, 0, length);
    }
    let end = read(file, length - END_BYTES, END_BYTES)?;
    Ok([read(file, 0, START_BYTES)?, end].join("\n…\n".as_bytes()))
}

impl LauncherProcess {
    fn start() -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(POLL))?;
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(protocol::LAUNCHER_ARGUMENT).process_group(0);
        command.stdin(OwnedFd::from(theirs)).stdout(Stdio::null());
        environment::clean(&mut command);
        Ok(Self { process: command.spawn()?, socket: BufReader::new(socket) })
    }

    fn receive<T: DeserializeOwned>(&mut self, is_unwanted: &dyn Fn() -> bool) -> io::Result<T> {
        let mut line = Vec::new();
        while !line.ends_with(b"\n") {
            match self.socket.read_until(b'\n', &mut line) {
                Ok(0) => return Err(io::Error::other("the launcher process was killed")),
                Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
                Err(_) if is_unwanted() => return Err(io::ErrorKind::Interrupted.into()),
                _ => {}
            }
        }
        let message: Result<T, (Option<i32>, String)> = serde_json::from_slice(&line)?;
        message.map_err(|(code, text)| {
            code.map_or_else(|| io::Error::other(text), io::Error::from_raw_os_error)
        })
    }
}

impl Drop for LauncherProcess {
    /// The launcher sees the socket close, kills its programs and removes its folder.
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}
