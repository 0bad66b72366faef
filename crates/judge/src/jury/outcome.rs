//! What became of a case, as data for every kind of report.

use std::fmt;

use verifier::{Mistake, MistakeKind};

use crate::process::{Ending, Usage};

/// In the order in which one verdict stands for many.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The program ran within its limits, or not at all, and nothing could check its answer.
    Unchecked,
    Accepted,
    Presentation,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    WrongAnswer,
    CompileError,
    /// The fault of a case or a helper, not of the solution.
    Fail,
}

impl Verdict {
    pub fn is_failure(self) -> bool {
        self > Self::Accepted
    }

    pub fn exit_status(self) -> u8 {
        if self == Self::Fail { 2 } else { self.is_failure().into() }
    }

    /// `None` for a run that ended well.
    pub fn of(ending: Ending) -> Option<Self> {
        match ending {
            Ending::Exited(0) => None,
            Ending::Exited(_) | Ending::Signalled(_) => Some(Self::RuntimeError),
            Ending::OutOfTime => Some(Self::TimeLimit),
            Ending::OutOfMemory => Some(Self::MemoryLimit),
            Ending::OutOfOutput { .. } => Some(Self::OutputLimit),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Unchecked => "UNCHECKED",
            Self::Accepted => "AC",
            Self::Presentation => "PE",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::WrongAnswer => "WA",
            Self::CompileError => "CE",
            Self::Fail => "FAIL",
        })
    }
}

#[derive(Debug, Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub message: String,
    /// Something about an accepted output that a stricter judge would mind.
    pub caution: Option<&'static str>,
    /// Where the solution ran.
    pub usage: Option<Usage>,
    /// How many cases the input packs.
    pub packed: usize,
    /// The start of an accepted output, by which a search tells kinds of answer apart.
    pub printed: Vec<u8>,
    /// Only of a failure, unless the problem keeps every output.
    pub evidence: Option<Box<Evidence>>,
}

#[derive(Debug, Clone, Default)]
pub struct Evidence {
    pub input: Option<String>,
    /// The line of an illegal input that breaks a constraint.
    pub input_line: Option<usize>,
    pub output: Option<Vec<u8>>,
    pub answer: Option<String>,
    /// The standard error of the program at fault.
    pub errors: Vec<u8>,
    pub mistake: Option<Mistake>,
}

impl Outcome {
    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            verdict,
            message: message.into(),
            caution: None,
            usage: None,
            packed: 1,
            printed: Vec::new(),
            evidence: None,
        }
    }

    pub fn accepted() -> Self {
        Self::new(Verdict::Accepted, "")
    }

    pub fn of_mistake(mistake: Mistake) -> Self {
        let verdict = match mistake.kind {
            MistakeKind::WrongAnswer => Verdict::WrongAnswer,
            MistakeKind::Presentation => Verdict::Presentation,
        };
        Self::new(verdict, mistake.to_string()).with(|evidence| evidence.mistake = Some(mistake))
    }

    /// Adds to the evidence, if this is a failure.
    pub fn with(mut self, add: impl FnOnce(&mut Evidence)) -> Self {
        if self.verdict.is_failure() {
            add(self.evidence.get_or_insert_default());
        }
        self
    }

    pub fn evidence_size(&self) -> usize {
        let Some(Evidence { output, answer, errors, .. }) = self.evidence.as_deref() else {
            return 0;
        };
        let answers = output.as_ref().map_or(0, Vec::len) + answer.as_ref().map_or(0, String::len);
        self.input_size() + answers + errors.len()
    }

    pub fn input_size(&self) -> usize {
        self.input().map_or(0, str::len)
    }

    pub fn input(&self) -> Option<&str> {
        self.evidence.as_ref()?.input.as_deref()
    }
}
