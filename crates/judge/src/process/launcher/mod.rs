//! The small process that starts and supervises programs for one worker.
//!
//! On Linux a child's peak memory starts from its parent's, so programs must not be children of
//! `judge` itself. A launcher also outlives a killed `judge` just long enough to clean up.

mod folders;
mod start;
mod streams;
mod supervise;

use std::io::{self, BufRead, BufReader, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::Instant;

use tempfile::TempDir;

use self::folders::Folders;
use self::streams::Streams;
use self::supervise::Supervisor;
use super::os;
pub use super::protocol::LAUNCHER_ARGUMENT;
use super::protocol::{Reply, send};
use super::run::Run;

struct Launcher {
    streams: Streams,
    folders: Folders,
    /// Last, so that it is removed after the folders in it have been emptied.
    scratch: TempDir,
}

/// Sends the scratch folder's path, then answers runs until the socket closes.
pub fn serve() -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut launcher = match Launcher::new() {
        Ok(launcher) => launcher,
        Err(error) => return send(&socket, &Err::<(), _>(portable(error))),
    };
    send(&socket, &Ok::<_, ()>(launcher.scratch.path().as_os_str()))?;
    for line in BufReader::new(&socket).lines() {
        let reply = launcher.run(&serde_json::from_str(&line?)?, &|| is_closed(&socket));
        send(&socket, &reply.map_err(portable))?;
    }
    Ok(())
}

fn portable(error: io::Error) -> (Option<i32>, String) {
    (error.raw_os_error(), error.to_string())
}

/// Nothing is sent during a run, so anything but silence means that the socket has closed.
fn is_closed(mut socket: &UnixStream) -> bool {
    let heard = socket.set_nonblocking(true).and_then(|()| socket.read(&mut [0]));
    let is_silent = heard.is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock);
    socket.set_nonblocking(false).is_err() || !is_silent
}

impl Launcher {
    fn new() -> io::Result<Self> {
        os::become_supervisor()?;
        let scratch = tempfile::Builder::new().prefix("judge-").tempdir().map_err(|error| {
            io::Error::other(format!("cannot make a temporary folder: {error}"))
        })?;
        let streams = Streams::create(scratch.path())?;
        Ok(Self { streams, folders: Folders::within(scratch.path()), scratch })
    }

    fn run(&mut self, run: &Run, is_abandoned: &dyn Fn() -> bool) -> io::Result<Reply> {
        self.streams.reset()?;
        let mut supervisor = Supervisor::new(&self.streams, run.output_cap, is_abandoned)?;
        for (index, launch) in run.programs.iter().enumerate() {
            let folder = self.folders.prepare(index, &launch.folder)?;
            let ends = self.streams.ends(index, run.wiring)?;
            let started = Instant::now();
            supervisor.add(launch, start::fresh(launch, &folder, ends, run.output_cap)?, started);
        }
        let programs = supervisor.finish(os::wait_for_any_child)?;
        Ok(Reply {
            programs,
            output_bytes: self.streams.output_bytes()?,
            is_short_of_room: self.streams.room()? < run.output_cap,
        })
    }
}
