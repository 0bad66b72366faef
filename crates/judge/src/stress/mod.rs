//! Searches generated inputs for a failure, and makes it small.

mod shrinking;
pub mod stored;

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anyhow::Result;
use verifier::random::schedule::Schedule;
use verifier::random::{Extent, Plan};

pub use self::shrinking::{Shrunk, shrink};
use crate::jury::{Halt, Jury, Origin, Outcome, Verdict};
use crate::parallel::{self, Step};
use crate::problem::case::Case;
use crate::process::{Launch, Runner};

/// Once the brute force is outrun, one run in this many still goes beyond it, to look for crashes.
const UNCHECKED_SHARE: u64 = 8;

#[derive(Debug, Clone, Copy)]
pub enum Budget {
    /// Whichever comes first.
    Given { runs: Option<u64>, time: Option<Duration> },
    /// This long, but at least half as long again after every bound has been reached.
    About(Duration),
}

impl Budget {
    pub fn time_given(self) -> Option<Duration> {
        match self {
            Self::Given { time, .. } => time,
            Self::About(_) => None,
        }
    }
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
        self.cases += trial.outcome.packed as u64;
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
    solution: &Launch,
    schedule: &Schedule,
    budget: Budget,
    started: Instant,
    tally: &mut Tally,
    observe: impl Fn(&Tally) + Sync,
) -> Result<()> {
    let opened = OnceLock::new();
    let is_spent = |index: u64| match budget {
        Budget::Given { runs, time } => {
            runs.is_some_and(|runs| index >= runs)
                || time.is_some_and(|time| started.elapsed() >= time)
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
        runner.set_deadline(budget.time_given().map(|time| started + time));
        Ok(match try_plan(jury, runner, solution, plan) {
            Some(trial) if trial.outcome.verdict.is_failure() => Step::Last(Some(trial)),
            trial => Step::Next(trial),
        })
    };
    let bytes_of =
        |trial: &Option<Trial>| trial.as_ref().map_or(0, |it| it.outcome.evidence_size());
    let searched = parallel::in_order(job, bytes_of, |trial| {
        trial.into_iter().for_each(|trial| tally.add(trial));
        observe(tally);
        Ok(())
    });
    tally.time = started.elapsed();
    searched
}

/// `None` if the input was dropped, or its run cancelled.
fn try_plan(jury: &Jury, runner: &mut Runner, solution: &Launch, plan: Plan) -> Option<Trial> {
    match jury.generate(runner, plan) {
        Ok(made) => {
            let made = made?;
            let origin = Origin::Generated(made.extent);
            let outcome =
                jury.try_case(runner, solution, Case::unanswered(made.text), origin).ok()?;
            Some(Trial { outcome, plan: made.plan, extent: made.extent })
        }
        Err(Halt::Fault(fault)) => {
            Some(Trial { outcome: fault.into_outcome(), plan, extent: Extent::default() })
        }
        Err(Halt::Cancelled) => None,
    }
}
