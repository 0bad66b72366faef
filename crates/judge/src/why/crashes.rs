//! The lines behind a crash, or behind a finding of the checked build.

use inputs::text::escape;
use itertools::Itertools;
use rewrite::Board;

use super::hunt;
use super::inquiry::Inquiry;
use crate::event::Event;
use crate::files::{real_path, shown};
use crate::outcome::{Diagnosis, Outcome, Suspect, Verdict};
use crate::problem::case::Case;
use crate::program::{Crash, CrashKind, Traced};

/// `None` unless a runtime's report names a line.
pub fn diagnose(inquiry: &Inquiry, failure: &Outcome) -> Option<Diagnosis> {
    let crash = failure.evidence.crash.clone().or_else(|| {
        let case =
            failure.evidence.case.as_ref().filter(|_| failure.verdict == Verdict::WrongAnswer)?;
        inquiry.with_runner(|runner| inquiry.jury.suspect_wrap(runner, inquiry.solution, case))
    })?;
    let reported = from_report(inquiry, &crash)?;
    let can_judge = inquiry.jury.problem.knows_answers() || failure.answer().is_some();
    // After undefined behaviour, no run of an edit would show anything.
    let is_undefined = crash.is_from_inspection && crash.kind.is_undefined();
    Some(if can_judge && !is_undefined { with_leads(inquiry, failure, reported) } else { reported })
}

/// A library's own lines give way to the call of it.
fn from_report(inquiry: &Inquiry, crash: &Crash) -> Option<Diagnosis> {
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

/// A crash often comes well after the mistake, so it is told at once, and then edits are tried.
fn with_leads(inquiry: &Inquiry, failure: &Outcome, reported: Diagnosis) -> Diagnosis {
    let place = &reported.suspects[0];
    let news = format!("{}:{}: {}", shown(&place.file), place.line, place.reason);
    inquiry.tell(&Event::Interim(&news));
    let hunted = inquiry.solution.traced().map(|traced| hunt::diagnose(inquiry, traced, failure));
    let Some(hunted) = hunted.filter(|hunted| !hunted.is_weak) else { return reported };

    let (at_place, elsewhere): (Vec<_>, Vec<_>) =
        hunted.suspects.into_iter().partition(|suspect| suspect.is_at(place));
    let mut suspects = reported.suspects;
    for Suspect { reason, edit, .. } in at_place {
        suspects[0].reason += &format!(" {reason}");
        suspects[0].edit = edit;
    }
    suspects.retain(|suspect| !elsewhere.iter().any(|other| other.is_at(suspect)));
    suspects.splice(1..1, elsewhere);
    // The place of the crash gives way only to a lead, and is never left out.
    suspects.truncate(Diagnosis::MOST_SUSPECTS);
    suspects.sort_by_key(|suspect| suspect.edit.is_none());
    Diagnosis { suspects, ..hunted }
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
