//! What is right: legal inputs, right answers, and why an output is wrong.
//!
//! This crate starts no process, opens no file and depends on no solution, so an oracle cannot
//! share a solution's mistake.

pub mod compare;
pub mod diff;
mod framing;
mod mistake;
pub mod notation;
mod output;
pub mod picture;
mod problems;
pub mod random;
mod reader;
pub mod shard;
pub mod shrink;
pub mod text;

pub use mistake::{Mistake, MistakeKind};
pub use problems::{all, find};
pub use reader::Violation;

use picture::Picture;
use random::{Choices, Plan, Shape};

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

/// Everything that is known about a built-in problem.
pub trait Verifier: Format {
    fn name(&self) -> &'static str;

    /// Whether the judge compares bytes, so that a diff against [`Verifier::answer`] is useful.
    fn is_exact(&self) -> bool;

    /// A right output.
    fn answer(&self, input: &str) -> Result<String, Violation>;

    /// The first thing wrong with `output`, read as the problem's judge reads it.
    fn check(&self, input: &str, output: &[u8]) -> Result<Option<Mistake>, Violation>;

    /// The line of a legal input on which a case (counted from 1) starts.
    fn first_line(&self, input: &str, case: usize) -> Option<usize>;

    /// Draws what `output` does with a case (counted from 1), or with an earlier case that it
    /// gets wrong. There is no picture of a case that the input does not have.
    fn draw(&self, input: &str, output: &[u8], case: usize) -> Result<Option<Picture>, Violation>;
}
