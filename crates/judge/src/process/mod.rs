//! Runs any program within limits. This contains accidents; it is no sandbox for hostile code.

mod connection;
pub mod launcher;
mod limits;
mod os;

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitStatus;
use std::{fs, io};

use anyhow::{Context, Result};
use parking_lot::RwLock;

use self::connection::Connection;
use self::launcher::{Reply, Request};
pub use self::limits::{Limits, Usage};
use crate::program::Program;
use crate::units::{megabytes, seconds};

/// The output cap, unless twice the input is more.
const OUTPUT_CAP: u64 = 32 << 20;
/// What runtimes print when the system refuses them memory, which never shows in the peak.
const REFUSED_MEMORY: [&str; 5] = [
    "memory allocation of ",
    "std::bad_alloc",
    "\nMemoryError",
    "java.lang.OutOfMemoryError",
    "allocation-size-too-big",
];

/// Every run shares this, and a second try after a borderline time-out takes it alone.
static MACHINE: RwLock<()> = RwLock::new(());

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    OutOfTime,
    OutOfMemory,
    OutOfOutput { cap: u64, stream: &'static str },
}

pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub limits: Limits,
    /// Whole if the program exited; otherwise, like `errors`, its start and its end.
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }

    pub fn complains_of(&self, words: &str) -> bool {
        String::from_utf8_lossy(&self.errors).contains(words)
    }

    /// What the program did, to follow its name in a sentence.
    pub fn describe(&self) -> String {
        let Self { usage, limits, .. } = self;
        let (time_limit, memory_limit) = (seconds(limits.time), megabytes(limits.memory_kb));
        match self.ending {
            Ending::Exited(101) if self.complains_of("panicked") => {
                "panicked and exited with status 101".into()
            }
            Ending::Exited(status) => format!("exited with status {status}"),
            Ending::Signalled(signal) => format!("was killed by {}", os::signal_name(signal)),
            Ending::OutOfTime if usage.cpu > limits.time => {
                format!("ran past the time limit of {time_limit}")
            }
            Ending::OutOfTime => format!(
                "was still asleep or waiting after {}; the time limit is {time_limit}",
                seconds(usage.wall)
            ),
            Ending::OutOfMemory if usage.memory_kb > limits.memory_kb => {
                format!("grew past the memory limit of {memory_limit}")
            }
            Ending::OutOfMemory => format!("ran out of memory; the limit is {memory_limit}"),
            Ending::OutOfOutput { cap, stream } => {
                format!("wrote more than the cap of {} to {stream}", megabytes(cap / 1024))
            }
        }
    }
}

/// One worker's means of running programs, one at a time.
pub struct Runner<'a> {
    connection: Option<Connection>,
    /// Asked during a run; a yes ends it with [`crate::interrupt::Interrupted`].
    is_unwanted: &'a dyn Fn() -> bool,
    workers: u32,
    output_cap: u64,
}

impl<'a> Runner<'a> {
    pub fn alone() -> Self {
        Self::among(1, &|| false)
    }

    pub fn among(workers: usize, is_unwanted: &'a dyn Fn() -> bool) -> Self {
        Self { connection: None, is_unwanted, workers: workers as u32, output_cap: OUTPUT_CAP }
    }

    fn connection(&mut self) -> Result<&mut Connection> {
        let connection = self.connection.take().map_or_else(Connection::open, Ok)?;
        Ok(self.connection.insert(connection))
    }

    /// Sets the standard input of the runs that follow.
    pub fn feed(&mut self, input: &[u8]) -> Result<&mut Self> {
        self.connection()?.set_input(input)?;
        self.output_cap = OUTPUT_CAP.max(2 * input.len() as u64);
        Ok(self)
    }

    /// Writes a file for a program to open. It goes when the runner does.
    pub fn lend_file(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.connection()?.scratch.join(name);
        // A new file is much cheaper than a truncated one.
        let _ = fs::remove_file(&path);
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    pub fn run(
        &mut self,
        program: &Program,
        arguments: &[OsString],
        limits: Limits,
    ) -> Result<Run> {
        let mut request = self.request(program, limits);
        request.command.extend_from_slice(arguments);
        let shared = MACHINE.read();
        let run = self.launch(program, &request)?;
        drop(shared);
        // A program that got far less than its share of the CPU was asleep, not crowded out.
        let was_awake = run.usage.cpu * 20 * self.workers > run.usage.wall;
        if run.ending == Ending::OutOfTime && was_awake && !limits.is_far_over(run.usage.cpu) {
            let _alone = MACHINE.write();
            return self.launch(program, &request);
        }
        Ok(run)
    }

    /// Runs a program with its output thrown away, so that no disk is timed.
    pub fn time(&mut self, program: &Program, limits: Limits) -> Result<Run> {
        self.launch(program, &Request { keeps_output: false, ..self.request(program, limits) })
    }

    fn request(&self, program: &Program, limits: Limits) -> Request {
        Request {
            command: program.command.clone(),
            directory: program.directory.clone().map(PathBuf::into_os_string),
            limits,
            output_cap: self.output_cap,
            keeps_output: true,
        }
    }

    fn launch(&mut self, program: &Program, request: &Request) -> Result<Run> {
        let is_unwanted = self.is_unwanted;
        let connection = self.connection()?;
        let reply = connection.run(request, is_unwanted);
        let run = reply.and_then(|reply| Ok(collect(connection, request, reply)?));
        // Closing the connection is what kills a program that is still running.
        run.inspect_err(|_| self.connection = None)
            .with_context(|| format!("cannot run {}", program.name))
    }
}

fn collect(connection: &Connection, request: &Request, reply: Reply) -> io::Result<Run> {
    let (Reply { usage, written, .. }, limits) = (reply, request.limits);
    let (status, cap) = (ExitStatus::from_raw(reply.status), request.output_cap);
    let ending = match written.iter().position(|&bytes| bytes > cap) {
        Some(0) => Ending::OutOfOutput { cap, stream: "standard output" },
        Some(_) => Ending::OutOfOutput { cap, stream: "standard error" },
        None if usage.memory_kb > limits.memory_kb => Ending::OutOfMemory,
        None if usage.cpu > limits.time || reply.was_stopped => Ending::OutOfTime,
        None => {
            status.code().map_or(Ending::Signalled(status.signal().unwrap_or(0)), Ending::Exited)
        }
    };
    let output = match ending {
        Ending::Exited(_) => connection.output(written[0])?,
        _ => connection.excerpt(0, written[0])?,
    };
    let mut run = Run { ending, usage, limits, output, errors: connection.excerpt(1, written[1])? };
    let crashed = matches!(ending, Ending::Exited(1..) | Ending::Signalled(_));
    if crashed && REFUSED_MEMORY.iter().any(|words| run.complains_of(words)) {
        run.ending = Ending::OutOfMemory;
    }
    Ok(run)
}
