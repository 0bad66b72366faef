//! Looks for an edit that mends a failure, and spends the time where it is likeliest to pay.

use std::time::Duration;

use indicatif::HumanCount;
use itertools::Itertools;
use rewrite::{Dialect, Edit, EditKind};

use super::inquiry::Inquiry;
use super::leads;
use super::ranking::Ranking;
use super::survey::{Survey, Surveyor};
use super::trials::{Candidate, NewSearch, Trial};
use crate::outcome::{Diagnosis, Outcome};
use crate::program::Traced;

/// The survey gets this part of the time that is left, and the first trials this part of the rest.
const SURVEY_SHARE: f64 = 0.15;
const TRIAL_SHARE: f64 = 0.6;
/// The new search for the first lead gets this part of all the time, and a later one half as much.
const SEARCH_SHARE: f64 = 0.2;
/// More time than this for one search is better spent on further edits.
const LONGEST_SEARCH: Duration = Duration::from_secs(5);
/// No new search is started with less.
const LEAST_SEARCH_TIME: Duration = Duration::from_millis(700);
/// If no edit mends everything, they are all tried on this many more failing inputs.
const FURTHER_GATES: usize = 2;

const NOT_TRACED: &str = "The failure does not show in a traced run, so it may depend on chance, on time or on the build.";
const NO_EDIT: &str =
    "No small edit comes near to mending it, so a case may be missing, or the method may be wrong.";
const CUT_SHORT: &str = "Not every edit was tried; --time allows more.";
const NO_BRUTE: &str = "There is no brute or checker, so only the stored answers and the checks that need none were used. With a brute, far more is known.";

struct Hunt<'a> {
    inquiry: &'a Inquiry<'a>,
    traced: &'a Traced,
    surveyor: Surveyor<'a>,
    survey: Survey,
    /// Of the edits that have mended some input.
    trials: Vec<Trial>,
}

pub fn diagnose(inquiry: &Inquiry, traced: &Traced, failure: &Outcome) -> Diagnosis {
    let surveyor = Surveyor::new(inquiry, traced, failure);
    let time = inquiry.time_left().mul_f64(SURVEY_SHARE);
    let survey =
        failure.evidence.case.as_ref().map(|case| surveyor.survey(case, time)).unwrap_or_default();
    let mut diagnosis = match survey.failing.is_empty() {
        true if inquiry.time_left().is_zero() => {
            Diagnosis::none("There was no time to look at any line.")
        }
        true => Diagnosis::none(NOT_TRACED),
        false => {
            let mut hunt = Hunt { inquiry, traced, surveyor, survey, trials: Vec::new() };
            hunt.run();
            let mut diagnosis = hunt.ranking().diagnosis(inquiry, &hunt.trials);
            let is_complete = !inquiry.time_left().is_zero();
            diagnosis.notes.extend(
                diagnosis.is_weak.then(|| if is_complete { NO_EDIT } else { CUT_SHORT }.into()),
            );
            diagnosis
        }
    };
    if !inquiry.jury.problem.knows_answers() {
        // Many a wrong edit passes a few samples.
        diagnosis.is_weak |= diagnosis.suspects.iter().all(|suspect| suspect.edit.is_none());
        diagnosis.notes.push(NO_BRUTE.into());
    }
    diagnosis
}

/// A longer program takes longer to build, and a Java method has room for only so much.
fn most_edits_in_one_build(dialect: Dialect) -> usize {
    match dialect {
        Dialect::Python => 4000,
        Dialect::C => 1200,
        Dialect::Java | Dialect::Rust => 800,
    }
}

