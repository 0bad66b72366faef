//! How a program meets a case: through streams or files, in a dialogue, once or in several passes.

use super::brute::Origin;
use super::fault::{Fault, Halt};
use super::feedback::Feedback;
use super::interactor::{Dialogue, Interactor, Pass};
use super::members::Jury;
use super::outcome::{Outcome, Verdict};
use crate::problem::Checking;
use crate::problem::case::{Answer, Case};
use crate::process::{Finished, Launch, Run, Runner, Usage, Wiring};

/// Enough of an output to tell what kind of answer it is.
const PRINTED_BYTES: usize = 256;
/// Stands between the passes of a transcript, as in Kattis's own.
const PASS_BREAK: &[u8] = b"---\n";

impl Jury<'_> {
    pub(super) fn run_and_check(
        &self,
        runner: &mut Runner,
        submission: &Launch,
        case: &mut Case,
        origin: Origin,
    ) -> Result<Outcome, Halt> {
        if self.has_turns() {
            self.run_brute_first(runner, case, origin)?;
        }
        let mut outcome = self.run_passes(runner, submission, case, origin, false)?;
        let is_shown =
            outcome.verdict.is_failure() && self.records_failures || self.problem.keeps_output;
        if self.interactor.is_some() && is_shown {
            self.add_transcript(runner, submission, case, &mut outcome)?;
        }
        Ok(outcome)
    }

    /// Runs a program for its time alone: nothing is checked, and only the first pass is made.
    pub fn time(
        &self,
        runner: &mut Runner,
        program: &Launch,
        case: &Case,
    ) -> Result<Finished, Halt> {
        let case = Case { setup: self.problem.setup_of(Some(case)), ..case.clone() };
        let program = case.launch_of(program);
        if let Some(interactor) = &self.interactor {
            return Ok(interactor.converse(runner, program, &case, Pass::FIRST)?.submission);
        }
        let run = Run { wiring: Wiring::Timed, ..Run::batch(program, case.input.len()) };
        Ok(runner.run_one(&run, case.input.as_bytes())?)
    }

    /// Makes every pass of a case.
    pub(super) fn run_passes(
        &self,
        runner: &mut Runner,
        program: &Launch,
        case: &mut Case,
        origin: Origin,
        is_recorded: bool,
    ) -> Result<Outcome, Halt> {
        let mut pass = Pass { is_first: true, is_recorded };
        let Some(most_passes) = self.problem.rules.most_passes else {
            return self.make_pass(runner, program, case, origin, pass);
        };
        let mut case = case.clone();
        case.answer.get_or_insert_with(|| Answer::new(String::new(), "an empty answer".into()));
        let mut usage = None;
        let mut transcripts = Vec::new();
        for number in 1..=most_passes {
            let mut outcome = self.make_pass(runner, program, &mut case, origin, pass)?;
            usage = usage.into_iter().chain(outcome.usage).reduce(Usage::max);
            transcripts.extend(outcome.evidence.as_mut().and_then(|it| it.dialogue.take()));
            match (outcome.verdict, Feedback::open(runner)?.take_next_input()?) {
                (Verdict::Accepted, Some(input)) => case.input = input,
                (Verdict::WrongAnswer, Some(_)) => {
                    return Err(
                        Fault::new("the output validator rejects, yet leaves nextpass.in").into()
                    );
                }
                _ => {
                    if let Some(evidence) = &mut outcome.evidence {
                        evidence.dialogue = is_recorded
                            .then(|| transcripts.join(PASS_BREAK))
                            .filter(|_| self.interactor.is_some());
                        evidence.pass_input = (!pass.is_first).then_some(case.input);
                    }
                    if outcome.verdict.is_failure() {
                        outcome.message = format!("pass {number}: {}", outcome.message);
                    }
                    return Ok(Outcome { usage, ..outcome });
                }
            }
            pass.is_first = false;
        }
        Err(Fault::new(format!("the output validator asks for more than {most_passes} passes"))
            .into())
    }

    fn make_pass(
        &self,
        runner: &mut Runner,
        program: &Launch,
        case: &mut Case,
        origin: Origin,
        pass: Pass,
    ) -> Result<Outcome, Halt> {
        let program = case.launch_of(program);
        match &self.interactor {
            Some(interactor) => self.hold_dialogue(runner, interactor, program, case, origin, pass),
            None => self.run_alone(runner, program, case, origin, pass),
        }
    }

    fn run_alone(
        &self,
        runner: &mut Runner,
        program: Launch,
        case: &mut Case,
        origin: Origin,
        pass: Pass,
    ) -> Result<Outcome, Halt> {
        let mut run = Run::batch(program, case.input.len());
        run.output_cap = self.problem.rules.output_cap.unwrap_or(run.output_cap);
        // Its own time limit ends the run. Cutting it short could hide a time-out.
        let run = runner.past_any_deadline(|runner| runner.run_one(&run, case.input.as_bytes()))?;
        let failure = Outcome::of_failed_run(&run, self.problem.output_file.as_deref());
        let mut outcome = match (failure, &self.checker) {
            (Some(failure), _) => failure,
            (None, Some(checker)) if !pass.is_first => {
                checker.check_later_pass(runner, case, &run.output)?
            }
            _ => self.check(runner, case, &run.output, origin)?,
        };
        if outcome.verdict == Verdict::Accepted {
            outcome.printed = run.output[..run.output.len().min(PRINTED_BYTES)].to_vec();
        }
        if outcome.verdict.is_failure() || self.problem.keeps_output {
            let evidence = outcome.evidence.get_or_insert_default();
            evidence.output = Some(run.output);
            evidence.errors = run.errors;
        }
        Ok(Outcome { usage: Some(run.usage), ..outcome })
    }

    fn hold_dialogue(
        &self,
        runner: &mut Runner,
        interactor: &Interactor,
        program: Launch,
        case: &mut Case,
        origin: Origin,
        pass: Pass,
    ) -> Result<Outcome, Halt> {
        let Dialogue { mut outcome, submission, report } =
            runner.past_any_deadline(|runner| interactor.converse(runner, program, case, pass))?;
        if outcome.verdict == Verdict::Accepted
            && matches!(self.problem.checking, Checking::Testlib)
        {
            outcome = self.check(runner, case, &report, origin)?;
            outcome = outcome.with(|evidence| evidence.output = Some(report));
        }
        if pass.is_recorded {
            let is_jurys = outcome.verdict == Verdict::Fail;
            let evidence = outcome.evidence.get_or_insert_default();
            if self.problem.keeps_output && !outcome.verdict.is_failure() {
                evidence.output = Some(submission.output.clone());
            }
            evidence.dialogue = Some(submission.output);
            if !is_jurys {
                evidence.errors = submission.errors;
            }
        }
        Ok(Outcome { usage: Some(submission.usage), ..outcome })
    }
}
