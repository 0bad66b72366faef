//! Holds a dialogue between a submission and the interactor, and decides who is to blame.

use std::ffi::OsString;
use std::fs;

use inputs::notation::Description;
use runner::units::seconds;
use runner::{Ending, Launch, Run, Runner, Wiring};

use super::checker::testlib;
use super::feedback::{self, Feedback};
use super::helper::{blame, said, subject};
use super::values;
use crate::outcome::{Halt, Outcome, Verdict};
use crate::problem::case::{Answer, Case};
use crate::program::{CrashKind, Executable, Ran};

/// While both sides wait, both clocks run, and the submission's must run out first.
const PATIENCE_FACTOR: u32 = 2;

/// By the convention that it follows.
pub enum Interactor<'a> {
    Testlib(Executable, Option<&'a Description>),
    Kattis(Executable),
}

#[derive(Clone, Copy)]
pub struct Pass {
    pub is_first: bool,
    pub is_recorded: bool,
}

impl Pass {
    pub const FIRST: Self = Self { is_first: true, is_recorded: false };
}

impl Interactor<'_> {
    pub fn helper(&self) -> &Executable {
        match self {
            Self::Testlib(helper, _) | Self::Kattis(helper) => helper,
        }
    }

    /// The output in the evidence is what the interactor wrote for a checker.
    pub fn converse(
        &self,
        runner: &mut Runner,
        submission: &Executable,
        case: &Case,
        pass: Pass,
    ) -> Result<Outcome, Halt> {
        let helper = self.helper();
        let time = helper.launch.limits.time.max(PATIENCE_FACTOR * submission.launch.limits.time);
        let hold = |runner: &mut Runner, arguments: Vec<OsString>, accepting_status| {
            let wiring = Wiring::Dialogue { accepting_status, is_recorded: pass.is_recorded };
            let mut run = Run { wiring, ..Run::batch(submission.launch.clone(), case.input.len()) };
            case.equip(&mut run.programs[0]);
            run.programs.push(Launch { arguments, ..helper.launch.with_time(time) });
            let mut finished = runner.run(&run, b"")?;
            Ok::<_, Halt>([submission, helper].map(|side| side.interpret(finished.remove(0))))
        };
        let (ruling, [played, interactor]) = match self {
            Self::Testlib(_, description) => {
                let answer = case.answer().map(Answer::with_spaces).unwrap_or_default();
                let input = runner.write_scratch_file("input", case.input.as_bytes())?;
                let report = runner.write_scratch_file("report", b"")?;
                let answer = runner.write_scratch_file("answer", answer.as_bytes())?;
                let mut arguments = Vec::from([&input, &report, &answer].map(Into::into));
                arguments.extend(
                    values::argument(helper, *description, runner, &case.input)?.map(Into::into),
                );
                let runs = hold(runner, arguments, 0)?;
                let report = fs::read(report).ok().filter(|report| !report.is_empty());
                (testlib_ruling(helper, &runs[1]).with(|evidence| evidence.output = report), runs)
            }
            Self::Kattis(_) => {
                let feedback = Feedback::for_pass(runner, pass.is_first)?;
                let arguments = feedback.arguments(runner, case)?;
                let runs = hold(runner, arguments, feedback::ACCEPTING_STATUS)?;
                (feedback.outcome(helper, &runs[1]), runs)
            }
        };
        // Only a recorded dialogue shows whether the interactor was waiting for more when it crashed.
        if !pass.is_recorded && played.succeeded() && has_died_second(&interactor) && pass.is_first
        {
            return self.converse(runner, submission, case, Pass { is_recorded: true, ..pass });
        }
        let mut outcome = decide(submission, &played, &interactor, ruling);
        outcome.usage = Some(played.usage);
        outcome.evidence.dialogue = pass.is_recorded.then_some(played.finished.output);
        Ok(outcome)
    }
}

/// A dialogue has no layout, so what testlib calls PE is a wrong move like any other.
fn testlib_ruling(interactor: &Executable, run: &Ran) -> Outcome {
    let reason =
        || said(run).unwrap_or_else(|| format!("{} rejects the solution", interactor.title()));
    match testlib::verdict_of(run) {
        Some(Verdict::Accepted) => Outcome::new(Verdict::Accepted, said(run).unwrap_or_default()),
        Some(_) => Outcome::new(Verdict::WrongAnswer, reason()),
        None if run.ending == Ending::Exited(testlib::POINTS_STATUS) => {
            let message = format!("{}; that is not known to be full marks", reason());
            Outcome::new(Verdict::WrongAnswer, message)
        }
        None => blame(interactor, run),
    }
}

/// Whether the interactor may have crashed because its input ended. A simple one does not expect that.
fn has_died_second(interactor: &Ran) -> bool {
    !interactor.was_first()
        && interactor.crash.as_ref().is_some_and(|crash| crash.kind != CrashKind::Slip)
}

/// The first of these decides: the interactor's own failure, its rejection if that came first, the
/// submission's failure, and the interactor's ruling.
///
/// A failure is not the interactor's own if the submission was stopped while both waited, never
/// stopped talking, or left while the interactor was waiting for more.
fn decide(submission: &Executable, played: &Ran, interactor: &Ran, mut ruling: Outcome) -> Outcome {
    let time_limit = submission.launch.limits.time;
    let subject = subject(submission);
    let was_asleep = played.ending == Ending::OutOfTime && played.usage.cpu <= time_limit;
    let came_second = !interactor.was_first()
        && matches!(interactor.ending, Ending::Exited(_) | Ending::Signalled(_));
    let both_waited = came_second && was_asleep && !played.is_endless();
    let failure = Verdict::of(played.ending).map(|verdict| {
        let message = match both_waited {
            true => format!(
                "{subject} and the interactor are both waiting, so a flush is probably missing; the time limit is {}",
                seconds(time_limit)
            ),
            false => format!("{subject} {}", played.describe()),
        };
        Outcome::new(verdict, message)
    });
    let is_excused =
        both_waited || played.is_endless() || came_second && interactor.crash.is_some();
    let outcome = match (ruling.verdict, failure) {
        (Verdict::Fail, Some(failure)) if is_excused => failure,
        (Verdict::Fail, None) if has_died_second(interactor) => {
            let message = format!(
                "{subject} ended while the interactor was waiting for more; {}",
                ruling.message
            );
            Outcome::new(Verdict::WrongAnswer, message)
        }
        (Verdict::Fail, _) => {
            if came_second {
                ruling.message += &format!(", after {subject} {}", played.describe());
            }
            return ruling;
        }
        (verdict, _) if verdict.is_failure() && interactor.was_first() => ruling,
        (_, failure) => failure.unwrap_or(ruling),
    };
    outcome.with_errors_of(played)
}
