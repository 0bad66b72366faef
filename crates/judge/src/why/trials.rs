//! Tries an edited program on the inputs of a survey.

use std::time::Duration;

use itertools::Itertools;
use rewrite::{Board, Edit};
use runner::Runner;

use super::inquiry::Inquiry;
use super::survey::{Sample, Survey};
use crate::jury::Need;
use crate::outcome::Verdict;
use crate::program::Executable;

/// An edited program gets this many times the steps and the time of the original, and a margin.
/// Many never end, and the steps stop those long before the time would.
const SLOWER_FACTOR: u32 = 8;
const STEP_MARGIN: u64 = 3000;
const TIME_MARGIN: Duration = Duration::from_millis(100);
/// A JVM may have to start, and to load a large class.
const JVM_TIME_MARGIN: Duration = Duration::from_secs(1);
/// An edit that has gone wrong somewhere is tried on this many inputs of each kind at most.
const FLAWED_TRIES: usize = 16;
/// It is given up once it has broken this many passing inputs, if those are over a third.
const HOPELESS_BREAKS: usize = 3;
/// One that has gone wrong nowhere is tried on this many of each kind. A search then takes over.
const MOST_TRIES: usize = 80;
/// Before a costly failure, an edit must pass this many quick inputs. Few do.
const SCREENS: usize = 12;

/// An edit, with a program that makes it.
#[derive(Clone)]
pub struct Candidate {
    pub edit: Edit,
    pub build: Executable,
    /// The edit's number, if the build holds several.
    pub number: Option<usize>,
    /// The statement that it is in, if any. An input that does not run that is not tried.
    pub statement: Option<usize>,
}

/// Out of the inputs that were tried.
#[derive(Clone, Copy, Default)]
pub struct Count {
    pub passed: usize,
    pub tried: usize,
}

pub struct Trial {
    pub candidate: Candidate,
    /// Of the inputs that the solution fails, and of those that it passes.
    pub failing: Count,
    pub passing: Count,
    pub search: NewSearch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NewSearch {
    NotMade,
    Failed,
    /// The edit was tried together with others, and is of no use alone.
    NeedsOthers,
    /// With its number of runs.
    Survived(u64),
}

impl Candidate {
    /// `None` if the time is up, or after Ctrl-C.
    pub fn passes(&self, inquiry: &Inquiry, runner: &mut Runner, sample: &Sample) -> Option<bool> {
        let most_steps =
            sample.trace.steps().saturating_mul(SLOWER_FACTOR.into()).saturating_add(STEP_MARGIN);
        let mut build = self.build.with_board(Board { edit: self.number, most_steps });
        let margin = if build.is_jvm() { JVM_TIME_MARGIN } else { TIME_MARGIN };
        let time = (sample.time * SLOWER_FACTOR).min(inquiry.time_left()) + margin;
        build.launch.limits.time = build.launch.limits.time.min(time);
        let outcome =
            inquiry.jury.try_case(runner, &build, sample.case.clone(), Need::Hastily).ok()?;
        let has_passed = outcome.verdict == Verdict::Accepted;
        (has_passed || !inquiry.time_left().is_zero()).then_some(has_passed)
    }

    pub fn touches(&self, sample: &Sample) -> bool {
        self.statement.is_none_or(|statement| sample.trace.ran(statement))
    }

    /// `None` unless it mends the failing input at `gate`. That one run is all that most edits get.
    pub fn trial(
        &self,
        inquiry: &Inquiry,
        runner: &mut Runner,
        survey: &Survey,
        gate: usize,
    ) -> Option<Trial> {
        let first = survey.failing.get(gate).filter(|sample| self.touches(sample))?;
        let passing = survey.passing.iter().filter(|sample| self.touches(sample));
        let screens = passing.clone().take(if survey.is_costly { SCREENS } else { 0 });
        for sample in screens.chain([first]) {
            self.passes(inquiry, runner, sample)?.then_some(())?;
        }
        let mut trial = Trial {
            candidate: self.clone(),
            failing: Count { passed: 1, tried: 1 },
            passing: Count::default(),
            search: NewSearch::NotMade,
        };
        let failing = survey.failing.iter().enumerate().filter(|&(index, _)| index != gate);
        let failing = failing.map(|(_, sample)| (sample, true)).take(MOST_TRIES);
        for (sample, was_failing) in
            passing.map(|sample| (sample, false)).take(MOST_TRIES).interleave(failing)
        {
            let is_flawed = !trial.is_flawless();
            let count = if was_failing { &mut trial.failing } else { &mut trial.passing };
            if !is_flawed || count.tried < FLAWED_TRIES {
                count.add(self.touches(sample) && self.passes(inquiry, runner, sample)?);
            }
            let broken = trial.passing.tried - trial.passing.passed;
            if broken >= HOPELESS_BREAKS && 3 * broken > trial.passing.tried {
                break;
            }
        }
        Some(trial)
    }
}

impl Count {
    pub fn add(&mut self, has_passed: bool) {
        self.passed += usize::from(has_passed);
        self.tried += 1;
    }

    /// It is 1 if none was tried.
    pub fn share(self) -> f64 {
        if self.tried == 0 { 1.0 } else { self.passed as f64 / self.tried as f64 }
    }
}

impl Trial {
    pub fn is_flawless(&self) -> bool {
        [self.failing, self.passing].iter().all(|count| count.passed == count.tried)
    }
}
