//! What the cases of one suite came to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::prepared::Suite;
use crate::jury::{Outcome, Verdict};
use crate::problem::Problem;
use crate::problem::scoring::{Grade, Score};
use crate::process::Usage;

/// With the clearest failure, these still fit on a screen.
const FAILURES_LISTED: usize = 6;

#[derive(Default)]
pub struct Summary {
    pub verdicts: BTreeMap<Verdict, usize>,
    pub worst: Option<Usage>,
    /// The failure that is easiest to study, with its case number. Only its evidence is kept.
    pub clearest: Option<(usize, Outcome)>,
    /// The first few, by case number.
    pub failures: Vec<(usize, Outcome)>,
    /// Why the first unchecked case was not checked.
    pub unchecked_reason: Option<String>,
    pub cautions: BTreeSet<&'static str>,
    /// By the names of the cases, if the problem has scores.
    scores: HashMap<String, (Verdict, Option<Score>)>,
}

impl Summary {
    pub fn verdict(&self) -> Verdict {
        self.verdicts.keys().copied().max().unwrap_or(Verdict::Unchecked)
    }

    /// `None` unless the problem has scores, and all its cases were run.
    pub fn grades(&self, problem: &Problem) -> Option<Vec<Grade>> {
        problem.rules.scoring.as_ref()?.grades(&|case| self.scores.get(case).copied())
    }

    /// Says where the scores break the package's own rules, though each case was judged.
    pub fn scoring_fault(&self, problem: &Problem) -> Option<String> {
        let grades = self.grades(problem).filter(|_| self.verdict() != Verdict::Fail)?;
        let grade = grades.iter().find(|grade| grade.verdict == Verdict::Fail)?;
        Some(format!("in {}, a case has no score, or the scores exceed the maximum", grade.group))
    }

    pub(super) fn add(&mut self, suite: &Suite, case: usize, outcome: Outcome) {
        if suite.problem.rules.scoring.is_some() {
            self.scores.insert(suite.case_name(case), (outcome.verdict, outcome.score));
        }
        *self.verdicts.entry(outcome.verdict).or_default() += 1;
        self.worst = self.worst.into_iter().chain(outcome.usage).reduce(Usage::max);
        self.cautions.extend(outcome.caution);
        if outcome.verdict == Verdict::Unchecked {
            self.unchecked_reason.get_or_insert(outcome.message);
        } else if outcome.verdict.is_failure() {
            if self.failures.len() < FAILURES_LISTED {
                self.failures.push((case, Outcome::new(outcome.verdict, &outcome.message)));
            }
            let rank = |(_, outcome): &(usize, Outcome)| {
                (Reverse(outcome.verdict), outcome.input().is_none(), outcome.input_size())
            };
            self.clearest =
                self.clearest.take().into_iter().chain([(case, outcome)]).min_by_key(rank);
        }
    }
}
