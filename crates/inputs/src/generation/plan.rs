//! What kind of input to generate.

use super::extent::Extent;

/// The name of a kind of input. Problems add their own edge shapes to the ones here.
pub type Shape = &'static str;

/// Every length is at most 4: room for a first, a last and two in between.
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

/// Every length is at its maximum, and so is every value.
pub(crate) const HIGH_VALUES: Shape = "high-values";
/// Every length is at its maximum, and every value at its minimum.
pub(crate) const LOW_VALUES: Shape = "low-values";
/// Every length is at its maximum, and a few values repeat in a short pattern.
pub(crate) const PERIODIC: Shape = "periodic";
/// Keys that collide in a hash table. Only someone who has seen the program would submit them.
pub(crate) const COLLIDING_SHAPES: [Shape; 2] = ["anti-unordered-map", "anti-dict"];
/// Large inputs whose answer tends to be near zero. They matter only where there is a tolerance.
pub(crate) const NEAR_ZERO_SHAPES: [Shape; 4] =
    ["nearly-zero", "nearly-equal", "cancelling", "lopsided"];

const TINY_SIZE: u64 = 4;

pub const COMMON_SHAPES: [Shape; 5] = [TINY, RANDOM, MINIMAL, MAXIMAL, EXTREMES];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Plan {
    pub seed: u64,
    pub shape: Shape,
    /// No length goes above this, unless its own minimum does.
    pub size: u64,
    /// Whether lengths are as large as `size` allows, or vary below it.
    pub full: bool,
    /// No value is further than this from the legal one nearest to zero.
    pub values: u64,
    /// How many cases, where an input holds several.
    pub cases: Option<u64>,
}

impl Plan {
    pub fn new(shape: Shape, seed: u64) -> Self {
        let size = if matches!(shape, TINY | MANY_CASES) { TINY_SIZE } else { u64::MAX };
        let full = !matches!(shape, TINY | RANDOM | MINIMAL | EXTREMES | MANY_CASES);
        Self { seed, shape, size, full, values: u64::MAX, cases: None }
    }

    /// The same shape, with lengths that vary up to `size`.
    pub fn up_to(self, size: u64) -> Self {
        Self { size, full: false, ..self }
    }

    /// The nearest plan whose input stays within `caps`.
    pub fn within(self, caps: Extent) -> Self {
        let cases = (caps.cases < u64::MAX).then(|| 1 + self.seed % caps.cases.max(1));
        Self {
            size: self.size.min(caps.length),
            values: self.values.min(caps.value),
            cases,
            ..self
        }
    }
}
