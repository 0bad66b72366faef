//! What is wrong with an output, as data for every kind of report.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MistakeKind {
    WrongAnswer,
    /// Only whitespace differs, and the judge cares.
    Presentation,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mistake {
    pub kind: MistakeKind,
    /// One sentence, in the problem's own terms.
    pub reason: String,
    /// The line of the output, from 1.
    pub line: usize,
    /// The matching line of the expected text.
    pub expected_line: usize,
    /// The case, from 1, where an input holds several.
    pub case: Option<usize>,
}

impl Mistake {
    pub(crate) fn wrong(line: usize, reason: String) -> Self {
        Self { kind: MistakeKind::WrongAnswer, reason, line, expected_line: line, case: None }
    }

    pub(crate) fn presentation(line: usize, reason: String) -> Self {
        Self { kind: MistakeKind::Presentation, ..Self::wrong(line, reason) }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(case) = self.case {
            write!(formatter, "case {case}: ")?;
        }
        write!(formatter, "{} (output line {})", self.reason, self.line)
    }
}
