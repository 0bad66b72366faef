//! Keeps the inputs on which the solution has been slowest. Edits of those climb towards a time-out
//! that no shape reaches by itself, such as that of a search which prunes well on random inputs.

use std::sync::Arc;
use std::time::Duration;

use crate::outcome::Outcome;

/// An input is slow if it takes this much longer than the quickest. Less could be noise.
const SLOW: Duration = Duration::from_millis(20);
/// A repeatable search should depend on the clock only where a program really is slow.
const REPEATABLY_SLOW: Duration = Duration::from_millis(100);
/// A small input that is slow is a better sign than a large one, so the slowest of each is kept.
const SMALL_INPUT_BYTES: usize = 5000;
/// Editing a longer input takes longer than a time limit.
const LONGEST_INPUT_BYTES: usize = 4 << 20;

pub struct Climb {
    slow: Duration,
    /// The quickest fresh run and the quickest warm one, which are taken for the fixed costs.
    quickest: [Duration; 2],
    /// Among the small inputs and among the large ones, each with its time beyond the fixed cost.
    slowest: [Option<(Duration, Arc<str>)>; 2],
}

impl Climb {
    pub fn new(is_repeatable: bool) -> Self {
        let slow = if is_repeatable { REPEATABLY_SLOW } else { SLOW };
        Self { slow, quickest: [Duration::MAX; 2], slowest: [None, None] }
    }

    pub fn offer(&mut self, outcome: &Outcome, is_warm: bool) {
        let Some((usage, input)) = outcome.usage.zip(outcome.input()) else { return };
        let quickest = &mut self.quickest[usize::from(is_warm)];
        *quickest = usage.cpu.min(*quickest);
        let time = usage.cpu - *quickest;
        let slowest = &mut self.slowest[usize::from(input.len() > SMALL_INPUT_BYTES)];
        // A fixed cost that is large varies by much, too.
        let is_slow = time > self.slow.max(*quickest / 2) && input.len() <= LONGEST_INPUT_BYTES;
        if is_slow && slowest.as_ref().is_none_or(|(known, _)| time > *known) {
            *slowest = Some((time, input.into()));
        }
    }

    /// The input to edit in a turn. Large ones wait until every shape has been tried at the bounds.
    pub fn parent(&self, index: u64, may_be_large: bool) -> Option<Arc<str>> {
        let [small, large] = self.slowest.each_ref().map(|it| it.as_ref().map(|(_, input)| input));
        let large = large.filter(|_| may_be_large);
        if index.is_multiple_of(2) { small.or(large) } else { large.or(small) }.cloned()
    }
}