impl Hunt<'_> {
    fn ranking(&self) -> Ranking<'_> {
        Ranking { listing: &self.traced.listing, survey: &self.survey }
    }

    fn run(&mut self) {
        let (inquiry, listing) = (self.inquiry, &self.traced.listing);
        let edits =
            listing.edits(|it| self.survey.failing[0].trace.ran(it) && !listing.is_plumbing(it));
        let edits = edits.into_iter().map(|edit| (self.ranking().promise(&edit), edit));
        let edits = edits.sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, edit)| edit);
        let (own, mut shared): (Vec<_>, Vec<_>) = edits.partition(|edit| edit.needs_own_build);
        let (mut types, own): (Vec<_>, Vec<_>) =
            own.into_iter().partition(|edit| edit.kind == EditKind::Wider);
        // Only C narrows a number unasked. Any other overflow is the checked build's to find.
        types.retain(|_| listing.dialect() == Dialect::C);
        shared.truncate(most_edits_in_one_build(listing.dialect()));

        inquiry.show(&format!("building {} edits", HumanCount(shared.len() as u64)));
        let (mut candidates, is_too_narrow) =
            rayon::join(|| self.build_together(shared), || self.mends(&types));
        self.try_each(&mut candidates, 0, inquiry.time_left().mul_f64(TRIAL_SHARE));
        self.test_leads();
        if is_too_narrow && self.leads() == 0 {
            self.find_narrow_type(&types);
        }
        for edits in own.chunks(2 * rayon::current_num_threads()) {
            // Another line can often make up for a wrong constant, which is still the better lead.
            let is_wanted = |edit: &&Edit| self.leads() == 0 || edit.kind <= EditKind::Modulus;
            self.try_own_builds(&edits.iter().filter(is_wanted).cloned().collect_vec());
        }
        for gate in 1..=FURTHER_GATES {
            if self.leads() == 0 {
                self.try_each(
                    &mut candidates,
                    gate * self.survey.failing.len() / (FURTHER_GATES + 1),
                    inquiry.time_left(),
                );
                self.test_leads();
            }
        }
    }

    fn leads(&self) -> usize {
        self.trials.iter().filter(|trial| matches!(trial.search, NewSearch::Survived(_))).count()
    }

    /// The likeliest come first.
    fn build_together(&self, edits: Vec<Edit>) -> Vec<Candidate> {
        let Some(edited) = self.traced.with_edits(edits, self.inquiry.deadline()) else {
            return Vec::new();
        };
        let candidates = edited.edits.into_iter().map(|(number, edit)| {
            let statement = self.traced.listing.statement_of(&edit);
            (
                self.ranking().promise(&edit),
                Candidate {
                    edit,
                    build: edited.executable.clone(),
                    number: Some(number),
                    statement,
                },
            )
        });
        candidates.sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, candidate)| candidate).collect()
    }

    /// A program with all these edits. It goes by the last of them.
    fn build_alone(&self, edits: &[Edit]) -> Option<Candidate> {
        let edit = edits.last()?.clone();
        let build = leads::build(self.inquiry, &self.traced.listing, edits)?.judged().clone();
        Some(Candidate { edit, build, number: None, statement: None })
    }

    fn mends(&self, edits: &[Edit]) -> bool {
        let passes = |it: Candidate| {
            self.inquiry
                .with_runner(|runner| it.passes(self.inquiry, runner, &self.survey.failing[0]))
        };
        self.build_alone(edits).and_then(passes) == Some(true)
    }

    /// Those that mend the failing input at `gate` get a trial, and are taken out of the list.
    fn try_each(&mut self, candidates: &mut Vec<Candidate>, gate: usize, time: Duration) {
        let Self { inquiry, survey, .. } = self;
        let trials = inquiry.in_parallel(candidates.len(), time, |runner, index| {
            inquiry.show(&format!(
                "trying edit {} of {}",
                HumanCount(index as u64 + 1),
                HumanCount(candidates.len() as u64)
            ));
            candidates[index].trial(inquiry, runner, survey, gate)
        });
        candidates.retain(|it| trials.iter().all(|trial| trial.candidate.number != it.number));
        self.trials.extend(trials);
    }

    fn try_own_builds(&mut self, edits: &[Edit]) {
        let inquiry = self.inquiry;
        let trials = inquiry.in_parallel(edits.len(), inquiry.time_left(), |runner, index| {
            inquiry.show(&format!("building an edit of line {}", edits[index].line));
            self.build_alone(&edits[index..=index])?.trial(inquiry, runner, &self.survey, 0)
        });
        self.trials.extend(trials);
        self.test_leads();
    }

    /// Widening every type mends the failure. Halving the list finds one that it cannot do without.
    fn find_narrow_type(&mut self, types: &[Edit]) {
        let counts = (1..types.len()).collect_vec();
        let needed = counts.partition_point(|&count| !self.mends(&types[..count]));
        let known = self.trials.len();
        self.try_own_builds(&types[needed..=needed]);
        if self.trials.len() == known {
            let together = self.build_alone(&types[..=needed]);
            let trial = together.and_then(|it| {
                self.inquiry.with_runner(|runner| it.trial(self.inquiry, runner, &self.survey, 0))
            });
            self.trials
                .extend(trial.map(|trial| Trial { search: NewSearch::NeedsOthers, ..trial }));
        }
    }

    /// Gives the best edits that have passed everything a new search each, one for a line.
    fn test_leads(&mut self) {
        let inquiry = self.inquiry;
        while self.leads() < Diagnosis::MOST_SUSPECTS && inquiry.time_left() > LEAST_SEARCH_TIME {
            let Some(best) = self.best_untested() else { return };
            let time = inquiry.time.mul_f64(SEARCH_SHARE).min(LONGEST_SEARCH);
            let time = if self.leads() == 0 { time } else { time / 2 };
            let edit = &self.trials[best].candidate.edit;
            let (search, failure) =
                leads::search(inquiry, &self.traced.listing, &self.survey, edit, time);
            self.trials[best].search = search;
            if search == NewSearch::NotMade {
                return;
            }
            // What has refuted one edit may refute others, at the cost of one run each.
            let most_steps = 100 * self.traced.quick_steps();
            let sample = failure.and_then(|case| {
                inquiry.with_runner(|runner| self.surveyor.sample(runner, case, most_steps))
            });
            if let Some((sample, is_failing)) = sample {
                let open = self
                    .trials
                    .iter()
                    .positions(|it| it.is_flawless() && it.search == NewSearch::NotMade)
                    .collect_vec();
                let refuted =
                    inquiry.in_parallel(open.len(), inquiry.time_left(), |runner, index| {
                        (!self.trials[open[index]].candidate.passes(inquiry, runner, &sample)?)
                            .then_some(open[index])
                    });
                refuted.into_iter().for_each(|index| self.trials[index].search = NewSearch::Failed);
                self.survey.add([(sample, is_failing)]);
            }
        }
    }

    fn best_untested(&self) -> Option<usize> {
        let has_lead = |line: usize| {
            self.trials.iter().any(|it| {
                it.candidate.edit.line == line && matches!(it.search, NewSearch::Survived(_))
            })
        };
        let open = self.trials.iter().enumerate().filter(|(_, trial)| {
            trial.is_flawless()
                && trial.search == NewSearch::NotMade
                && !has_lead(trial.candidate.edit.line)
        });
        open.min_by(|(_, a), (_, b)| self.ranking().score(b).total_cmp(&self.ranking().score(a)))
            .map(|(index, _)| index)
    }
}
