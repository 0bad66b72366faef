//! How a program meets a case: through streams or files, in a dialogue, once or in several passes.
//! A solution and a brute meet it in the same way.

use inputs::text::escape;
use runner::{Runner, Usage, Wiring};

use super::checker::Checker;
use super::feedback::Feedback;
use super::helper::subject;
use super::interactor::{Interactor, Pass};
use crate::outcome::{Halt, Outcome, Verdict};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::program::{CrashKind, Executable, Ran};
use crate::role::Role;

/// Stands between the passes of a transcript, as in Kattis's own.
const PASS_BREAK: &[u8] = b"---\n";

/// Only so small an input is worth mutating, and so worth the cost of a trace.
pub const TRACED_INPUT_BYTES: usize = 1000;

pub struct Stage<'a> {
    pub problem: &'a Problem,
    pub interactor: Option<Interactor<'a>>,
    /// Missing if an interactor's verdict stands, or if it is a program that was not asked for.
    pub checker: Option<Box<dyn Checker + 'a>>,
}

/// What is wrong with a run, whatever the right answer is.
pub fn failure_of(program: &Executable, run: &Ran) -> Option<Outcome> {
    let subject = subject(program);
    if let Some(verdict) = Verdict::of(run.ending) {
        return Some(Outcome::new(verdict, format!("{subject} {}", run.describe())));
    }
    // A brute may print its answer instead.
    let is_missing = run.lacks_output_file() && program.role == Role::Solution;
    let file =
        escape(program.launch.output_file.as_ref().filter(|_| is_missing)?.as_encoded_bytes());
    let hint = match &run.written_file {
        Some(other) => format!("; it wrote {}", escape(other.as_encoded_bytes())),
        None if run.output.is_empty() => String::new(),
        None => "; standard output does not count".into(),
    };
    Some(Outcome::new(Verdict::WrongAnswer, format!("{subject} left no output file {file}{hint}")))
}

/// Words to add to a wrong answer, if the program has written a file instead of printing.
pub fn misplaced_output(run: &Ran) -> Option<String> {
    let file = escape(run.written_file.as_ref()?.as_encoded_bytes());
    Some(format!(
        "; it wrote {file} instead: print to standard output, or set `output-file = \"{file}\"` in problem.toml if the judge reads that file"
    ))
}

/// A thread that dies leaves the exit status at 0. That is a crash, unless the output is known to be right.
pub fn with_silent_crash(mut outcome: Outcome) -> Outcome {
    let is_in_doubt = matches!(
        outcome.verdict,
        Verdict::Unchecked | Verdict::WrongAnswer | Verdict::Presentation
    );
    if let Some(crash) = outcome.evidence.crash.as_ref().filter(|_| is_in_doubt) {
        let is_memory = crash.kind == CrashKind::OutOfMemory;
        outcome.verdict = if is_memory { Verdict::MemoryLimit } else { Verdict::RuntimeError };
        outcome.message = format!("a thread crashed{}", crash.place_and_cause());
        outcome.evidence.mistake = None;
    }
    outcome
}

