//! One worker's means of running programs.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::Instant;
use std::{env, fs};

use itertools::Itertools;
use parking_lot::{Mutex, RwLock};

use super::connection::Connection;
use super::finished::Finished;
use super::protocol::Stop;
use super::run::{Launch, Run};
use crate::interrupt;

/// Every run holds this for reading. The second try of a doubtful run holds it for writing, so that
/// nothing else runs beside it.
static MACHINE: RwLock<()> = RwLock::new(());

/// Whoever deletes a program's files may still be at it when they are first put back.
const MOST_RESTORATIONS: usize = 3;

/// Why a run has no result. Its programs are not to blame.
#[derive(Debug)]
pub enum RunError {
    /// The user pressed Ctrl-C, or the result is no longer wanted.
    Cancelled,
    /// The machine could not do it. The text says why.
    Broken(String),
}

impl RunError {
    pub fn into_error(self) -> anyhow::Error {
        match self {
            Self::Cancelled => interrupt::Interrupted.into(),
            Self::Broken(why) => anyhow::Error::msg(why),
        }
    }
}

/// Keeps the launchers of runners that have gone, so that later runners find their programs warm.
#[derive(Default)]
pub struct IdleLaunchers(Mutex<Vec<Connection>>);

pub struct Runner<'a> {
    connection: Option<Connection>,
    /// Where it gets a launcher, and leaves it in the end.
    idle: Option<&'a IdleLaunchers>,
    /// Asked during a run; a yes cancels it.
    is_unwanted: &'a (dyn Fn() -> bool + Sync),
    /// Runs are cancelled at this moment.
    deadline: Option<Instant>,
    is_warm: bool,
}

/// One try at a run.
struct Attempt {
    finished: Vec<Finished>,
    /// Other runs may have changed the result, by taking CPU time or disk space.
    is_doubtful: bool,
}

impl Default for Runner<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Runner<'a> {
    pub fn new() -> Self {
        Self::cancelled_when(&|| false)
    }

    pub fn cancelled_when(is_unwanted: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { connection: None, idle: None, is_unwanted, deadline: None, is_warm: false }
    }

    pub fn reusing(mut self, idle: &'a IdleLaunchers) -> Self {
        self.idle = Some(idle);
        self
    }

    /// Whether to fork programs from warm processes where they can be. Forked runs share an address
    /// layout and a hash seed, so they only search: a verdict comes from a fresh process.
    pub fn set_warm(&mut self, is_warm: bool) {
        self.is_warm = is_warm;
    }

    pub fn with_warm<T>(&mut self, is_warm: bool, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.is_warm, is_warm);
        let result = work(self);
        self.is_warm = before;
        result
    }

    pub fn is_warm(&self) -> bool {
        self.is_warm
    }

    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.deadline = deadline;
    }

    pub fn past_any_deadline<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let deadline = self.deadline.take();
        let result = work(self);
        self.deadline = deadline;
        result
    }

    /// Long work between runs asks this too.
    pub fn is_cancelled(&self) -> bool {
        interrupt::is_requested()
            || (self.is_unwanted)()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Runs one program on an input.
    pub fn batch(&mut self, program: Launch, input: &[u8]) -> Result<Finished, RunError> {
        self.run_one(&Run::batch(program, input.len()), input)
    }

    /// For a run that has only one program.
    pub fn run_one(&mut self, run: &Run, input: &[u8]) -> Result<Finished, RunError> {
        Ok(self.run(run, input)?.remove(0))
    }

    /// Tells how each of the run's programs finished.
    pub fn run(&mut self, run: &Run, input: &[u8]) -> Result<Vec<Finished>, RunError> {
        let shared = MACHINE.read();
        let is_repeatable = run.programs[0].shared_streams.is_none();
        let mut started = Instant::now();
        let mut attempt = self.attempt(run, input);
        for _ in 0..MOST_RESTORATIONS {
            let went_well =
                attempt.as_ref().is_ok_and(|it| it.finished.iter().all(Finished::succeeded));
            let backups = run.programs.iter().filter_map(|program| program.backup.as_ref());
            if went_well || !is_repeatable || backups.filter(|it| it.restore(started)).count() == 0
            {
                break;
            }
            started = Instant::now();
            attempt = self.attempt(run, input);
        }
        drop(shared);
        if is_repeatable && attempt.as_ref().is_ok_and(|attempt| attempt.is_doubtful) {
            let _alone = MACHINE.write();
            attempt = self.attempt(run, input);
        }
        attempt.map(|attempt| attempt.finished).map_err(|error| {
            let names = run.programs.iter().map(|program| &program.name).join(" with ");
            explain(&format!("cannot run {names}"), &error)
        })
    }

    /// A folder for files that programs are to open. It may change when a run has failed or has
    /// been cancelled, and it goes when the runner does.
    pub fn scratch(&mut self) -> Result<PathBuf, RunError> {
        let connection = self.take_connection().map_err(|error| explain("cannot start", &error))?;
        Ok(self.connection.insert(connection).scratch.clone())
    }

    /// Writes a file into [`Self::scratch`].
    pub fn write_scratch_file(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf, RunError> {
        let path = self.scratch()?.join(name);
        // A new file is much cheaper than a truncated one.
        let _ = fs::remove_file(&path);
        fs::write(&path, bytes)
            .map_err(|error| explain("cannot write a temporary file", &error))?;
        Ok(path)
    }

    fn take_connection(&mut self) -> io::Result<Connection> {
        interrupt::catch();
        self.connection
            .take()
            .or_else(|| self.idle?.0.lock().pop())
            .map_or_else(Connection::open, Ok)
    }

    /// After an error the connection is dropped, which kills whatever is still running.
    fn attempt(&mut self, run: &Run, input: &[u8]) -> io::Result<Attempt> {
        if self.is_cancelled() {
            return Err(ErrorKind::Interrupted.into());
        }
        let mut connection = self.take_connection()?;
        let reply = connection.run(run, input, &|| self.is_cancelled())?;
        if reply.programs.iter().any(|record| record.stop == Some(Stop::Starved)) {
            return Err(io::Error::other("the machine is too busy to give it a core"));
        }
        if reply.is_short_of_room {
            connection.ensure_room()?;
        }
        let finished = connection.collect(run, &reply)?;
        self.connection = Some(connection);
        let is_doubtful = reply.is_short_of_room || finished.iter().any(Finished::is_borderline);
        Ok(Attempt { finished, is_doubtful })
    }
}

impl Drop for Runner<'_> {
    fn drop(&mut self) {
        if let Some(idle) = self.idle {
            idle.0.lock().extend(self.connection.take());
        }
    }
}

fn explain(failure: &str, error: &io::Error) -> RunError {
    match error.kind() {
        ErrorKind::Interrupted => RunError::Cancelled,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => RunError::Broken(format!(
            "{failure}: the temporary folder {} is full: {error}; TMPDIR names another",
            env::temp_dir().to_string_lossy().escape_debug()
        )),
        _ => RunError::Broken(format!("{failure}: {error}")),
    }
}
