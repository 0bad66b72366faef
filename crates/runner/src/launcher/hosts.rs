//! Makes runs inside a host: a warm process that cannot fork, and so runs the program itself.
//!
//! A host finds the paths of two pipes in `JUDGE_HOST`, one for requests and one for replies:
//!
//! ```text
//! it is told    COUNT␀WORD␀…      which name a program and its arguments, and runs that on its
//!                                 own streams, in its own folder
//! it says       two bytes: the exit status, and 1 if nothing of the run is left in it, or else 0
//! ```
//!
//! Programs that would start the same host share one, since warming it is most of their cost.
//! The host is supervised as if it were the program, so stopping a run kills it. The next run then
//! starts another. A host that ends without a reply leaves the run to a fresh process.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::start::{self, Started};
use super::streams::Streams;
use super::supervise::Supervisor;
use crate::os::{self, Exit, Pid};
use crate::protocol::Record;
use crate::run::{Run, Warming};

const PIPES_VARIABLE: &str = "JUDGE_HOST";
/// A program may spoil this many hosts…
const FREE_LOSSES: u64 = 1;
/// …and one more for each this many runs. Past that, it is quicker to start it fresh.
const RUNS_PER_LOSS: u64 = 16;

/// The hosts of one launcher, and their programs.
#[derive(Default)]
pub struct Hosts {
    /// By the numbers of their warm requests.
    programs: HashMap<usize, Hosted>,
    hosts: HashMap<HostKind, Host>,
}

/// All that a host is started with.
#[derive(PartialEq, Eq, Hash)]
struct HostKind {
    command: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
    stack_kb: u64,
    folder: PathBuf,
}

struct Hosted {
    warming: Warming,
    /// Those that were left to a fresh process count too, so a host gets another try in time.
    runs: u64,
    /// How many hosts it has spoilt. One that was killed to stop a run does not count.
    losses: u64,
}

struct Host {
    started: Started,
    requests: PipeWriter,
    replies: PipeReader,
    /// The inode of its working folder, which it cannot leave.
    folder: u64,
    state: State,
}

#[derive(PartialEq, Eq)]
enum State {
    Clean,
    /// It has replied, but something of the run is left in it.
    Spoilt,
    /// It has ended without a reply.
    Gone,
}

impl Hosts {
    pub fn add(&mut self, number: usize, warming: &Warming) {
        self.programs.insert(number, Hosted { warming: warming.clone(), runs: 0, losses: 0 });
    }

    pub fn has(&self, number: usize) -> bool {
        self.programs.contains_key(&number)
    }

    pub fn ids(&self) -> impl Iterator<Item = Pid> {
        self.hosts.values().map(|host| host.started.id)
    }

    /// `None` if the run must be made in a fresh process.
    pub fn run<'a>(
        &mut self,
        number: usize,
        run: &'a Run,
        folder: &Path,
        streams: &Streams,
        supervisor: Supervisor<'a>,
    ) -> io::Result<Option<Vec<Record>>> {
        let (program, launch) =
            (self.programs.get_mut(&number).ok_or(ErrorKind::NotFound)?, &run.programs[0]);
        program.runs += 1;
        if program.losses > FREE_LOSSES + program.runs / RUNS_PER_LOSS {
            return Ok(None);
        }
        let kind = HostKind {
            command: program.warming.command.clone(),
            environment: [&launch.environment[..], &program.warming.environment].concat(),
            stack_kb: launch.stack_kb,
            folder: folder.into(),
        };
        // A run may have removed the folder, and the host would still stand in the old one.
        let inode = folder.metadata()?.ino();
        let mut host = self.hosts.remove(&kind);
        program.losses += u64::from(host.take_if(|host| host.folder != inode).is_some());
        let mut host = host.map_or_else(|| Host::start(run, &kind, streams), Ok)?;
        let words = program.warming.hosted.iter().flatten().chain(&launch.arguments).collect_vec();
        let record = host.run(run, &words, supervisor).ok().filter(|it| host.can_vouch(run, it));
        match record {
            Some(Record { stop: Some(_), .. }) => {}
            Some(_) if host.state == State::Clean => drop(self.hosts.insert(kind, host)),
            _ => program.losses += 1,
        }
        Ok(record.map(|record| vec![record]))
    }
}

impl Host {
    fn start(run: &Run, kind: &HostKind, streams: &Streams) -> io::Result<Self> {
        let (their_requests, requests) = io::pipe()?;
        let (replies, their_replies) = io::pipe()?;
        os::keep_open_in_children(&their_requests)?;
        os::keep_open_in_children(&their_replies)?;
        let pipes = [their_requests.as_raw_fd(), their_replies.as_raw_fd()];
        let pipes = pipes.map(|descriptor| format!("/dev/fd/{descriptor}")).join(" ");

        let mut launch = run.programs[0].clone();
        launch.command.clone_from(&kind.command);
        launch.arguments.clear();
        launch.environment.clone_from(&kind.environment);
        launch.environment.push((PIPES_VARIABLE.into(), pipes.into()));
        let inode = kind.folder.metadata()?.ino();
        let ends = streams.ends(&launch, run.wiring)?;
        let started = start::fresh(&launch, &kind.folder, ends, run.output_cap)?;
        Ok(Self { started, requests, replies, folder: inode, state: State::Clean })
    }

    fn run<'a>(
        &mut self,
        run: &'a Run,
        words: &[&OsString],
        mut supervisor: Supervisor<'a>,
    ) -> io::Result<Record> {
        let launch = &run.programs[0];
        let mut request = format!("{}\0", words.len()).into_bytes();
        for word in words {
            request.extend(word.as_bytes().iter().chain(&[0]));
        }
        let earlier_cpu = os::cpu_time(self.started.id);
        supervisor.add_hosted(launch, Instant::now(), self.started, earlier_cpu);
        self.requests.write_all(&request)?;
        Ok(supervisor.finish(|| self.wait(earlier_cpu))?[0])
    }

    /// Waits for the reply. A tick makes it return `None`.
    fn wait(&mut self, earlier_cpu: Duration) -> io::Result<Option<Exit>> {
        // A pipe never splits so short a write.
        let mut reply = [0; 2];
        let length = match self.replies.read(&mut reply) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(None),
            length => length?,
        };
        let exited = i32::from(reply[0]) << 8;
        let status;
        (self.state, status) = match reply[..length] {
            [_, 1] => (State::Clean, exited),
            [_, _] => (State::Spoilt, exited),
            _ => (State::Gone, libc::SIGKILL),
        };
        let id = self.started.id;
        // The host's peak may be that of an earlier run, so only the samples tell of memory.
        Ok(Some(Exit { id, status, cpu: os::cpu_time(id).saturating_sub(earlier_cpu), peak_kb: 0 }))
    }

    /// Whether a fresh process would have ended alike. The host's memory holds the garbage of earlier
    /// runs, and its compiler may still be busy with them, which could tip a near miss.
    fn can_vouch(&self, run: &Run, record: &Record) -> bool {
        let launch = &run.programs[0];
        let has_replied_in_time =
            self.state != State::Gone && record.usage.cpu + record.asleep <= launch.limits.time;
        record.usage.memory_kb <= launch.memory_cap_kb()
            && (record.stop.is_some() || has_replied_in_time)
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        os::kill_group(self.started.id);
        os::collect(self.started.id);
    }
}
