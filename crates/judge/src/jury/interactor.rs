//! Holds a dialogue between a submission and the interactor, and decides who is to blame.

use std::fs;
use std::time::Duration;

use super::checker::testlib;
use super::fault::{Fault, Halt};
use super::feedback::{self, Feedback};
use super::helper::{Helper, said};
use super::outcome::{Outcome, Verdict};
use crate::problem::case::{Answer, Case};
use crate::process::{Ending, Finished, Launch, Run, Runner, Wiring};
use crate::units::seconds;

/// While both sides wait, both clocks run, and the submission's must run out first.
const PATIENCE_FACTOR: u32 = 2;

/// By the convention that it follows.
pub enum Interactor {
    Testlib(Helper),
    Kattis(Helper),
}

#[derive(Clone, Copy)]
pub struct Pass {
    pub is_first: bool,
    pub is_recorded: bool,
}

pub struct Dialogue {
    pub outcome: Outcome,
    /// Its output is the transcript, if one was recorded.
    pub submission: Finished,
    /// What the interactor wrote for a checker.
    pub report: Vec<u8>,
}

impl Pass {
    pub const FIRST: Self = Self { is_first: true, is_recorded: false };
}

impl Interactor {
    pub fn helper(&self) -> &Helper {
        match self {
            Self::Testlib(helper) | Self::Kattis(helper) => helper,
        }
    }

    pub fn converse(
        &self,
        runner: &mut Runner,
        submission: Launch,
        case: &Case,
        pass: Pass,
    ) -> Result<Dialogue, Halt> {
        let helper = self.helper();
        let time_limit = submission.limits.time;
        let mut launch = helper.launch.clone();
        launch.limits.time = launch.limits.time.max(PATIENCE_FACTOR * time_limit);
        let hold = |runner: &mut Runner, interactor: Launch, accepting_status| {
            let wiring = Wiring::Dialogue { accepting_status, is_recorded: pass.is_recorded };
            let mut run = Run { wiring, ..Run::batch(submission, case.input.len()) };
            run.programs.push(interactor);
            let mut finished = runner.run(&run, b"")?;
            Ok::<_, Halt>((finished.remove(0), finished.remove(0)))
        };
        match self {
            Self::Testlib(_) => {
                let answer = case.answer.as_ref().map(Answer::with_spaces).unwrap_or_default();
                let input = runner.write_scratch_file("input", case.input.as_bytes())?;
                let report = runner.write_scratch_file("report", b"")?;
                let answer = runner.write_scratch_file("answer", answer.as_bytes())?;
                let (submission, interactor) =
                    hold(runner, launch.with_arguments([&input, &report, &answer]), 0)?;
                let ruling = testlib_ruling(helper, &interactor);
                // A simple interactor crashes when its input ends because the submission has died.
                let has_crashed = helper.has_crashed(&interactor);
                let outcome = decide(&submission, time_limit, &interactor, ruling, has_crashed);
                Ok(Dialogue { outcome, submission, report: fs::read(report).unwrap_or_default() })
            }
            Self::Kattis(_) => {
                let feedback = Feedback::for_pass(runner, pass.is_first)?;
                launch.arguments = feedback.arguments(runner, case)?;
                let (submission, interactor) = hold(runner, launch, feedback::ACCEPTING_STATUS)?;
                let outcome = decide(
                    &submission,
                    time_limit,
                    &interactor,
                    feedback.outcome(helper, &interactor),
                    false,
                );
                Ok(Dialogue { outcome, submission, report: Vec::new() })
            }
        }
    }
}

/// A dialogue has no layout, so what testlib calls PE is a wrong move like any other.
fn testlib_ruling(interactor: &Helper, run: &Finished) -> Result<Outcome, Fault> {
    let reason =
        || said(run).unwrap_or_else(|| format!("{} rejects the solution", interactor.name()));
    match testlib::verdict_of(interactor, run) {
        Some(Verdict::Accepted) => {
            Ok(Outcome::new(Verdict::Accepted, said(run).unwrap_or_default()))
        }
        Some(_) => Ok(Outcome::new(Verdict::WrongAnswer, reason())),
        None if run.ending == Ending::Exited(testlib::POINTS_STATUS) => {
            let message = format!("{}; that is not known to be full marks", reason());
            Ok(Outcome::new(Verdict::WrongAnswer, message))
        }
        None => Err(interactor.blame(run)),
    }
}

/// In order: the interactor's own failure, its rejection if that came first, the submission's
/// failure, and the interactor's verdict.
///
/// A failure is not the interactor's own if it came of a submission that was stopped while both
/// waited, or, if it `has_crashed`, of any submission that had failed before.
fn decide(
    submission: &Finished,
    time_limit: Duration,
    interactor: &Finished,
    ruling: Result<Outcome, Fault>,
    has_crashed: bool,
) -> Outcome {
    let was_asleep = submission.ending == Ending::OutOfTime && submission.usage.cpu <= time_limit;
    let came_second = !interactor.was_first()
        && matches!(interactor.ending, Ending::Exited(_) | Ending::Signalled(_));
    let both_waited = came_second && was_asleep;
    let failure = Verdict::of(submission.ending).map(|verdict| {
        let message = match both_waited {
            true => format!(
                "the solution and the interactor are both waiting, so a flush is probably missing; the time limit is {}",
                seconds(time_limit)
            ),
            false => format!("the solution {}", submission.describe()),
        };
        Outcome::new(verdict, message)
    });
    let outcome = match (ruling, failure) {
        (Err(_), Some(failure)) if both_waited || came_second && has_crashed => failure,
        (Err(mut fault), _) => {
            if came_second {
                fault.message += &format!(", after the solution {}", submission.describe());
            }
            return fault.into_outcome();
        }
        (Ok(ruling), _) if ruling.verdict.is_failure() && interactor.was_first() => ruling,
        (Ok(ruling), failure) => failure.unwrap_or(ruling),
    };
    outcome.with(|evidence| evidence.errors.clone_from(&submission.errors))
}
