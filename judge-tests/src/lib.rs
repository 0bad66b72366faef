//! The only place that links solutions: it runs the submitted code in process, against the verifier.

pub mod solutions;
pub mod spaces;
pub mod sweep;
