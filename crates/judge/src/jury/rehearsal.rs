//! A brute that must meet a case as a submission does, and cannot simply be handed the input.

use super::Jury;
use super::brute::Origin;
use super::fault::{Fault, Halt};
use super::interactor::Pass;
use super::outcome::{Outcome, Verdict};
use super::trial::with_setup;
use crate::problem::case::{Answer, Case};
use crate::process::Runner;

impl Jury<'_> {
    /// Lets the brute go first on a case that has no answer. That gives a checker its answer, and
    /// shows that the case can be won.
    pub(super) fn rehearse(
        &self,
        runner: &mut Runner,
        case: &mut Case,
        origin: Origin,
    ) -> Result<(), Halt> {
        let brute = self.brute.as_ref().filter(|_| !matches!(origin, Origin::Beyond));
        let Some(brute) = brute.filter(|_| case.answer.is_none()).map(|it| &it.helper) else {
            return Ok(());
        };
        let (outcome, report) = match &self.interactor {
            Some(interactor) if self.problem.rules.most_passes.is_none() => {
                let program = with_setup(&brute.launch, case);
                let dialogue = interactor.converse(runner, program, case, Pass::FIRST)?;
                (dialogue.outcome, dialogue.report)
            }
            _ => (self.play(runner, &brute.launch, case, origin, false)?, Vec::new()),
        };
        if is_spent(&outcome) && !matches!(origin, Origin::Stored) {
            return Ok(());
        }
        if outcome.verdict.is_failure() {
            let message = format!("{} fails this case: {}", brute.name(), outcome.message);
            let errors = outcome.evidence.map(|evidence| evidence.errors).unwrap_or_default();
            return Err(Fault { errors, ..Fault::new(message) }.into());
        }
        case.answer = Some(Answer::new(brute.text(&report)?, brute.output_name()));
        Ok(())
    }

    pub(super) fn try_brute_as_submission(
        &self,
        runner: &mut Runner,
        case: &mut Case,
    ) -> Result<Outcome, Halt> {
        let brute = self.brute.as_ref().filter(|_| case.answer.is_some() || self.checker.is_none());
        let Some(brute) = brute.map(|brute| &brute.helper) else {
            return Ok(Outcome::new(Verdict::Unchecked, ""));
        };
        let mut outcome = self.play(runner, &brute.launch, case, Origin::Beyond, true)?;
        if is_spent(&outcome) {
            return Ok(Outcome::new(Verdict::Unchecked, ""));
        }
        if outcome.verdict.is_failure() {
            outcome.verdict = Verdict::Fail;
            outcome.message =
                format!("{} fails this stored case: {}", brute.name(), outcome.message);
        }
        Ok(outcome)
    }
}

fn is_spent(outcome: &Outcome) -> bool {
    matches!(outcome.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}
