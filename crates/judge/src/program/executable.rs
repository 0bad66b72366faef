//! One build of a program, and what a run of it comes to.

use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, RwLock};
use rewrite::{Board, Trace};
use runner::{Ending, Finished, Launch, Run, RunError, Runner};
use tempfile::TempDir;

use super::board::{OpenBoard, Probes};
use super::crash::{Crash, CrashKind, CrashReader};
use super::warm::WarmStart;
use crate::role::Role;

#[derive(Clone)]
pub struct Executable {
    pub launch: Launch,
    pub role: Role,
    /// Whether it was to have sanitizers, and its compiler has none.
    pub lacks_sanitizers: bool,
    /// Whether it is one function of a case, whose host also takes the input's values.
    pub is_function: bool,
    pub(super) compiler_log: Option<PathBuf>,
    /// How long all its runs have taken, with those that were cancelled.
    pub time_spent: Arc<Mutex<Duration>>,
    pub(super) crash_reader: CrashReader,
    /// `None` if it can only start fresh.
    pub(super) warm_start: Option<WarmStart>,
    /// Set if it was built with probes.
    pub(super) probes: Option<Probes>,
    /// While this is set, warm runs on small inputs use it instead, and so are traced.
    pub stand_in: Arc<RwLock<Option<Executable>>>,
    /// Holds the files of a rewritten program, or of one that has built itself by its own script.
    pub(super) own_folder: Option<Arc<TempDir>>,
}

/// A run that has finished, with the crash that its runtime has reported.
pub struct Ran {
    pub finished: Finished,
    pub crash: Option<Crash>,
}

impl Executable {
    /// For a sentence, such as "the brute slow.py".
    pub fn title(&self) -> String {
        format!("the {} {}", self.role, self.launch.name)
    }

    pub fn with_time(&self, time: Duration) -> Self {
        Self { launch: self.launch.with_time(time), ..self.clone() }
    }

    /// What a probed build is to do in its runs.
    pub fn with_board(&self, board: Board) -> Self {
        Self { probes: self.probes.map(|probes| Probes { board, ..probes }), ..self.clone() }
    }

    /// Does the work of one run. Adds its trace, if this build has probes.
    pub fn tracing<T, E: From<RunError>>(
        &self,
        runner: &mut Runner,
        run: impl FnOnce(&mut Runner) -> Result<T, E>,
    ) -> Result<(T, Option<Trace>), E> {
        let board = self.probes.map(|probes| probes.lay_out(runner)).transpose()?;
        Ok((run(runner)?, board.map(|board| board.trace())))
    }

    /// Lets another thread watch the next runs of a probed build.
    pub fn open_board(&self, runner: &mut Runner) -> Option<OpenBoard> {
        self.probes?.lay_out(runner).ok()
    }

    /// Whether a warm runner would fork it.
    pub fn can_run_warm(&self) -> bool {
        self.warm_start
            .as_ref()
            .is_some_and(|warm_start| warm_start.warming(&self.launch).is_some())
    }

    pub fn is_jvm(&self) -> bool {
        self.warm_start.as_ref().is_some_and(WarmStart::is_jvm)
    }

    /// Runs it on an input. `adjust` may add arguments, files and the like.
    pub fn run(
        &self,
        runner: &mut Runner,
        input: &[u8],
        adjust: impl FnOnce(&mut Run),
    ) -> Result<Ran, RunError> {
        let mut run = Run::batch(self.launch.clone(), input.len());
        if let Some(warm_start) = self.warm_start.as_ref().filter(|_| runner.is_warm()) {
            run.programs[0].warming = warm_start.warming(&self.launch);
        }
        adjust(&mut run);
        let started = Instant::now();
        let finished = runner.run_one(&run, input);
        *self.time_spent.lock() += started.elapsed();
        Ok(self.interpret(finished?))
    }

    pub fn run_with(
        &self,
        runner: &mut Runner,
        arguments: impl IntoIterator<Item: Into<std::ffi::OsString>>,
        input: &[u8],
    ) -> Result<Ran, RunError> {
        let arguments = arguments.into_iter().map(Into::into).collect();
        self.run(runner, input, |run| run.programs[0].arguments = arguments)
    }

    /// Reads what its runtime has said about a run.
    pub fn interpret(&self, mut finished: Finished) -> Ran {
        let mut crash = self.crash_reader.fatal(finished.ending, &finished.errors);
        if finished.succeeded() {
            // A thread that dies leaves the exit status at 0.
            crash = self
                .survived(&finished.errors)
                .into_iter()
                .find(|it| it.kind != CrashKind::Overflow);
        }
        // Memory that the system refuses never shows in the peak.
        if !finished.succeeded()
            && crash.as_ref().is_some_and(|crash| crash.kind == CrashKind::OutOfMemory)
        {
            finished.ending = Ending::OutOfMemory;
        }
        Ran { finished, crash }
    }

    /// The reports after which a run went on, in order.
    pub fn survived(&self, errors: &[u8]) -> Vec<Crash> {
        self.crash_reader.survived(errors)
    }

    /// The read of an uninitialised variable, at the line that the compiler suspects, if any.
    pub fn uninitialised_read(&self) -> Crash {
        let log = self.compiler_log.as_ref().and_then(|file| std::fs::read(file).ok());
        self.crash_reader.uninitialised_read(&String::from_utf8_lossy(&log.unwrap_or_default()))
    }
}

impl Ran {
    pub fn succeeded(&self) -> bool {
        self.finished.succeeded() && self.crash.is_none()
    }

    /// What the program did, to follow its name in a sentence.
    pub fn describe(&self) -> String {
        let ending = self.finished.describe();
        match self.crash.as_ref().filter(|_| self.ending != Ending::OutOfMemory) {
            Some(crash) => format!("crashed{} (it {ending})", crash.place_and_cause()),
            None => ending,
        }
    }
}

impl Deref for Ran {
    type Target = Finished;

    fn deref(&self) -> &Finished {
        &self.finished
    }
}
