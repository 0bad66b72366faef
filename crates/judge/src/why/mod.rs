//! Goes from a failing input to the lines that it comes from.
//!
//! A time-out is watched. A wrong answer shows nothing, and a crash only where it ended, so the
//! program is edited in thousands of small ways: an edit that turns the failing inputs right and
//! leaves the others alone is most likely at the mistake.

mod crashes;
mod hunt;
mod inquiry;
mod leads;
mod ranking;
mod slowness;
mod survey;
mod trials;

pub use self::inquiry::Inquiry;
use crate::outcome::{Diagnosis, Outcome, Verdict};

const UNREADABLE: &str = "The lines of this program cannot be traced. That takes one source file in C, C++, Java, Python or Rust.";

pub fn diagnose(inquiry: &Inquiry, failure: &Outcome) -> Diagnosis {
    if let Some(diagnosis) = crashes::diagnose(inquiry, failure) {
        return diagnosis;
    }
    inquiry.show("building with probes");
    let Some((traced, case)) = inquiry.solution.traced().zip(failure.evidence.case.as_ref()) else {
        return Diagnosis::none(UNREADABLE);
    };
    match failure.verdict {
        Verdict::TimeLimit => slowness::diagnose(inquiry, traced, case),
        Verdict::WrongAnswer | Verdict::Presentation => hunt::diagnose(inquiry, traced, failure),
        _ => crashes::from_last_step(inquiry, traced, case),
    }
}