impl Stage<'_> {
    /// The outcome is unchecked if all went well so far, and its output is still to be checked.
    pub fn play(
        &self,
        runner: &mut Runner,
        program: &Executable,
        case: &Case,
        is_recorded: bool,
    ) -> Result<Outcome, Halt> {
        let pass = Pass { is_first: true, is_recorded };
        match self.problem.rules.most_passes {
            Some(most) => self.make_passes(runner, program, case.clone(), pass, most),
            None => self.make_pass(runner, program, case, pass),
        }
    }

    /// Runs a program for its time alone: its output is thrown away, and only the first pass is made.
    pub fn time(
        &self,
        runner: &mut Runner,
        program: &Executable,
        case: &Case,
    ) -> Result<Outcome, Halt> {
        match &self.interactor {
            Some(interactor) => interactor.converse(runner, program, case, Pass::FIRST),
            None => self.run_alone(runner, program, case, Wiring::Timed),
        }
    }

    /// The output validator judges each pass, and gives the input of the next.
    fn make_passes(
        &self,
        runner: &mut Runner,
        program: &Executable,
        mut case: Case,
        mut pass: Pass,
        most: usize,
    ) -> Result<Outcome, Halt> {
        let mut usage = None;
        let mut transcripts = Vec::new();
        for number in 1..=most {
            let mut outcome = self.make_pass(runner, program, &case, pass)?;
            if let Some(checker) = self.checker.as_ref().filter(|_| !outcome.verdict.is_failure()) {
                let output = outcome.output();
                let ruling = match pass.is_first {
                    true => checker.check(runner, &case, output)?,
                    false => checker.check_later_pass(runner, &case, output)?,
                };
                outcome = outcome.ruled(ruling);
            }
            usage = usage.into_iter().chain(outcome.usage).reduce(Usage::max);
            transcripts.extend(outcome.evidence.dialogue.take());
            match (outcome.verdict, Feedback::open(runner)?.take_next_input()?) {
                (Verdict::Accepted, Some(input)) => case.input = input,
                (Verdict::WrongAnswer, Some(_)) => {
                    return Err(Halt::fault(
                        "the output validator rejects, yet leaves nextpass.in",
                    ));
                }
                _ => {
                    outcome.evidence.dialogue =
                        (!transcripts.is_empty()).then(|| transcripts.join(PASS_BREAK));
                    outcome.evidence.pass_input = (!pass.is_first).then_some(case.input);
                    if outcome.verdict.is_failure() {
                        outcome.message = format!("pass {number}: {}", outcome.message);
                    }
                    return Ok(Outcome { usage, ..outcome });
                }
            }
            pass.is_first = false;
        }
        Err(Halt::fault(format!("the output validator asks for more than {most} passes")))
    }

    fn make_pass(
        &self,
        runner: &mut Runner,
        program: &Executable,
        case: &Case,
        pass: Pass,
    ) -> Result<Outcome, Halt> {
        let may_stand_in = runner.is_warm() && case.input.len() <= TRACED_INPUT_BYTES;
        let stand_in = may_stand_in.then(|| program.stand_in.read().clone()).flatten();
        if let Some(mut stand_in) = stand_in {
            stand_in.launch.limits = program.launch.limits;
            let outcome = self.make_pass(runner, &stand_in, case, pass)?;
            // The probes may be what has stopped it, so only the program itself can fail.
            if !outcome.verdict.is_failure() && outcome.evidence.crash.is_none() {
                return Ok(outcome);
            }
        }
        let play = |runner: &mut Runner| match &self.interactor {
            Some(interactor) => interactor.converse(runner, program, case, pass),
            None => self.run_alone(runner, program, case, Wiring::Batch),
        };
        let run = |runner: &mut Runner| program.tracing(runner, play);
        // Only its own time limit ends a solution's run. Cutting it short could hide a time-out.
        let is_solution = program.role == Role::Solution;
        let (mut outcome, trace) =
            if is_solution { runner.past_any_deadline(run) } else { run(runner) }?;
        outcome.evidence.trace = trace;
        if outcome.verdict == Verdict::Accepted && self.checker.is_some() {
            outcome.verdict = Verdict::Unchecked;
        }
        Ok(outcome)
    }

    fn run_alone(
        &self,
        runner: &mut Runner,
        program: &Executable,
        case: &Case,
        wiring: Wiring,
    ) -> Result<Outcome, Halt> {
        let ran = program.run(runner, case.input.as_bytes(), |run| {
            case.equip(&mut run.programs[0]);
            run.wiring = wiring;
            run.output_cap = self.problem.rules.output_cap.unwrap_or(run.output_cap);
        })?;
        let mut outcome =
            failure_of(program, &ran).unwrap_or_else(|| Outcome::new(Verdict::Unchecked, ""));
        outcome.evidence.hint =
            misplaced_output(&ran).filter(|_| program.launch.output_file.is_none());
        let outcome = Outcome { usage: Some(ran.usage), ..outcome.with_errors_of(&ran) };
        Ok(outcome.with(|evidence| evidence.output = Some(ran.finished.output)))
    }
}
