//! Shows that a solution is wrong by its own outputs, where no answer is known and only one is right.

use inputs::shrink::cases_alone;
use inputs::text::quote;
use itertools::Itertools;
use runner::Runner;
use runner::interrupt::Interrupted;
use verifier::comparison::{Comparison, Layout};

use super::answers::Need;
use super::members::Jury;
use crate::outcome::{CrossCheck, Halt, Outcome, Verdict};
use crate::problem::Checking;
use crate::problem::case::{Answer, AnswerSource, Case};
use crate::program::{Executable, Program, Variant};

/// Each case takes a run of its own.
const MOST_CASES: usize = 20;
/// A heading such as `Case #1:` has no more tokens.
const HEADING_TOKENS: usize = 3;
/// So many stored cases are searched for one that packs several cases.
const MOST_SAMPLES: usize = 10;

impl Jury<'_> {
    /// Judges one case, and puts it through every further check until it fails.
    pub fn try_thoroughly(
        &self,
        runner: &mut Runner,
        solution: &Program,
        case: Case,
    ) -> Result<Outcome, Interrupted> {
        let mut outcome = self.try_case(runner, solution.judged(), case, Need::IfQuick)?;
        if !outcome.verdict.is_failure() {
            self.inspect(runner, solution, &mut outcome)?;
        }
        for check in CrossCheck::ALL {
            self.cross_check(runner, solution, &mut outcome, check)?;
        }
        Ok(outcome)
    }

    /// Makes an unchecked outcome a wrong answer, if the solution contradicts itself.
    pub fn cross_check(
        &self,
        runner: &mut Runner,
        solution: &Program,
        outcome: &mut Outcome,
        check: CrossCheck,
    ) -> Result<(), Interrupted> {
        let (Verdict::Unchecked, Checking::Comparison(comparison), Some(case)) =
            (outcome.verdict, &self.problem.checking, &outcome.evidence.case)
        else {
            return Ok(());
        };
        let comparison = Comparison { layout: Layout::Tokens, ..*comparison };
        let found = match check {
            CrossCheck::Alone if outcome.packed == 1 || outcome.packed > MOST_CASES => Ok(None),
            CrossCheck::Alone => {
                self.differs_alone(runner, solution.judged(), comparison, case, outcome)
            }
            CrossCheck::Again => {
                self.differs_again(runner, solution, comparison, case, outcome.output())
            }
        };
        match found {
            Ok(Some(why)) => {
                outcome.verdict = Verdict::WrongAnswer;
                outcome.message = format!("{why}. No output was compared with a known answer");
                outcome.evidence.failed_check = Some(check);
            }
            Err(Halt::Cancelled) => return Err(Interrupted),
            Ok(None) | Err(Halt::Verdict(_)) => {}
        }
        Ok(())
    }

    /// Whether the input of a failure packs several cases, each of which is accepted by itself.
    pub fn passes_alone(
        &self,
        runner: &mut Runner,
        solution: &Executable,
        failure: &Outcome,
    ) -> bool {
        let Some(case) =
            failure.evidence.case.as_ref().filter(|_| (2..=MOST_CASES).contains(&failure.packed))
        else {
            return false;
        };
        self.split(case).is_some_and(|cases| {
            let mut outcomes =
                cases.into_iter().map(|case| self.try_case(runner, solution, case, Need::Hastily));
            outcomes.all(|outcome| outcome.is_ok_and(|it| it.verdict == Verdict::Accepted))
        })
    }

    /// What the solution prints for the cases of an input, if each is run by itself.
    pub fn answer_alone(
        &self,
        runner: &mut Runner,
        solution: &Executable,
        case: &Case,
    ) -> Option<Answer> {
        let mut text = String::new();
        for case in self.split(case).unwrap_or_else(|| vec![case.clone()]) {
            let played = self.stage.play(runner, solution, &case, false).ok();
            text +=
                &String::from_utf8_lossy(played.filter(|it| !it.verdict.is_failure())?.output());
        }
        Some(Answer::new(text, AnswerSource::Brute("the solution on each case alone".into())))
    }

    fn split(&self, case: &Case) -> Option<Vec<Case>> {
        let inputs = cases_alone(self.problem.format()?, &case.input)?;
        Some(
            inputs
                .iter()
                .map(|input| Case { setup: case.setup.clone(), ..Case::saved(input, None) })
                .collect(),
        )
    }

    fn differs_again(
        &self,
        runner: &mut Runner,
        solution: &Program,
        comparison: Comparison,
        case: &Case,
        output: &[u8],
    ) -> Result<Option<String>, Halt> {
        let builds =
            [("runs", Some(solution.judged())), ("builds", solution.variant(Variant::Inspected))];
        for (kind, build) in builds.into_iter().filter_map(|(kind, build)| Some((kind, build?))) {
            // Forked runs share their addresses and hash seeds, and so would agree.
            let again =
                runner.with_warm(false, |runner| self.stage.play(runner, build, case, false))?;
            let has_ended_well =
                again.verdict == Verdict::Unchecked && again.evidence.crash.is_none();
            if let Some(difference) =
                comparison.compare(output, again.output()).filter(|_| has_ended_well)
            {
                return Ok(Some(format!(
                    "two {kind} of the solution disagree: the second {difference}. If several answers are right, add a checker"
                )));
            }
        }
        Ok(None)
    }

    fn differs_alone(
        &self,
        runner: &mut Runner,
        solution: &Executable,
        comparison: Comparison,
        case: &Case,
        outcome: &Outcome,
    ) -> Result<Option<String>, Halt> {
        // The lines of an input may look like cases, and yet be the queries of one.
        let is_counted = case.input.lines().next() == Some(&outcome.packed.to_string());
        let are_apart = self.are_cases_apart.get_or_init(|| {
            let cases = self.problem.cases.list().ok()?;
            let format = self.problem.format()?;
            let is_packed = |it: &Case| {
                format.validate(&it.input).is_ok_and(|cases| (2..=MOST_CASES).contains(&cases))
            };
            let sample = cases
                .readable()
                .take(MOST_SAMPLES)
                .find(|it| it.answer().is_some() && is_packed(it))?;
            let answer = sample.answer()?.tidy();
            Some(
                self.first_difference(runner, solution, comparison, &sample, answer.as_bytes())
                    .is_ok_and(|it| it.is_none()),
            )
        });
        match are_apart.unwrap_or(is_counted) {
            true => self.first_difference(runner, solution, comparison, case, outcome.output()),
            false => Ok(None),
        }
    }

    /// Holds the output for a whole input against those for its cases, one after another.
    fn first_difference(
        &self,
        runner: &mut Runner,
        solution: &Executable,
        comparison: Comparison,
        case: &Case,
        output: &[u8],
    ) -> Result<Option<String>, Halt> {
        let output = String::from_utf8_lossy(output);
        let mut together = output.split_whitespace();
        for (case, number) in self.split(case).unwrap_or_default().iter().zip(1..) {
            let played = self.stage.play(runner, solution, case, false)?;
            if played.verdict.is_failure() {
                return Ok(None);
            }
            let text = String::from_utf8_lossy(played.output());
            let alone = text.split_whitespace().collect_vec();
            let among = together.by_ref().take(alone.len()).collect_vec();
            let has_heading = alone.first().is_some_and(|it| it.starts_with(char::is_alphabetic));
            let agrees = |at: usize| {
                let is_renumbered = || {
                    has_heading
                        && at < HEADING_TOKENS
                        && alone[at].replacen('1', &number.to_string(), 1) == among[at]
                };
                at < among.len()
                    && (comparison.compare(alone[at].as_bytes(), among[at].as_bytes()).is_none()
                        || is_renumbered())
            };
            if !(0..alone.len()).all(agrees) {
                let [among, alone] = [among, alone].map(|tokens| quote(tokens.join(" ")));
                return Ok(Some(format!(
                    "case {number} gives {among} here, but {alone} when run alone, so something is left over from another case"
                )));
            }
        }
        Ok(None)
    }
}
