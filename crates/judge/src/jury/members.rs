//! The jury itself: a problem, and the helpers that judge for it.

use super::brute::Brute;
use super::checker::Checker;
use super::generator::Generator;
use super::helper::Helper;
use super::interactor::Interactor;
use super::reach::Reach;
use super::validators::Validators;
use crate::problem::Problem;
use crate::process::Launch;

pub struct Jury<'a> {
    pub problem: &'a Problem,
    pub generator: Option<Generator<'a>>,
    pub(super) filter: Option<Helper>,
    pub(super) validators: Validators,
    pub(super) interactor: Option<Interactor>,
    pub(super) brute: Option<Brute>,
    /// Missing if an interactor's verdict stands, or if it is a program that was not asked for.
    pub(super) checker: Option<Box<dyn Checker>>,
    /// Whether a dialogue that fails is held again, to be recorded.
    pub(super) records_failures: bool,
}

impl Jury<'_> {
    /// The sizes that the brute is known to manage.
    pub fn reach(&self) -> Reach {
        self.brute.as_ref().map(Brute::reach).unwrap_or_default()
    }

    /// Spares work when many submissions meet the same cases, and only their verdicts matter.
    pub fn expect_many_submissions(&mut self) {
        self.validators.remember_inputs();
        self.records_failures = false;
    }

    /// Whether a submission hears from the jury before it is done with a case.
    pub(super) fn has_turns(&self) -> bool {
        self.interactor.is_some() || self.problem.rules.most_passes.is_some()
    }

    /// Whether a warm runner would fork the solution or the brute.
    pub fn can_fork(&self, solution: &Launch) -> bool {
        let brute = self.brute.as_ref().map(|brute| &brute.helper.launch);
        brute.into_iter().chain([solution]).any(|launch| launch.warming.is_some())
    }
}
