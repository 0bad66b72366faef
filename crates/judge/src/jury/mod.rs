//! The one way through: validate, run, check. It returns outcomes, and reports none.

mod answers;
mod assemble;
mod brute;
mod brute_runs;
mod checker;
mod completion;
mod crash;
mod fault;
mod feedback;
mod generating;
mod generator;
mod helper;
mod interactor;
mod judging;
mod members;
mod outcome;
mod passes;
mod reach;
mod recording;
mod validators;

pub use self::assemble::build_submission;
pub use self::brute::Origin;
pub use self::fault::{Fault, Halt};
pub use self::generator::Generator;
pub use self::helper::Built;
pub use self::members::Jury;
pub use self::outcome::{Evidence, Outcome, Verdict};
pub use self::reach::Reach;
