//! What kind of input to generate.

use super::Dice;

/// The name of a kind of input. Problems add their own edge shapes to the ones here.
pub type Shape = &'static str;

/// Every length is at most 4.
pub const TINY: Shape = "tiny";
pub const RANDOM: Shape = "random";
/// Every length is at its minimum.
pub const MINIMAL: Shape = "minimal";
/// Every length is at its maximum.
pub const MAXIMAL: Shape = "maximal";
/// Each length is at its minimum or its maximum.
pub const EXTREMES: Shape = "extremes";
/// As many cases as are allowed, all small.
pub const MANY_CASES: Shape = "many-cases";

pub(crate) const COMMON_SHAPES: [Shape; 5] = [TINY, RANDOM, MINIMAL, MAXIMAL, EXTREMES];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Plan {
    pub seed: u64,
    pub shape: Shape,
    /// No length goes above this, unless its own minimum does.
    pub size: u64,
    /// Whether lengths are as large as `size` allows, or vary below it.
    pub full: bool,
    /// How many cases, where an input holds several.
    pub cases: Option<u64>,
}

impl Plan {
    pub fn new(shape: Shape, seed: u64) -> Self {
        let size = if matches!(shape, TINY | MANY_CASES) { 4 } else { u64::MAX };
        let full = !matches!(shape, TINY | RANDOM | MINIMAL | EXTREMES | MANY_CASES);
        Self { seed, shape, size, full, cases: None }
    }

    /// The same shape, with lengths that vary up to `size`.
    pub fn up_to(self, size: u64) -> Self {
        Self { size, full: false, ..self }
    }

    /// The plan for a later attempt: first other seeds, then freer and larger inputs.
    pub(super) fn relaxed(self, attempt: u64) -> Self {
        let seed = Dice::stream(self.seed, attempt).seed();
        match attempt {
            0 => self,
            1..8 => Self { seed, ..self },
            _ => Self::new(RANDOM, seed).up_to(self.size.saturating_mul(1 << (attempt / 8 - 1))),
        }
    }
}
