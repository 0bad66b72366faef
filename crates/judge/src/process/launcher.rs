//! The small process that starts and watches programs for one worker.
//!
//! On Linux a child's peak memory starts from its parent's, so programs must not be children of
//! `judge` itself. A launcher also outlives a killed `judge` just long enough to clean up.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::os::{self, Pid};
use super::{Limits, Usage};

/// As the only argument, turns `judge` into a launcher whose standard input is its socket.
pub const ARGUMENT: &str = "--internal-launcher";
/// The files in the scratch folder that stand for a program's three streams.
pub const STREAMS: [&str; 3] = ["stdin", "stdout", "stderr"];
/// Each thread reserves a whole stack, which the system refuses if that is more than it has.
const MOST_STACK: u64 = 2 << 30;
const TICK: Duration = Duration::from_millis(10);

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub command: Vec<OsString>,
    /// By default, an empty scratch folder.
    pub directory: Option<OsString>,
    pub limits: Limits,
    pub output_cap: u64,
    pub keeps_output: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Reply {
    pub status: i32,
    pub was_stopped: bool,
    pub usage: Usage,
    pub written: [u64; 2],
}

pub fn send(mut socket: &UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    socket.write_all(&line)
}

/// Sends the scratch folder's path, then answers requests until the socket closes.
pub fn serve() -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let scratch = tempfile::Builder::new().prefix("judge-").tempdir();
    let greeting = scratch.as_ref().map(|scratch| scratch.path().as_os_str());
    let (greeting, prepared) = match greeting {
        Ok(path) => (Ok(path), Some(Launcher::new(&socket, Path::new(path))?)),
        Err(error) => (Err(format!("cannot make a temporary folder: {error}")), None),
    };
    send(&socket, &greeting)?;
    let Some(launcher) = prepared else { return Ok(()) };
    for line in BufReader::new(&socket).lines() {
        let reply = launcher.run(&serde_json::from_str(&line?)?);
        send(&socket, &reply.map_err(|error| error.to_string()))?;
    }
    Ok(())
}

struct Launcher<'a> {
    socket: &'a UnixStream,
    /// They stay open between runs: ext4 writes a truncated file to disk when it is closed.
    streams: [File; 3],
}

impl<'a> Launcher<'a> {
    fn new(socket: &'a UnixStream, scratch: &Path) -> io::Result<Self> {
        os::become_supervisor()?;
        let [input, output, errors] = STREAMS.map(|name| scratch.join(name));
        File::create(&input)?;
        let streams = [File::open(input)?, File::create(output)?, File::create(errors)?];
        fs::create_dir(scratch.join("work"))?;
        std::env::set_current_dir(scratch.join("work"))?;
        Ok(Self { socket, streams })
    }

    fn written(&self) -> io::Result<[u64; 2]> {
        Ok([self.streams[1].metadata()?.len(), self.streams[2].metadata()?.len()])
    }

    fn command(&self, request: &Request) -> io::Result<Command> {
        for (stream, written) in self.streams[1..].iter().zip(self.written()?) {
            if written > 0 {
                stream.set_len(0)?;
            }
        }
        self.streams.iter().try_for_each(|mut stream| stream.rewind())?;
        let [input, output, errors] = &self.streams;
        let mut command = Command::new(&request.command[0]);
        command.args(&request.command[1..]).process_group(0);
        command.stdin(input.try_clone()?).stderr(errors.try_clone()?);
        command.stdout(if request.keeps_output {
            output.try_clone()?.into()
        } else {
            Stdio::null()
        });
        if let Some(directory) = &request.directory {
            command.current_dir(directory);
        }
        Ok(command)
    }

    fn run(&self, request: &Request) -> io::Result<Reply> {
        let mut command = self.command(request)?;
        os::limit_children(
            MOST_STACK.min(request.limits.memory_kb * 1024),
            request.output_cap + 1,
        )?;
        os::tick_every(TICK)?;
        let started = Instant::now();
        let reply = command.spawn().and_then(|child| {
            let reply = self.watch(child.id() as Pid, started, request);
            os::clear_strays(child.id() as Pid);
            reply
        });
        os::tick_every(Duration::ZERO)?;
        reply
    }

    fn watch(&self, child: Pid, started: Instant, request: &Request) -> io::Result<Reply> {
        let (mut usage, mut was_stopped) = (Usage::default(), false);
        loop {
            let ended = os::wait(child)?;
            usage.wall = started.elapsed();
            let used = ended.map_or_else(|| os::sample(child), |(_, used)| used);
            usage.cpu = usage.cpu.max(used.cpu);
            usage.memory_kb = usage.memory_kb.max(used.resident_kb);
            let written = self.written()?;
            if let Some((status, _)) = ended {
                return Ok(Reply { status: status.into_raw(), was_stopped, usage, written });
            }
            if request.limits.calls_for_stop(usage)
                || written.iter().any(|&bytes| bytes > request.output_cap)
                || self.is_abandoned()?
            {
                was_stopped = true;
                [-child, child].into_iter().for_each(os::kill);
            }
        }
    }

    /// Nothing is sent during a run, so anything but silence means that the socket has closed.
    fn is_abandoned(&self) -> io::Result<bool> {
        let mut socket = self.socket;
        socket.set_nonblocking(true)?;
        let silence = socket.read(&mut [0]).is_err_and(|e| e.kind() == io::ErrorKind::WouldBlock);
        socket.set_nonblocking(false)?;
        Ok(!silence)
    }
}
