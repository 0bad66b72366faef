//! What a command says on standard error, beside its report or in its place.

use super::{failure, page};
use crate::console::{self, RED, YELLOW, paint};
use crate::interrupt::{self, Interrupted, Reason};
use crate::jury::Outcome;
use crate::problem::Problem;

/// The exit status of wrong usage, and of whatever else keeps a command from doing its job.
pub const ERROR_STATUS: u8 = 2;

/// Tells of something that was accepted here, and that a stricter judge would mind.
pub fn caution(problem: &Problem, caution: &str) {
    console::note(format_args!("{} {}: {caution}", paint(YELLOW.bold(), "note:"), problem.name));
}

/// Prints an error, and returns the exit status that goes with it.
pub fn error(error: &anyhow::Error) -> u8 {
    if !error.is::<Interrupted>() {
        console::note(format_args!("{} {error:#}", paint(RED.bold(), "error:")));
        return ERROR_STATUS;
    }
    let reason = interrupt::reason().unwrap_or(Reason::Signal);
    if reason == Reason::Signal {
        console::note("interrupted");
    }
    reason.exit_status()
}

/// Prints a verdict that ends a command before its real work, and returns its exit status.
pub fn early_verdict(outcome: &Outcome) -> u8 {
    console::note(format_args!("{} {}", paint(RED.bold(), "error:"), outcome.message));
    let log = outcome.evidence.as_ref().map_or(&[][..], |evidence| evidence.errors.trim_ascii());
    for line in page::both_ends(log, failure::COMPILER_LINES) {
        console::note(format_args!("  {line}"));
    }
    outcome.verdict.exit_status()
}
