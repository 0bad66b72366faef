//! Seeded generation, identical on every platform.
//!
//! A [`Plan`] says what kind of input is wanted. [`Dice`] propose values that suit it. A generator
//! takes each value through [`Choices`], which can record them and play back an edited record:
//! that is all the shrinker needs.

mod choices;
mod dice;
mod plan;
pub mod schedule;

pub(crate) use choices::{Axes, Entry, Number};
pub use choices::{Choices, Extent};
pub(crate) use dice::{Dice, Mood, simplest};
pub use plan::*;

use crate::{Format, Unsatisfiable};

/// Constraints that depend on each other can paint a generator into a corner; it then starts over.
const ATTEMPTS: u64 = 200;
/// It gives up sooner if the failed attempts have drawn this many numbers.
const MOST_WASTED: u64 = 10_000_000;

#[derive(Debug, Clone)]
pub struct Generated {
    pub text: String,
    pub extent: Extent,
    /// The plan that gave the text at its first attempt.
    pub plan: Plan,
}

pub fn generate(format: &dyn Format, wanted: Plan) -> Result<Generated, Unsatisfiable> {
    let (mut attempt, mut wasted) = (0, 0);
    loop {
        let plan = wanted.relaxed(attempt);
        let mut choices = Choices::fresh(plan);
        attempt += 1;
        match format.generate(&mut choices) {
            Ok(text) => return Ok(Generated { text, extent: choices.extent(), plan }),
            Err(error) if attempt == ATTEMPTS || wasted + choices.drawn > MOST_WASTED => {
                return Err(error);
            }
            Err(_) => wasted += choices.drawn,
        }
    }
}
