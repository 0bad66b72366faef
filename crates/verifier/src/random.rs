//! Seeded generation of inputs, identical on every platform.

pub use crate::attempts::{Generated, generate, generate_until};
#[doc(hidden)]
pub use crate::compat::schedule;
pub use crate::generation::{
    Choices, EXTREMES, Extent, MANY_CASES, MAXIMAL, MINIMAL, Plan, RANDOM, Shape, TINY,
};
pub use crate::retracing::extent_of;
