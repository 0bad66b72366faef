//! The one way through: validate, run, check. Nothing here prints.

mod answers;
mod assemble;
mod brute;
mod checker;
mod completion;
mod crash;
mod fault;
mod feedback;
mod generator;
mod helper;
mod interactor;
mod outcome;
mod reach;
mod recording;
mod rehearsal;
mod trial;
mod validators;
mod warming;

use verifier::Violation;

pub use self::assemble::build_submission;
use self::brute::Brute;
pub use self::brute::Origin;
use self::checker::{AnswerNeed, Checker};
pub use self::fault::{Fault, Halt};
pub use self::generator::Generator;
pub use self::helper::Built;
use self::helper::Helper;
use self::interactor::Interactor;
pub use self::outcome::{Evidence, Outcome, Verdict};
pub use self::reach::Reach;
use self::validators::Validators;
use crate::files;
use crate::interrupt::Interrupted;
use crate::problem::case::{Answer, Case, Setup};
use crate::problem::{Checking, Problem};
use crate::process::{Launch, Runner};

/// A problem with its helpers built.
pub struct Jury<'a> {
    pub problem: &'a Problem,
    pub generator: Option<Generator<'a>>,
    filter: Option<Helper>,
    validators: Validators,
    interactor: Option<Interactor>,
    brute: Option<Brute>,
    /// Missing if an interactor's verdict stands, or if it is a program that was not asked for.
    checker: Option<Box<dyn Checker>>,
    /// Whether a dialogue that fails is held again, to be recorded.
    records_failures: bool,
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

    /// Runs a submission on a case, and checks its output.
    pub fn try_case(
        &self,
        runner: &mut Runner,
        submission: &Launch,
        case: Case,
        origin: Origin,
    ) -> Result<Outcome, Interrupted> {
        self.admit(runner, case, |runner, case| self.trial(runner, submission, case, origin))
    }

    /// Checks an output that was made elsewhere.
    pub fn try_output(
        &self,
        runner: &mut Runner,
        case: Case,
        output: Vec<u8>,
    ) -> Result<Outcome, Interrupted> {
        self.admit(runner, case, |runner, case| {
            if self.takes_turns() && !matches!(self.problem.checking, Checking::Testlib) {
                let why =
                    "one output cannot show a run that takes turns with the jury; use `judge test`";
                return Ok(Outcome::new(Verdict::Unchecked, why));
            }
            if self.takes_turns() {
                self.rehearse(runner, case, Origin::Stored)?;
            }
            let outcome = self.check(runner, case, &output, Origin::Stored)?;
            Ok(outcome.with(|evidence| evidence.output = Some(output)))
        })
    }

    /// Holds the brute to a stored case. It is unchecked if the brute is too slow for the case, if
    /// there is no brute, or if nothing else knows the answer.
    pub fn try_brute(&self, runner: &mut Runner, case: Case) -> Result<Outcome, Interrupted> {
        self.admit(runner, case, |runner, case| {
            let has_extras =
                |setup: &Setup| !(setup.arguments.is_empty() && setup.files.is_empty());
            if self.takes_turns() || case.setup.as_deref().is_some_and(has_extras) {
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
            // Its output serves as an answer, and those are read with their line ends tidied.
            let output = given.tidy().into_bytes();
            let mut outcome = checker.check(runner, case, &output)?;
            if outcome.verdict.is_failure()
                && !checker
                    .check(runner, case, given.with_spaces().as_bytes())?
                    .verdict
                    .is_failure()
            {
                return Ok(Outcome::accepted());
            }
            if outcome.verdict.is_failure() {
                let name = brute.helper.name();
                outcome.verdict = Verdict::Fail;
                outcome.message = format!("{name} fails this stored case: {}", outcome.message);
            }
            Ok(outcome.with(|evidence| evidence.output = Some(output)))
        })
    }

    /// Whether a generated input is legal by the rules that only the filter knows.
    pub fn passes_filter(&self, runner: &mut Runner, input: &str) -> Result<bool, Halt> {
        match &self.filter {
            Some(filter) => Ok(filter.objection(runner, input)?.is_none()),
            None => Ok(true),
        }
    }

    /// Lets only a sound case through to `judge`, and adds it to the evidence of a failure.
    fn admit(
        &self,
        runner: &mut Runner,
        mut case: Case,
        judge: impl FnOnce(&mut Runner, &mut Case) -> Result<Outcome, Halt>,
    ) -> Result<Outcome, Interrupted> {
        self.give_setup(&mut case);
        // Only a format can show that spaces at the end of a line mean nothing.
        let has_spaces = || case.input.contains(" \n") || case.input.contains("\t\n");
        if self.problem.format().is_some() && has_spaces() {
            case.input = files::tidy(&case.input);
        }
        let judged = self
            .validate(runner, &case)
            .and_then(|packed| Ok(Outcome { packed, ..judge(runner, &mut case)? }));
        Ok(judged.or_else(Halt::into_outcome)?.with(|evidence| {
            evidence.input = Some(case.input);
            evidence.answer = case.answer.as_ref().map(Answer::tidy);
        }))
    }

    /// Returns how many cases the input packs.
    fn validate(&self, runner: &mut Runner, case: &Case) -> Result<usize, Halt> {
        let packed = self.problem.format().map_or(Ok(1), |format| format.validate(&case.input));
        let packed = packed.map_err(|violation| self.illegal(violation))?;
        self.validators.ensure_legal(runner, case)?;
        self.confirm_answer(case)?;
        Ok(packed)
    }

    fn illegal(&self, violation: Violation) -> Fault {
        match self.problem.description {
            Some(_) => Fault::illegal("the input description rejects this input", violation),
            None => Fault::illegal("the input is illegal", violation),
        }
    }

    fn check(
        &self,
        runner: &mut Runner,
        case: &mut Case,
        output: &[u8],
        origin: Origin,
    ) -> Result<Outcome, Halt> {
        let unchecked = |why: String| Ok(Outcome::new(Verdict::Unchecked, why));
        let Some(checker) = &self.checker else { return unchecked("no checker was built".into()) };
        if case.answer.is_none() && checker.answer_need() != AnswerNeed::Never {
            match (&self.brute, origin) {
                (Some(brute), _) => {
                    // A brute that takes turns has had its go already.
                    if !self.takes_turns() {
                        case.answer = self.ask_brute(runner, brute, &case.input, origin)?;
                    }
                    if case.answer.is_none() {
                        return unchecked(format!("too large for {}", brute.helper.name()));
                    }
                    self.confirm_answer(case)?;
                    let outcome = checker.check(runner, case, output)?;
                    if outcome.verdict.is_failure() {
                        self.confirm_answer_format(runner, checker.as_ref(), case)?;
                    }
                    return Ok(outcome);
                }
                (None, _) if checker.answer_need() == AnswerNeed::IfThereIsOne => {}
                (None, Origin::Stored) => return Err(Fault::new(NO_ANSWER).into()),
                (None, _) => return unchecked("there is no brute or checker".into()),
            }
        }
        checker.check(runner, case, output)
    }
}

const NO_ANSWER: &str =
    "nothing can check this case: it has no .out or .ans file, and there is no brute or checker";
