//! Has the brute meet a case as a submission does: to hold it to a stored answer, or because the
//! case has turns, so that the brute cannot simply be handed the input.

use super::brute::Origin;
use super::checker::AnswerNeed;
use super::fault::{Fault, Halt};
use super::interactor::Pass;
use super::members::Jury;
use super::outcome::{Outcome, Verdict};
use crate::interrupt::Interrupted;
use crate::problem::case::{Answer, Case, Setup};
use crate::process::Runner;

impl Jury<'_> {
    /// Holds the brute to a stored case. It is unchecked if the brute is too slow for the case, if
    /// there is no brute, or if nothing else knows the answer.
    pub fn try_brute(&self, runner: &mut Runner, case: Case) -> Result<Outcome, Interrupted> {
        self.validate_then(runner, case, |runner, case| {
            let has_extras =
                |setup: &Setup| !(setup.arguments.is_empty() && setup.files.is_empty());
            if self.has_turns() || case.setup.as_deref().is_some_and(has_extras) {
                return self.try_brute_as_submission(runner, case);
            }
            let unchecked = Ok(Outcome::new(Verdict::Unchecked, ""));
            let (Some(brute), Some(checker)) = (&self.brute, &self.checker) else {
                return unchecked;
            };
            if case.answer.is_none() && checker.answer_need() != AnswerNeed::Never {
                return unchecked;
            }
            let Some(given) = brute.answer(runner, &case.input, Origin::Given)? else {
                return unchecked;
            };
            // An answer is read with or without the spaces at its line ends, so either may pass.
            let output = given.tidy().into_bytes();
            let mut outcome = checker.check(runner, case, &output)?;
            if outcome.verdict.is_failure() {
                let with_spaces = checker.check(runner, case, given.with_spaces().as_bytes())?;
                if !with_spaces.verdict.is_failure() {
                    return Ok(Outcome::accepted());
                }
                let name = brute.helper.name();
                outcome.verdict = Verdict::Fail;
                outcome.message = format!("{name} fails this stored case: {}", outcome.message);
            }
            Ok(outcome.with(|evidence| evidence.output = Some(output)))
        })
    }

    /// Lets the brute go first on a case that has no answer. That gives a checker its answer, and
    /// shows that the case can be won.
    pub(super) fn run_brute_first(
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
                let program = case.launch_of(&brute.launch);
                let dialogue = interactor.converse(runner, program, case, Pass::FIRST)?;
                (dialogue.outcome, dialogue.report)
            }
            _ => (self.run_passes(runner, &brute.launch, case, origin, false)?, Vec::new()),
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

    fn try_brute_as_submission(
        &self,
        runner: &mut Runner,
        case: &mut Case,
    ) -> Result<Outcome, Halt> {
        let brute = self.brute.as_ref().filter(|_| case.answer.is_some() || self.checker.is_none());
        let Some(brute) = brute.map(|brute| &brute.helper) else {
            return Ok(Outcome::new(Verdict::Unchecked, ""));
        };
        let mut outcome = self.run_passes(runner, &brute.launch, case, Origin::Beyond, true)?;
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
