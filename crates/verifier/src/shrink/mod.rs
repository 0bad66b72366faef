//! The one shrinker. It edits recorded choices and generates again, so every candidate is legal
//! and no problem needs shrinking code of its own.

mod deleting;
mod exploring;
mod lowering;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use crate::Format;
use crate::random::{Choices, Entry, Extent, Number, Plan};

/// Each round tries up to this many places for each size of edit. Coarse rounds come first,
/// because they make large inputs small in few runs.
const PLACES_BY_ROUND: [usize; 3] = [2, 12, 128];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// Deleting and lowering choices.
    Reducing,
    /// Nothing more can be deleted or lowered; looking for a smaller failure elsewhere.
    Exploring,
}

/// The failure to preserve.
pub trait Subject {
    /// Whether `input` fails in the same way. Every input offered is simpler than the last one
    /// that failed.
    fn fails(&mut self, input: &str, extent: Extent) -> bool;

    fn has_time(&self, phase: Phase) -> bool;
}

/// Shrinks the failing input that `plan` generates. The last input that `subject` fails is the best.
pub fn shrink(format: &dyn Format, plan: Plan, subject: &mut dyn Subject) {
    let Some(best) = Candidate::generate(format, Choices::recording(plan)) else { return };
    let mut shrinker =
        Shrinker { format, subject, best, passed: HashSet::new(), hasher: RandomState::new() };
    loop {
        for places in PLACES_BY_ROUND {
            while shrinker.delete(places) | shrinker.concentrate() | shrinker.lower(places) {}
        }
        if !shrinker.explore() {
            return;
        }
    }
}

struct Candidate {
    text: String,
    entries: Vec<Entry>,
    extent: Extent,
}

impl Candidate {
    fn generate(format: &dyn Format, mut choices: Choices) -> Option<Self> {
        let text = format.generate(&mut choices).ok()?;
        Some(Self { text, extent: choices.extent(), entries: choices.into_record() })
    }

    fn numbers(&self) -> impl Iterator<Item = (usize, Number)> {
        (0..self.entries.len()).filter_map(|index| Some((index, self.number(index)?)))
    }

    fn number(&self, index: usize) -> Option<Number> {
        match self.entries.get(index)? {
            Entry::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The places of the numbers that count lists, in order.
    fn counts(&self) -> Vec<usize> {
        let axes = self.entries.iter().filter_map(|entry| match entry {
            Entry::List { axes: [Some(axis), _], .. } => Some(*axis as usize),
            _ => None,
        });
        axes.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    /// The numbers that count no list.
    fn values(&self) -> Vec<(usize, Number)> {
        let counts = self.counts();
        self.numbers().filter(|(index, _)| counts.binary_search(index).is_err()).collect()
    }

    fn size(&self) -> (usize, usize) {
        (self.text.len(), self.entries.len())
    }

    /// Shorter first, then nearer to zero from left to right, then positive before negative.
    fn is_simpler_than(&self, other: &Self) -> bool {
        let rank = |(_, number): (usize, Number)| (number.distance(), number.value < 0);
        let by_value = || self.numbers().map(rank).cmp(other.numbers().map(rank));
        self.size().cmp(&other.size()).then_with(by_value).is_lt()
    }
}

struct Shrinker<'a> {
    format: &'a dyn Format,
    subject: &'a mut dyn Subject,
    best: Candidate,
    /// Hashes of the texts that did not fail: many edits lead to the same text.
    passed: HashSet<u64>,
    hasher: RandomState,
}

impl Shrinker<'_> {
    fn has_time(&self) -> bool {
        self.subject.has_time(Phase::Reducing)
    }

    fn replay(&self, entries: &[Entry]) -> Option<Candidate> {
        Candidate::generate(self.format, Choices::replaying(entries))
    }

    /// Keeps the edited record if it is simpler and still fails.
    fn attempt(&mut self, entries: &[Entry]) -> bool {
        self.has_time() && self.replay(entries).is_some_and(|candidate| self.offer(candidate))
    }

    fn offer(&mut self, candidate: Candidate) -> bool {
        let hash = self.hasher.hash_one(&candidate.text);
        if !candidate.is_simpler_than(&self.best) || self.passed.contains(&hash) {
            return false;
        }
        let fails = candidate.text == self.best.text
            || self.subject.fails(&candidate.text, candidate.extent);
        if fails {
            self.best = candidate;
        } else {
            self.passed.insert(hash);
        }
        fails
    }
}

fn set_value(entries: &mut [Entry], index: usize, value: i128) {
    if let Some(Entry::Number(number)) = entries.get_mut(index) {
        number.value = value;
    }
}
