//! Decides verdicts. Every command takes the one way through here: validate, run, check. It returns
//! outcomes, and prints none.

mod answers;
mod assemble;
mod brute_doubts;
mod checker;
mod completion;
mod cross_checks;
mod doubts;
mod feedback;
mod generating;
mod generator;
mod helper;
mod idioms;
mod inspecting;
mod interactor;
mod judging;
mod members;
mod reach;
mod recording;
mod rerunning;
mod seeding;
mod stage;
mod validator_tests;
mod validators;
mod values;
mod wraps;

pub use self::answers::Need;
pub use self::assemble::build;
pub use self::completion::complete;
pub use self::generator::Generator;
pub use self::inspecting::is_worth_inspecting;
pub use self::members::Jury;
pub use self::reach::Reach;
pub use self::stage::{TRACED_INPUT_BYTES, failure_of, misplaced_output, with_silent_crash};
