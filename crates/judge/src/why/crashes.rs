//! The lines behind a crash, or behind a finding of the checked build.

use inputs::text::escape;
use itertools::Itertools;
use rewrite::Board;

use super::inquiry::Inquiry;
use crate::files::real_path;
use crate::outcome::{Diagnosis, Outcome, Suspect};
use crate::problem::case::Case;
use crate::program::{CrashKind, Traced};

/// `None` unless a report names a line. A library's own lines give way to the call of it.
pub fn from_report(inquiry: &Inquiry, failure: &Outcome) -> Option<Diagnosis> {
    let crash = failure.evidence.crash.as_ref()?;
    let main = inquiry.jury.problem.solution_file().map(|file| real_path(&file));
    let (frames, others): (Vec<_>, Vec<_>) = crash
        .frames
        .iter()
        .filter(|frame| frame.is_own)
        .partition(|frame| Some(real_path(&frame.file)) == main);
    let place = *frames.first().or(others.first())?;
    let cause = escape(crash.cause.as_bytes());
    let reason = match crash.is_from_inspection {
        true => format!("The checked build finds a fault here: {cause}."),
        false => format!("It crashes here: {cause}."),
    };
    let mut suspects =
        vec![Suspect { file: place.file.clone(), line: place.line, reason, edit: None }];
    let listing = inquiry.solution.source().listing().filter(|_| !frames.is_empty());
    let property = match crash.kind {
        CrashKind::OutOfBounds => Some("size"),
        CrashKind::Overflow => Some("type"),
        CrashKind::Uninitialised => Some("first value"),
        _ => None,
    };
    let declared = listing.iter().zip(property).flat_map(|(listing, property)| {
        listing.declarations_for(place.line).into_iter().map(move |(name, line)| {
            let name = escape(name.as_bytes());
            (line, format!("`{name}`, which line {} uses, gets its {property} here.", place.line))
        })
    });
    let callers = frames
        .iter()
        .tuple_windows()
        .map(|(called, caller)| (caller.line, format!("This call leads to line {}.", called.line)));
    let further = declared
        .interleave(callers)
        .filter(|(line, _)| *line != place.line)
        .unique_by(|(line, _)| *line);
    suspects.extend(further.map(|(line, reason)| inquiry.suspect(line, reason)));
    suspects.truncate(Diagnosis::MOST_SUSPECTS);
    Some(Diagnosis { suspects, ..Diagnosis::default() })
}

/// For a run that has ended badly and left no report, as at the memory limit.
pub fn from_last_step(inquiry: &Inquiry, traced: &Traced, case: &Case) -> Diagnosis {
    let build = traced.executable.with_board(Board { edit: None, most_steps: u64::MAX });
    match inquiry.with_runner(|runner| inquiry.jury.trace(runner, &build, case)) {
        Some((trace, false)) if trace.ran(trace.current) => {
            let line = traced.listing.line_of(trace.current);
            let suspect = inquiry.suspect(line, "This statement was the last to start.".into());
            Diagnosis { suspects: vec![suspect], ..Diagnosis::default() }
        }
        _ => Diagnosis::none("The failure did not show at any statement of a traced run."),
    }
}
