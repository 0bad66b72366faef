//! Searches generated inputs for a failure, and makes it small.

mod shrinking;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use verifier::random::schedule::Schedule;
use verifier::random::{Extent, Plan};

pub use self::shrinking::{Shrunk, shrink};
use crate::jury::{Entry, Jury, Outcome, Verdict};
use crate::parallel::{self, Step};
use crate::problem::cases::Case;
use crate::process::Runner;

/// Once the brute force is outrun, one run in this many still goes beyond it, to look for crashes.
const UNCHECKED_SHARE: u64 = 8;

#[derive(Debug, Clone, Copy)]
pub enum Budget {
    /// Whichever comes first.
    Given { runs: Option<u64>, time: Option<Duration> },
    /// This long, but at least half as long again after every bound has been reached.
    About(Duration),
}

/// One run, and the plan of its input.
#[derive(Clone)]
pub struct Trial {
    pub outcome: Outcome,
    pub plan: Plan,
    pub extent: Extent,
}

#[derive(Default)]
pub struct Tally {
    pub runs: u64,
    pub cases: u64,
    pub unchecked_runs: u64,
    /// The largest inputs whose answers were checked.
    pub checked: Extent,
    pub time: Duration,
    /// The failure with the lowest run number. The counts stop there.
    pub failure: Option<Trial>,
}

impl Tally {
    pub fn verdict(&self) -> Verdict {
        let clean =
            if self.unchecked_runs == self.runs { Verdict::Unchecked } else { Verdict::Accepted };
        self.failure.as_ref().map_or(clean, |failure| failure.outcome.verdict)
    }

    fn add(&mut self, trial: Trial) {
        self.runs += 1;
        self.cases += trial.outcome.cases as u64;
        match trial.outcome.verdict {
            Verdict::Accepted => self.checked = self.checked.max(trial.extent),
            Verdict::Unchecked => self.unchecked_runs += 1,
            _ => self.failure = Some(trial),
        }
    }
}

/// Adds to `tally` as it goes, so that an interrupted search still tells how far it got.
pub fn search(
    jury: &Jury,
    entry: &Entry,
    schedule: &Schedule,
    budget: Budget,
    tally: &mut Tally,
    observe: impl Fn(&Tally) + Sync,
) -> Result<()> {
    let (started, opened) = (Instant::now(), OnceLock::new());
    let is_spent = |index: u64| match budget {
        Budget::Given { runs, time } => {
            runs.is_some_and(|runs| index >= runs)
                || index > 0 && time.is_some_and(|time| started.elapsed() >= time)
        }
        Budget::About(_) if schedule.is_opening(index) => false,
        Budget::About(time) => {
            opened.get_or_init(Instant::now).elapsed() >= time / 2 && started.elapsed() >= time
        }
    };
    let job = |runner: &mut Runner, index: u64| {
        if is_spent(index) {
            return Ok(Step::End);
        }
        let is_free = schedule.is_opening(index) || index.is_multiple_of(UNCHECKED_SHARE);
        let plan =
            if is_free { schedule.plan(index) } else { jury.reach().fit(schedule.plan(index)) };
        let (outcome, plan, extent) = jury.try_plan(runner, entry, plan)?;
        let step = if outcome.verdict.is_failure() { Step::Last } else { Step::Next };
        Ok(step(Trial { outcome, plan, extent }))
    };
    let bytes_of = |trial: &Trial| trial.outcome.evidence_size();
    let searched = parallel::in_order(job, bytes_of, |trial| {
        tally.add(trial);
        observe(tally);
    });
    tally.time = started.elapsed();
    searched
}

/// A description that rejects the problem's own cases would search the wrong inputs.
pub fn first_unsound_case(jury: &Jury) -> Result<Option<(String, Outcome)>> {
    if jury.problem.config.description.is_none() {
        return Ok(None);
    }
    let (cases, runner) = (jury.problem.cases()?, &mut Runner::alone());
    for index in 0..cases.count() {
        let case = Case { expected: None, ..cases.load(index)? };
        let outcome = jury.admit(runner, case, |_, _| Ok(Outcome::new(Verdict::Unchecked, "")))?;
        if outcome.verdict.is_failure() {
            return Ok(Some((cases.name(index), outcome)));
        }
    }
    Ok(None)
}
