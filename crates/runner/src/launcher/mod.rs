//! The small process that starts and supervises programs for one worker.
//!
//! On Linux a child's peak memory starts from its parent's, so programs must not be children of
//! `judge` itself. A launcher also outlives a killed `judge` just long enough to clean up.

mod dialogue;
mod folders;
mod hosts;
mod named_files;
mod originals;
mod start;
mod streams;
mod supervise;
mod warm;

use std::io::{self, BufRead, BufReader, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::time::Instant;

use tempfile::TempDir;

use self::dialogue::Pipes;
use self::folders::WorkFolders;
use self::hosts::Hosts;
use self::streams::{Ends, Streams};
use self::supervise::Supervisor;
use self::warm::{WarmProcess, WarmProcesses};
use super::os;
pub use super::protocol::LAUNCHER_ARGUMENT;
use super::protocol::{Record, Reply, Request, WarmRequest, send};
use super::run::{Run, Wiring};

struct Launcher {
    warm: WarmProcesses,
    hosts: Hosts,
    streams: Streams,
    folders: WorkFolders,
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
        let folders = WorkFolders::within(scratch.path());
        Ok(Self {
            warm: WarmProcesses::default(),
            hosts: Hosts::default(),
            streams,
            folders,
            scratch,
        })
    }

    fn run(&mut self, request: &Request, is_abandoned: &dyn Fn() -> bool) -> io::Result<Reply> {
        let run = &*request.run;
        let programs = match run.wiring {
            Wiring::Dialogue { accepting_status, is_recorded } => {
                self.run_dialogue(run, accepting_status, is_recorded, is_abandoned)?
            }
            // If a warm process breaks during a run, the run is made again in a fresh one.
            _ => match request.warm.as_ref().map(|warm| self.run_warm(run, warm, is_abandoned)) {
                Some(Ok(Some(records))) => records,
                _ => self.run_fresh(run, is_abandoned)?,
            },
        };
        let output_bytes = self.streams.output_bytes()?;
        let is_silent = output_bytes == 0 && run.wiring == Wiring::Batch;
        Ok(Reply {
            programs,
            output_bytes,
            written_file: is_silent.then(|| self.folders.written_by(&run.programs[0])).flatten(),
            is_short_of_room: self.streams.room()? < run.output_cap,
        })
    }

    fn run_fresh(&mut self, run: &Run, is_abandoned: &dyn Fn() -> bool) -> io::Result<Vec<Record>> {
        let launch = &run.programs[0];
        self.streams.reset()?;
        let folder = self.folders.prepare(0, launch)?;
        named_files::lay_out(launch, &folder, &self.streams)?;
        let ends = self.streams.ends(launch, run.wiring)?;
        let mut supervisor = Supervisor::new(&self.streams, run, self.warm_ids(), is_abandoned)?;
        supervisor.add(
            launch,
            Instant::now(),
            start::fresh(launch, &folder, ends, run.output_cap)?,
        );
        let mut records = supervisor.finish(os::wait_for_any_child)?;
        records[0].lacks_output_file = named_files::collect(launch, &folder, &self.streams)?;
        Ok(records)
    }

    /// `None` if the program cannot be forked.
    fn run_warm(
        &mut self,
        run: &Run,
        request: &WarmRequest,
        is_abandoned: &dyn Fn() -> bool,
    ) -> io::Result<Option<Vec<Record>>> {
        let launch = &run.programs[0];
        let folder = self.folders.prepare(0, launch);
        if let Some(warming) = request.warming.as_ref().filter(|it| it.hosted.is_some()) {
            self.hosts.add(request.number, warming);
            self.warm.add(None);
        } else if let Some(warming) = &request.warming {
            let ends = self.streams.ends(launch, run.wiring).ok();
            self.warm.add(folder.as_ref().ok().zip(ends).and_then(|(folder, ends)| {
                WarmProcess::start(launch, warming, folder, ends, run.output_cap).ok()
            }));
        }
        let folder = folder?;
        self.streams.reset()?;
        let mut supervisor = Supervisor::new(&self.streams, run, self.warm_ids(), is_abandoned)?;
        if self.hosts.has(request.number) {
            return self.hosts.run(request.number, run, &folder, &self.streams, supervisor);
        }
        let now = Instant::now();
        let Some(started) = self.warm.fork(request.number, launch, &folder) else {
            return Ok(None);
        };
        supervisor.add(launch, now, started);
        supervisor.finish(|| self.warm.wait(request.number)).map(Some)
    }

    fn warm_ids(&self) -> Vec<os::Pid> {
        self.warm.ids().into_iter().chain(self.hosts.ids()).collect()
    }

    fn run_dialogue(
        &mut self,
        run: &Run,
        accepting_status: i32,
        is_recorded: bool,
        is_abandoned: &dyn Fn() -> bool,
    ) -> io::Result<Vec<Record>> {
        self.streams.reset()?;
        let transcript = is_recorded.then(|| self.streams.output()).transpose()?;
        let dialogue = Pipes::new(transcript, run.output_cap)?;
        let mut supervisor = Supervisor::new(&self.streams, run, self.warm_ids(), is_abandoned)?;
        for (index, launch) in run.programs.iter().enumerate() {
            let folder = self.folders.prepare(index, launch)?;
            named_files::lay_out(launch, &folder, &self.streams)?;
            let (input, output) = dialogue.ends(index)?;
            let ends = Ends { input, output, errors: self.streams.errors(index)? };
            supervisor.add(
                launch,
                Instant::now(),
                start::fresh(launch, &folder, ends, run.output_cap)?,
            );
        }
        supervisor.watch_dialogue(dialogue, accepting_status);
        supervisor.finish(os::wait_for_any_child)
    }
}
