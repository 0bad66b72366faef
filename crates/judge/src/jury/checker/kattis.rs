//! The output validators of a Kattis package. All must accept.

use super::interface::{AnswerNeed, Checker};
use crate::jury::fault::Halt;
use crate::jury::feedback::Feedback;
use crate::jury::helper::Helper;
use crate::jury::outcome::Outcome;
use crate::problem::case::Case;
use crate::process::Runner;

pub struct Kattis(pub Vec<Helper>);

impl Checker for Kattis {
    fn answer_need(&self) -> AnswerNeed {
        AnswerNeed::Always
    }

    fn check(&self, runner: &mut Runner, case: &Case, output: &[u8]) -> Result<Outcome, Halt> {
        self.ask(runner, case, output, true)
    }

    fn check_later_pass(
        &self,
        runner: &mut Runner,
        case: &Case,
        output: &[u8],
    ) -> Result<Outcome, Halt> {
        self.ask(runner, case, output, false)
    }
}

impl Kattis {
    fn ask(
        &self,
        runner: &mut Runner,
        case: &Case,
        output: &[u8],
        is_first_pass: bool,
    ) -> Result<Outcome, Halt> {
        let mut outcome = Outcome::accepted();
        for validator in &self.0 {
            let feedback = Feedback::for_pass(runner, is_first_pass)?;
            let launch = validator.launch.with_arguments(feedback.arguments(runner, case)?);
            let own = feedback.outcome(validator, &runner.batch(launch, output)?)?;
            outcome = Outcome { score: own.score.or(outcome.score), ..own };
            if outcome.verdict.is_failure() {
                break;
            }
        }
        Ok(outcome)
    }
}
