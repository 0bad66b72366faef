//! The description of a run: its programs, their wiring, their folders and their limits.

use std::ffi::OsString;
use std::fmt::Debug;
use std::os::fd::RawFd;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::limits::Limits;

/// What a program may write to a stream or a file, unless twice its input is more.
const USUAL_OUTPUT_CAP: u64 = 32 << 20;
/// Each thread reserves a whole stack, which the system refuses if that is more than it has.
const MOST_STACK_KB: u64 = 2 << 20;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Run {
    pub programs: Vec<Launch>,
    pub wiring: Wiring,
    /// In bytes, for each stream and each file.
    pub output_cap: u64,
}

/// Where the standard input and output of a run's programs lead. Standard error is always kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wiring {
    /// One program reads the input, and its output is kept.
    Batch,
    /// One program reads the input, and its output is thrown away, so that no disk is timed.
    Timed,
    /// A submission and an interactor, in that order, each reading what the other writes.
    Dialogue {
        /// If the interactor ends with another status, the submission no longer matters.
        accepting_status: i32,
        /// The submission's output is then a transcript. Its own lines start with `> `, and the
        /// interactor's with `< `. This slows the dialogue down. The interactor also learns of the
        /// submission's end only once it waits for more, which shows whether it did.
        is_recorded: bool,
    },
}

/// One program of a run.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Launch {
    /// What messages call the program.
    #[serde(skip)]
    pub name: String,
    pub command: Vec<OsString>,
    /// These follow the command, and may differ from run to run.
    pub arguments: Vec<OsString>,
    pub folder: Folder,
    /// Variables to add to the cleaned environment.
    pub environment: Vec<(OsString, OsString)>,
    pub limits: Limits,
    /// What a runtime that enforces the memory limit itself may use on top of it.
    pub extra_memory_kb: u64,
    pub stack_kb: u64,
    /// Files to copy into its folder: the name that each gets there, and the original's path.
    pub files: Vec<(OsString, OsString)>,
    /// It finds the input under this name, and its standard input is empty.
    pub input_file: Option<OsString>,
    /// What it writes under this name stands for its standard output.
    pub output_file: Option<OsString>,
    /// False if only a runaway matters. A close look at a compiler's processes slows it by a third.
    pub is_closely_watched: bool,
    /// Whether all of a long standard error is wanted, and not only its ends.
    pub keeps_all_errors: bool,
    /// Whether it gives way to other programs. Whatever its runner starts later does so too.
    pub is_background: bool,
    /// Set if a person attends the run.
    pub shared_streams: Option<SharedStreams>,
    /// Set if it is to be forked from a warm process, where the run allows that.
    #[serde(skip)]
    pub warming: Option<Arc<Warming>>,
    /// Set if the program's own files may be deleted while it is in use.
    #[serde(skip)]
    pub backup: Option<Arc<dyn Backup>>,
}

/// Can put a program's files back. A run that has failed for want of them is then made again.
pub trait Backup: Debug + Send + Sync {
    /// Puts back whatever is missing. Tells whether anything has been missing since that moment.
    fn restore(&self, since: Instant) -> bool;
}

/// Descriptors that the launcher has inherited, to use in the place of its files. Such a run is
/// never repeated, and the time that it waits for them does not count.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct SharedStreams {
    pub input: Option<RawFd>,
    /// Standard output and standard error.
    pub outputs: Option<[RawFd; 2]>,
}

/// A command that loads a program and then serves forks of it, as `launcher/warm.rs` describes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warming {
    pub command: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    /// Set if the command is a host instead, as `launcher/hosts.rs` describes. These words tell it
    /// which program to run.
    pub hosted: Option<Vec<OsString>>,
}

/// Where a program starts.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Folder {
    Empty,
    /// A copy of this folder. A command line then finds the files that it mentions, and whatever it
    /// writes is undone by the next run.
    CopyOf(OsString),
    /// This very folder.
    At(OsString),
}

impl Run {
    /// One program on an input of this many bytes.
    pub fn batch(program: Launch, input_bytes: usize) -> Self {
        let output_cap = USUAL_OUTPUT_CAP.max(2 * input_bytes as u64);
        Self { programs: vec![program], wiring: Wiring::Batch, output_cap }
    }

    /// A warm process's streams and limits are fixed when it starts, so only plain runs can share it.
    pub(super) fn can_be_forked(&self) -> bool {
        let Launch { input_file, output_file, files, .. } = &self.programs[0];
        let has_files = input_file.is_some() || output_file.is_some() || !files.is_empty();
        self.wiring == Wiring::Batch && self.output_cap == USUAL_OUTPUT_CAP && !has_files
    }
}

impl Launch {
    /// The stack may grow to the memory limit, as on most judges.
    pub fn new(name: String, command: Vec<OsString>, folder: Folder, limits: Limits) -> Self {
        Self {
            name,
            command,
            arguments: Vec::new(),
            folder,
            environment: Vec::new(),
            limits,
            extra_memory_kb: 0,
            stack_kb: limits.memory_kb.min(MOST_STACK_KB),
            files: Vec::new(),
            input_file: None,
            output_file: None,
            is_closely_watched: true,
            keeps_all_errors: false,
            is_background: false,
            shared_streams: None,
            warming: None,
            backup: None,
        }
    }

    pub fn with_arguments(&self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        Self { arguments: arguments.into_iter().map(Into::into).collect(), ..self.clone() }
    }

    pub fn with_time(&self, time: Duration) -> Self {
        Self { limits: Limits { time, ..self.limits }, ..self.clone() }
    }

    pub(super) fn memory_cap_kb(&self) -> u64 {
        self.limits.memory_kb + self.extra_memory_kb
    }
}
