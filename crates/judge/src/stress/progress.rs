//! What the workers of a search share: whose turn it is, and what has been learned.
//!
//! Results count in the order of their turns, and a mutation may use only inputs from well before
//! its own turn. A repeatable search therefore comes to the same on any number of jobs. Any other
//! waits only briefly for a slow turn, and counts it when it ends.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use inputs::search::{Feature, Lane, Parents};

use super::budget::Budget;
use super::climbing::Climb;
use super::turns::{Turn, Turns};
use crate::outcome::{Found, Outcome, Tally};

/// A turn sees what was learned up to this many turns before it, so that many can run at once.
const LAG: u64 = 48;
/// How long a search that need not be repeatable waits for a turn before it goes on without it.
const PATIENCE: Duration = Duration::from_millis(100);
/// A filter gets this many inputs before it is blamed for dropping nearly all of them.
const FEWEST_DROPPED_TO_STOP: u64 = 500;

pub enum TurnResult {
    Judged(Box<Found>),
    Dropped,
    Cancelled,
}

pub enum Next {
    /// With the input to mutate, in the lanes that do so.
    Turn(Turn, Option<Arc<str>>),
    /// Ask again when another turn has ended.
    Wait,
    Stop,
}

pub struct Progress {
    pub tally: Tally,
    /// The first failure. The tally stops there.
    pub failure: Option<Found>,
    pub turns: Turns,
    pub parents: Parents,
    pub climb: Climb,
    budget: Budget,
    started: Instant,
    seed: u64,
    /// The first turn that has been neither counted nor given up on.
    awaited: u64,
    waiting: BTreeMap<u64, TurnResult>,
    /// The first turn that failed, though it may not have been counted yet.
    first_failure: Option<u64>,
}

impl TurnResult {
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Judged(found) if found.outcome.verdict.is_failure())
    }
}

impl Progress {
    pub fn new(
        turns: Turns,
        parents: Parents,
        budget: Budget,
        started: Instant,
        seed: u64,
    ) -> Self {
        Self {
            tally: Tally::default(),
            failure: None,
            turns,
            parents,
            climb: Climb::new(budget.is_repeatable()),
            budget,
            started,
            seed,
            awaited: 0,
            waiting: BTreeMap::new(),
            first_failure: None,
        }
    }

    pub fn next(&mut self) -> Next {
        self.count_results();
        if self.is_over() || self.is_past(self.budget.most_time()) {
            return Next::Stop;
        }
        let is_extended = self.is_past(self.budget.time());
        if is_extended && self.turns.bounds_left() == 0 {
            return Next::Stop;
        }
        let is_ahead = self.turns.taken() >= self.awaited + LAG;
        let pending = self.turns.taken() - self.awaited;
        let has_enough = self.budget.runs().is_some_and(|runs| self.tally.runs + pending >= runs);
        if self.first_failure.is_some() || has_enough || is_ahead && self.budget.is_repeatable() {
            return Next::Wait;
        }
        let may_be_large = self.turns.bounds_left() == 0;
        self.turns.can_climb = self.climb.parent(0, may_be_large).is_some();
        let turn = if is_extended { self.turns.start(Lane::Bounds) } else { self.turns.next() };
        let known = (turn.number + 1).saturating_sub(LAG);
        let seed = self.seed.wrapping_mul(1 << 32).wrapping_add(turn.index);
        let parent = match turn.lane {
            Lane::Mutated => self.parents.pick(seed, known).map(Arc::from),
            Lane::Slowest => self.climb.parent(turn.index, may_be_large),
            _ => None,
        };
        Next::Turn(turn, parent)
    }

    pub fn finish(&mut self, turn: Turn, result: TurnResult) {
        self.turns.finish(turn);
        if result.is_failure() {
            self.first_failure =
                Some(self.first_failure.map_or(turn.number, |it| it.min(turn.number)));
        }
        match turn.number < self.awaited {
            true => self.count(turn.number, result),
            false => drop(self.waiting.insert(turn.number, result)),
        }
        self.count_results();
    }

    /// Whether a running turn can no longer matter.
    pub fn is_unwanted(&self, turn: u64) -> bool {
        self.is_over() || self.first_failure.is_some_and(|first| first < turn)
    }

    fn is_over(&self) -> bool {
        self.failure.is_some()
            || self.budget.runs().is_some_and(|runs| self.tally.runs >= runs)
            || self.tally.dropped >= FEWEST_DROPPED_TO_STOP && self.tally.drops_nearly_all()
    }

    fn is_past(&self, time: Option<Duration>) -> bool {
        time.is_some_and(|time| self.started.elapsed() >= time)
    }

    fn count_results(&mut self) {
        loop {
            if let Some(result) = self.waiting.remove(&self.awaited) {
                self.count(self.awaited, result);
            } else if !self.may_skip_awaited() {
                return;
            }
            self.awaited += 1;
        }
    }

    fn may_skip_awaited(&self) -> bool {
        let is_slow =
            |turn: &Turn| turn.number == self.awaited && turn.started.elapsed() > PATIENCE;
        !self.budget.is_repeatable() && self.turns.running().iter().any(is_slow)
    }

    fn count(&mut self, turn: u64, result: TurnResult) {
        match result {
            _ if self.is_over() => {}
            TurnResult::Judged(found) => {
                let outcome = &found.outcome;
                self.tally.add(outcome);
                if let Some(input) = outcome.input().filter(|input| !input.is_empty()) {
                    self.parents.offer(turn, input, outcome.start_of_output());
                    self.parents.offer_features(turn, input, features_of(outcome));
                }
                self.failure = outcome.verdict.is_failure().then_some(*found);
            }
            TurnResult::Dropped => self.tally.dropped += 1,
            TurnResult::Cancelled => {}
        }
    }
}

/// What the solution and the brute did in their traced runs.
fn features_of(outcome: &Outcome) -> impl Iterator<Item = Feature> {
    let traces =
        [outcome.evidence.trace.as_ref(), outcome.answer().and_then(|it| it.trace.as_deref())];
    traces.into_iter().enumerate().flat_map(|(program, trace)| {
        let features = trace.into_iter().flat_map(|trace| trace.features());
        features.map(move |(statement, count)| (program, statement, count))
    })
}
