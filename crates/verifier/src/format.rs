//! The legal inputs of a problem.

use crate::random::{self, Choices, Plan, Shape};
use crate::reader::Violation;

/// The legal inputs of a problem: how to recognise one, and how to make one.
pub trait Format: Sync + Send {
    /// Checks every constraint, and returns the number of cases in the input.
    fn validate(&self, input: &str) -> Result<usize, Violation>;

    /// Every shape that [`Format::generate`] knows.
    fn shapes(&self) -> Vec<Shape>;

    /// The largest length that an input can have: no [`Plan::size`] above it changes anything.
    fn largest_size(&self) -> u64;

    /// Turns choices into a legal input.
    fn generate(&self, choices: &mut Choices) -> Result<String, Unsatisfiable>;

    /// The inputs worth timing.
    fn benchmarks(&self) -> Vec<Plan> {
        vec![Plan::new(random::MAXIMAL, 1)]
    }
}

/// No legal input follows from the choices made so far.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unsatisfiable(pub String);
