//! What is right: legal inputs, right answers, and why an output is wrong.
//!
//! This crate starts no process, opens no file and depends on no solution, so an oracle cannot
//! share a solution's mistake.

mod attempts;
mod built_in;
pub mod comparison;
mod compat;
pub mod diff;
pub mod draft;
mod format;
mod framing;
mod generation;
pub mod illustrate;
mod mistake;
pub mod notation;
mod oracle;
mod output;
pub mod picture;
mod problems;
pub mod random;
mod reader;
mod retracing;
pub mod search;
pub mod shrink;
pub mod text;

#[doc(hidden)]
pub use compat::{compare, shard};
pub use format::{Format, Unsatisfiable};
pub use mistake::{Mistake, MistakeKind};
pub use oracle::Verifier;
pub use problems::{all, find};
pub use reader::Violation;
