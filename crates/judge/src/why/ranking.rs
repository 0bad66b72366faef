//! Turns the trials of edits, and what the inputs run, into an order of lines.

use indicatif::HumanCount;
use inputs::text::{count, escape};
use itertools::Itertools;
use rewrite::{Edit, EditKind, Listing};

use super::inquiry::Inquiry;
use super::survey::Survey;
use super::trials::{NewSearch, Trial};
use crate::outcome::{Diagnosis, Suspect};

/// A line whose best edit has less strength is only a place to start reading.
const STRONG: f64 = 0.7;
/// Breaking a passing input counts this many times as much as mending a failing one.
const BREAK_WEIGHT: i32 = 3;
/// How much it counts which inputs run a line, where a flawless edit counts 1.
const COVERAGE_WEIGHT: f64 = 0.5;
const EDIT_WIDTH: usize = 40;

pub struct Ranking<'a> {
    pub listing: &'a Listing,
    pub survey: &'a Survey,
}

/// How often such an edit is what the author would make, compared with the commonest.
fn plausibility(kind: EditKind) -> f64 {
    use EditKind::*;
    match kind {
        Wider | Larger | Modulus | Boundary | Sort => 1.0,
        OffByOne | Word => 0.97,
        Variable | Operator | Guard | Order => 0.94,
        Term | Removal => 0.9,
        Decision => 0.87,
    }
}

/// What the runs of an edit say for it.
fn strength(trial: &Trial) -> f64 {
    let search = match trial.search {
        NewSearch::Survived(_) => 2.0,
        NewSearch::NotMade => 1.0,
        NewSearch::Failed | NewSearch::NeedsOthers => 0.85,
    };
    let effect = trial.failing.share() * trial.passing.share().powi(BREAK_WEIGHT);
    search * effect * plausibility(trial.candidate.edit.kind)
}

impl Ranking<'_> {
    /// How likely an edit is to be the one, before it has been tried.
    pub fn promise(&self, edit: &Edit) -> f64 {
        // These are few, and they mend the failures that need a large input, which leave time for few.
        let is_about_size = f64::from(u8::from(edit.kind <= EditKind::Modulus));
        is_about_size + plausibility(edit.kind) + COVERAGE_WEIGHT * self.suspicion(edit)
    }

    pub fn score(&self, trial: &Trial) -> f64 {
        strength(trial) + COVERAGE_WEIGHT * self.suspicion(&trial.candidate.edit)
    }

    /// What is outside any function counts as run by every input.
    fn suspicion(&self, edit: &Edit) -> f64 {
        let Survey { failing, passing, .. } = self.survey;
        let of_all = (failing.len() as f64 / (failing.len() + passing.len()) as f64).sqrt();
        self.listing.statement_of(edit).map_or(of_all, |it| self.survey.suspicion(it))
    }

    pub fn diagnosis(&self, inquiry: &Inquiry, trials: &[Trial]) -> Diagnosis {
        let edited = trials
            .iter()
            .map(|it| (self.score(it), strength(it) >= STRONG, self.by_edit(inquiry, it)));
        let statements = (0..self.listing.statements()).filter(|&it| !self.listing.is_plumbing(it));
        let covered = statements.filter(|&it| self.survey.is_telling(it)).map(|it| {
            (COVERAGE_WEIGHT * self.survey.suspicion(it), false, self.by_coverage(inquiry, it))
        });
        // An early line can often make up for a later mistake, but seldom the other way round.
        let ranked = edited
            .chain(covered)
            .sorted_by(|a, b| b.0.total_cmp(&a.0).then(b.2.line.cmp(&a.2.line)));
        let ranked = ranked
            .unique_by(|(.., suspect)| suspect.line)
            .take(Diagnosis::MOST_SUSPECTS)
            .collect_vec();
        let is_weak = ranked.first().is_none_or(|(_, is_strong, _)| !is_strong);
        // Beside a lead, a line with next to no evidence would only distract.
        let has_lead = ranked.iter().any(|(.., suspect)| suspect.edit.is_some());
        let shown = ranked.into_iter().filter(|(_, is_strong, _)| *is_strong || !has_lead);
        Diagnosis {
            suspects: shown.map(|(.., suspect)| suspect).collect(),
            is_weak,
            notes: Vec::new(),
        }
    }

    fn by_edit(&self, inquiry: &Inquiry, trial: &Trial) -> Suspect {
        let Trial { candidate, failing, passing, search } = trial;
        let mended = match (failing.passed, failing.tried) {
            (_, 1) => "the failing input passes".to_owned(),
            (2, 2) => "both failing inputs pass".to_owned(),
            (passed, tried) if passed == tried => format!("all {tried} failing inputs pass"),
            (passed, tried) => format!("{passed} of {tried} failing inputs pass"),
        };
        let NewSearch::Survived(runs) = *search else {
            let but = match (passing.tried - passing.passed, search) {
                (0, NewSearch::NeedsOthers) => ", if other types are made wider too".into(),
                (0, NewSearch::Failed) => ", but a new search finds it still wrong".into(),
                (0, _) if trial.is_flawless() => ", but no new search has tested it".into(),
                (0, _) => ", and no passing one fails".into(),
                (broken, _) => {
                    format!(", but it breaks {broken} of {}", count(passing.tried, "passing input"))
                }
            };
            return inquiry.suspect(
                candidate.edit.line,
                format!("With {} here, {mended}{but}.", sort_of_edit(candidate.edit.kind)),
            );
        };
        let found = if inquiry.jury.problem.knows_answers() {
            "no failure"
        } else {
            "no crash or contradiction"
        };
        let reason = format!(
            "{}, {mended}, and a new search of {} inputs finds {found}.",
            described(&candidate.edit),
            HumanCount(runs)
        );
        Suspect {
            edit: Some(self.listing.edited_line(&candidate.edit)),
            ..inquiry.suspect(candidate.edit.line, reason)
        }
    }

    fn by_coverage(&self, inquiry: &Inquiry, statement: usize) -> Suspect {
        let [failing, passing] = self.survey.runs_of(statement);
        let reason = format!(
            "It runs on {failing} of {}, and on {passing} of {}.",
            count(self.survey.failing.len(), "failing input"),
            count(self.survey.passing.len(), "passing input")
        );
        inquiry.suspect(self.listing.line_of(statement), reason)
    }
}

fn described(edit: &Edit) -> String {
    let [old, new] = [&edit.old, &edit.new].map(|text| escape(text.trim().as_bytes()));
    match edit.kind {
        EditKind::Removal if old.len() > EDIT_WIDTH => "Without this statement".into(),
        _ if old.len().max(new.len()) > EDIT_WIDTH => "With the edit below".into(),
        EditKind::Sort => format!("With `{new}` before this line"),
        EditKind::Removal => format!("Without `{old}`"),
        _ => format!("With `{new}` in the place of `{old}`"),
    }
}

/// An edit that has not survived a search is not shown, but its kind is still a hint.
fn sort_of_edit(kind: EditKind) -> &'static str {
    use EditKind::*;
    match kind {
        Wider => "a wider type",
        Larger => "a constant of another size",
        Modulus => "a change of modulus",
        Boundary | OffByOne => "something moved by one",
        Sort => "a list sorted",
        Variable => "another variable",
        Removal => "no statement",
        Decision => "the condition held fixed",
        Word | Operator | Guard | Order | Term => "a small edit",
    }
}
