//! Why a program could not be built, and what was said about one that could.

use std::io;
use std::path::PathBuf;

use crate::process::RunError;

#[derive(Debug)]
pub enum BuildError {
    /// The source is at fault.
    Rejected(CompileError),
    /// Something else is: a missing compiler, a full disk, Ctrl-C.
    Failed(anyhow::Error),
}

#[derive(Debug)]
pub struct CompileError {
    /// A sentence that starts with the file's name.
    pub message: String,
    pub log: Vec<u8>,
}

/// What a compiler said about a source that it has just built.
pub struct Warnings {
    pub source: PathBuf,
    pub log: Vec<u8>,
}

impl From<anyhow::Error> for BuildError {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error)
    }
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.into())
    }
}

impl From<RunError> for BuildError {
    fn from(error: RunError) -> Self {
        Self::Failed(error.into_error())
    }
}
