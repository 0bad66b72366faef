//! What is known about a crash.

use std::path::PathBuf;

use inputs::text::escape;
use serde::{Deserialize, Serialize};

use crate::files::{self, shown};

#[derive(Debug, Clone)]
pub struct Crash {
    pub kind: CrashKind,
    /// The runtime's name for it, such as `IndexError`. It may be empty.
    pub error: String,
    /// What went wrong, in plain words.
    pub cause: String,
    /// The innermost comes first.
    pub frames: Vec<Frame>,
    /// Whether another build than the judged one has found it.
    pub is_from_inspection: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CrashKind {
    /// The system, or the runtime, refused an allocation.
    OutOfMemory,
    StackOverflow,
    /// An assertion of the program's own has failed.
    Assertion,
    /// Arithmetic has wrapped, which some programs mean to happen.
    Overflow,
    OutOfBounds,
    Uninitialised,
    /// Any other undefined behaviour.
    Undefined,
    /// The program's text is wrong whatever its input, as with an unknown name.
    Slip,
    #[default]
    Other,
}

#[derive(Debug, Clone)]
pub struct Frame {
    pub file: PathBuf,
    pub line: usize,
    pub function: Option<String>,
    /// Whether the file is the user's, and not one of the language's library.
    pub is_own: bool,
}

impl CrashKind {
    /// Whether a program that does this is wrong, even if its output happens to be right.
    pub fn is_undefined(self) -> bool {
        matches!(self, Self::OutOfBounds | Self::Uninitialised | Self::Undefined)
    }
}

impl Frame {
    /// The text of its line, if the file can still be read.
    pub fn text(&self) -> Option<String> {
        files::line_of(&self.file, self.line)
    }
}

impl Crash {
    /// The innermost line of the user's own.
    pub fn place(&self) -> Option<&Frame> {
        self.frames.iter().find(|frame| frame.is_own)
    }

    /// Such as " at main.py:3: division by zero", to follow a verb.
    pub fn place_and_cause(&self) -> String {
        let place = self.place().map(|frame| format!(" at {}:{}", shown(&frame.file), frame.line));
        format!("{}: {}", place.unwrap_or_default(), escape(self.cause.as_bytes()))
    }

    /// Whether both come from one mistake, as far as can be told. Memory and stack run out at
    /// whatever line happens to need them next.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_anywhere = matches!(self.kind, CrashKind::OutOfMemory | CrashKind::StackOverflow);
        let place = |crash: &Self| crash.place().map(|frame| (frame.file.clone(), frame.line));
        self.kind == other.kind
            && (is_anywhere || self.error == other.error && place(self) == place(other))
    }
}
