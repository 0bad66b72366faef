//! The one stream by which work tells of itself. Work never prints: the terminal, JSON and JUnit
//! are all sinks of this stream, and so could an editor be.

use anyhow::Result;

use crate::outcome::{Diagnosis, Finding, Judged, SearchResult, Summary};
use crate::problem::Problem;
use crate::problem::scoring::Grade;
use crate::program::BuildLog;

pub enum Event<'a> {
    /// What is being done now. It holds until the next event.
    Progress(&'a str),
    /// Something was left out, or worked out, that changes no verdict.
    Note(&'a str),
    /// A verdict is known, but the work on it goes on.
    Interim(&'a str),
    /// A program has been built, or has failed to be.
    Built(&'a BuildLog),
    /// A case has its verdict. The last case of a problem with scores brings the grades along.
    Judged(&'a Judged, &'a [Grade]),
    /// All the cases of a problem have their verdicts.
    Tested(&'a Summary),
    Searched(&'a SearchResult),
    /// The same, and the lines have been looked for that the failure comes from.
    Diagnosed(&'a SearchResult, &'a Diagnosis),
    /// Each of a problem's submissions has been held against what it declares.
    Verified(&'a [Finding]),
}

pub trait Sink: Sync {
    /// An error, such as a full disk under the output, ends the work.
    fn emit(&self, problem: &Problem, event: &Event) -> Result<()>;
}

impl<F: Fn(&Problem, &Event) -> Result<()> + Sync> Sink for F {
    fn emit(&self, problem: &Problem, event: &Event) -> Result<()> {
        self(problem, event)
    }
}
