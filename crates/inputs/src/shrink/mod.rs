//! Makes a failing input small enough to debug by hand.
//!
//! The shrinker retraces the input to its choices, edits those and generates again. So every
//! candidate is legal, and no problem needs shrinking code of its own.
//!
//! | Pass | What it tries |
//! |---|---|
//! | `try_pieces` | A few items of each list, before anything large is run |
//! | `delete_chunks` | A long list without a half, a quarter, … of it |
//! | `delete_runs` | A list without some neighbouring items, down to one |
//! | `concentrate` | Fewer items with larger values |
//! | `lower_values` | Numbers nearer to zero |
//! | `retrace` | The same input from another record, for the passes above to work on |
//! | `explore` | Other small inputs, at random |

mod candidate;
mod cutting;
mod deleting;
mod exploring;
mod halving;
mod lowering;
mod pieces;
mod splitting;

pub use self::halving::{Scaled, halves};
pub use self::splitting::cases_alone;
use std::collections::HashSet;
use std::hash::BuildHasher;

pub(crate) use self::cutting::without;
use crate::format::Format;
use crate::generation::{Choices, Extent, Mark, Supply};
use crate::reader::Violation;
use crate::recording::Recording;

/// Each round tries up to this many places for each size of edit. Coarse rounds come first,
/// because they make large inputs small in few runs.
const TRIES_BY_ROUND: [usize; 3] = [2, 12, 128];
/// A round can simplify the record and leave the text as it is. That may clear the way for the next
/// round, but it can also go on almost for ever.
const MOST_UNSEEN_ROUNDS: usize = 3;
/// Retracing is the one step that can make a record less simple. So it could lead from one text to
/// another as long, and back, for ever. It is done for this many texts of each length.
const MOST_RETRACES: usize = 4;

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

/// Shrinks any legal input. The last input that `subject` fails is the best, or else `input` is.
///
/// `input` itself is never offered, and small pieces of it come first. So this works even if the
/// subject cannot tell whether a large input fails.
pub fn shrink_input(
    format: &dyn Format,
    input: &str,
    subject: &mut dyn Subject,
) -> Result<(), Violation> {
    let Some(best) = Recording::of_input(format, input)? else { return Ok(()) };
    let is_verbatim = best.is_verbatim;
    let mut shrinker = Shrinker { format, subject, best, is_verbatim, passed: HashSet::new() };
    shrinker.try_pieces();
    shrinker.run();
    Ok(())
}

struct Shrinker<'a> {
    format: &'a dyn Format,
    subject: &'a mut dyn Subject,
    best: Recording,
    is_verbatim: bool,
    /// Hashes of the texts that did not fail: many edits lead to the same text.
    passed: HashSet<u64>,
}

impl Shrinker<'_> {
    fn run(&mut self) {
        self.delete_chunks();
        let mut retraced = Vec::new();
        loop {
            for tries in TRIES_BY_ROUND {
                self.repeat_passes(tries);
            }
            if !self.retrace(&mut retraced) && !self.explore() {
                return;
            }
        }
    }

    fn repeat_passes(&mut self, tries: usize) {
        let mut unseen_rounds = 0;
        while self.has_time() && unseen_rounds < MOST_UNSEEN_ROUNDS {
            let before = self.best.text.clone();
            if !(self.delete_runs(tries) | self.concentrate() | self.lower_values(tries)) {
                return;
            }
            unseen_rounds = if self.best.text == before { unseen_rounds + 1 } else { 0 };
        }
    }

    /// Several records can give one text: any spanning tree of a graph can be the one that holds it
    /// together. So at a dead end, this takes the record that the text itself leads to. `retraced`
    /// holds the texts of the current length for which it has done so.
    fn retrace(&mut self, retraced: &mut Vec<String>) -> bool {
        let text = &self.best.text;
        retraced.retain(|earlier| earlier.len() == text.len());
        if retraced.contains(text) || retraced.len() == MOST_RETRACES || !self.has_time() {
            return false;
        }
        retraced.push(text.clone());
        match Recording::of_input(self.format, text) {
            Ok(Some(again)) if again.text == *text => {
                self.best.marks = again.marks;
                self.is_verbatim = again.is_verbatim;
                true
            }
            _ => false,
        }
    }

    fn has_time(&self) -> bool {
        self.subject.has_time(Phase::Reducing)
    }

    fn replay(&self, marks: &[Mark]) -> Option<Recording> {
        let replay = |is_verbatim| {
            let choices = Choices::replaying(Supply::Record(marks), is_verbatim);
            Recording::generate(self.format, choices.recorded())
        };
        // If an edit is illegal as it stands, the generator may still mend it into a legal input.
        replay(self.is_verbatim).or_else(|| self.is_verbatim.then(|| replay(false))?)
    }

    /// Keeps the edited record if it is simpler and still fails.
    fn attempt(&mut self, marks: &[Mark]) -> bool {
        self.has_time() && self.replay(marks).is_some_and(|candidate| self.offer(candidate))
    }

    fn offer(&mut self, candidate: Recording) -> bool {
        let hash = self.passed.hasher().hash_one(&candidate.text);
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
