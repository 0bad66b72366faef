//! Goes from a failing input to the lines that it comes from.
//!
//! A crash names its line, and a time-out is watched. A wrong answer shows nothing, so the program
//! is edited in thousands of small ways: an edit that turns the failing inputs right and leaves the
//! others alone is most likely at the mistake.

mod crashes;
mod inquiry;
mod leads;
mod ranking;
mod slowness;
mod survey;
mod trials;
mod wrong_answers;

pub use self::inquiry::Inquiry;
use crate::outcome::{Diagnosis, Outcome, Verdict};

const UNREADABLE: &str = "The lines of this program cannot be traced. That takes one source file in C, C++, Java, Python or Rust, which builds outside its project.";

pub fn diagnose(inquiry: &Inquiry, failure: &Outcome) -> Diagnosis {
    if let Some(diagnosis) = crashes::from_report(inquiry, failure) {
        return diagnosis;
    }
    inquiry.show("building with probes");
    let Some((traced, case)) = inquiry.solution.traced().zip(failure.evidence.case.as_ref()) else {
        return Diagnosis::none(UNREADABLE);
    };
    match failure.verdict {
        Verdict::TimeLimit => slowness::diagnose(inquiry, traced, case),
        Verdict::WrongAnswer | Verdict::Presentation => {
            wrong_answers::diagnose(inquiry, traced, failure)
        }
        _ => crashes::from_last_step(inquiry, traced, case),
    }
}
