//! Puts an edit that passes the known inputs through a new search. Many such edits only hide the
//! mistake from those inputs.

use std::time::{Duration, Instant};

use indicatif::HumanCount;
use inputs::search::{Parents, SearchOptions};
use rewrite::{Edit, Listing};

use super::inquiry::Inquiry;
use super::survey::Survey;
use super::trials::NewSearch;
use crate::outcome::Tally;
use crate::problem::case::Case;
use crate::program::{BuildLog, Program, Source};
use crate::stress::{self, Budget, Search};

/// An edit that has met fewer inputs has not been tested.
const FEWEST_RUNS: u64 = 50;

/// The program as the user would have it after these edits.
fn edited_source(inquiry: &Inquiry, listing: &Listing, edits: &[Edit]) -> Source {
    inquiry.solution.source().with_text(listing.edited_text(edits))
}

pub fn build(inquiry: &Inquiry, listing: &Listing, edits: &[Edit]) -> Option<Program> {
    let source = edited_source(inquiry, listing, edits);
    inquiry.build(|| Program::build(source, &mut BuildLog::default()))?.ok()
}

/// Also returns the case on which the edited program has failed, if any.
pub fn search(
    inquiry: &Inquiry,
    listing: &Listing,
    survey: &Survey,
    edit: &Edit,
    time: Duration,
) -> (NewSearch, Option<Case>) {
    let jury = inquiry.jury;
    inquiry.show(&format!("building an edit of line {}", edit.line));
    let source = edited_source(inquiry, listing, std::slice::from_ref(edit));
    let built = inquiry.build(|| Program::build(source.inspected(), &mut BuildLog::default()));
    let solution = match &built {
        Some(Ok(solution)) => solution,
        Some(Err(_)) => return (NewSearch::Failed, None),
        None => return (NewSearch::NotMade, None),
    };
    let mut parents = Parents::default();
    let most_time = Some(inquiry.time_left());
    match stress::stored::first_failure(
        jury,
        solution,
        Some(Duration::ZERO),
        most_time,
        &mut parents,
    ) {
        Ok((Some(found), _)) => return (NewSearch::Failed, found.outcome.evidence.case),
        Ok((None, 0)) if !inquiry.time_left().is_zero() => {}
        _ => return (NewSearch::NotMade, None),
    }
    let Some(generator) = &jury.generator else { return (NewSearch::NotMade, None) };
    // An edit that only hides the mistake is likeliest to fail near the inputs that it has mended.
    survey.failing.iter().for_each(|sample| parents.add_stored(&sample.case.input));
    let seed = inquiry.options.seed.wrapping_add(1);
    let lanes = &generator.lanes(SearchOptions { seed, ..inquiry.options.clone() });
    let observe = |tally: &Tally| {
        inquiry.show(&format!(
            "testing an edit of line {}: {} runs",
            edit.line,
            HumanCount(tally.runs)
        ))
    };
    // Slow programs get longer, as far as the time allows.
    let times = std::iter::successors(Some(time), |time| Some(*time * 2));
    for time in times.map(|time| time.min(inquiry.time_left())).take_while(|it| !it.is_zero()) {
        let budget = Budget::Given { runs: None, time: Some(time) };
        let (started, may_run_warm) = (Instant::now(), inquiry.may_run_warm);
        let search = Search {
            jury,
            solution,
            lanes,
            seed,
            budget,
            started,
            may_run_warm,
            follows_code: false,
        };
        match search.run(parents.clone(), observe) {
            (_, Some(found)) => return (NewSearch::Failed, found.outcome.evidence.case),
            (tally, None) if tally.drops_nearly_all() => break,
            (tally, None) if tally.runs >= FEWEST_RUNS => {
                return (NewSearch::Survived(tally.runs), None);
            }
            _ => {}
        }
    }
    (NewSearch::NotMade, None)
}
