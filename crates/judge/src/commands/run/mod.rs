//! `judge run`.

mod input;
mod keeping;

use anyhow::{Context, Result, ensure};
use inputs::text::escape;
use itertools::Itertools;
use runner::attended::{self, Attended, Input};
use runner::{Finished, Runner};

use super::flags::Flags;
use super::naming;
use crate::console::{self, FAINT, paint};
use crate::event::Event;
use crate::files;
use crate::jury::{self, Jury, Need};
use crate::outcome::{Halt, Outcome, Verdict};
use crate::problem::case::{Answer, AnswerSource, Case, Expected};
use crate::problem::{Problem, pasted};
use crate::report::{Report, badge, table};
use crate::role::Role;
use crate::settings::ProblemKind;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem (not needed inside it), then a file, a stored case or `last` [default: standard input]
    #[arg(value_name = "ARGUMENT", num_args = 0..=2)]
    words: Vec<String>,
    /// The right answer to this input
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    expect: Option<String>,
    /// Add the input to the problem's cases
    #[arg(long)]
    keep: bool,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(arguments: &mut Arguments) -> Result<u8> {
    let (mut problem, input) = naming::choose(&arguments.words, &mut arguments.flags)?;
    let is_interactive = problem.kind == ProblemKind::Interactive || problem.has(Role::Interactor);
    ensure!(
        !is_interactive || arguments.expect.is_none() && !arguments.keep,
        "{} is interactive, so an input has no answer to expect or to keep",
        problem.name
    );
    let report = Report::default();
    if !is_interactive || input.is_some() {
        problem.ensure_judgeable()?;
        problem = jury::complete(problem, &report)?;
    }
    let mut case = input.map(|name| naming::find_case(&problem, name)).transpose()?;
    if let Some((case, name)) = case.take_if(|_| is_interactive).zip(input) {
        return play(&problem, case, name);
    }
    let solution = jury::build(&problem, problem.solution()?, &report)?;
    let mut launch = solution.judged().launch.clone();
    console::clear_progress();

    let mut begun = Vec::new();
    if is_interactive {
        console::note(paint(FAINT, "you play the judge: type its lines; Ctrl-D ends"));
    } else if case.is_none() {
        let must_end = arguments.expect.is_some() || arguments.keep;
        match input::read_ahead(launch.input_file.is_some(), must_end)? {
            Input::Whole(bytes) => case = Some(input::case_of(&bytes)?),
            Input::Begun(bytes) => begun = bytes,
        }
    }
    if let Some(case) = case.as_mut().filter(|_| problem.format().is_some()) {
        // As `test` gives it.
        case.input = files::tidy(&case.input);
    }
    let has_answer =
        arguments.expect.is_some() || case.as_ref().is_some_and(|it| it.answer().is_some());
    let can_check = !is_interactive && (has_answer || problem.knows_answers());
    if let Some(setup) = problem.setup_of(case.as_ref()) {
        setup.give_to(&mut launch);
    }
    let given =
        case.as_ref().map_or(Input::Begun(begun), |it| Input::Whole(it.input.clone().into()));
    let Attended { finished, input } = attended::run(launch, given, can_check || arguments.keep)?;

    let mut case = case.or(input.map(|bytes| Case::saved(&files::decode_lossily(&bytes), None)));
    if let (Some(case), Some(text)) = (&mut case, &arguments.expect) {
        let text = pasted::clean(files::with_line_feeds(text));
        case.expected = Expected::Known(Answer::new(text, AnswerSource::Flag));
    }
    let finished = solution.judged().interpret(finished);
    let outcome = match (jury::failure_of(solution.judged(), &finished), &case) {
        (Some(failure), _) => failure,
        (None, _) if !can_check => Outcome::new(Verdict::Unchecked, ""),
        (None, Some(case)) => check(&problem, case.clone(), &finished)?,
        (None, None) => Outcome::new(Verdict::Unchecked, "the input did not end"),
    };
    let mut outcome = jury::with_silent_crash(outcome.with_errors_of(&finished));
    if outcome.verdict == Verdict::RuntimeError && outcome.crash_place().is_none() {
        outcome.evidence.case.clone_from(&case);
        find_line(&problem, &mut outcome)?;
    }
    let mut outcome = Some(outcome).filter(|it| can_check || it.verdict.is_failure());
    if let Some(outcome) = outcome.as_mut().filter(|it| it.verdict == Verdict::WrongAnswer) {
        outcome
            .message
            .extend(jury::misplaced_output(&finished).filter(|_| problem.output_file.is_none()));
    }
    print_result(&problem, &finished, outcome.as_ref());
    if arguments.keep {
        keeping::keep(&problem, &case.context("the input did not end, so it is not kept")?)?;
    }
    Ok(outcome.map_or(0, |outcome| outcome.verdict.exit_status()))
}

/// Has the interactor play a case, and shows the dialogue.
fn play(problem: &Problem, case: Case, name: &str) -> Result<u8> {
    let (report, runner) = (Report::default(), &mut Runner::new());
    let (jury, solution) =
        Jury::with_solution(problem, problem.solution()?, &Role::JUDGING, &report)?;
    let mut outcome = jury.try_case(runner, solution.judged(), case, Need::IfQuick)?;
    jury.record(runner, solution.judged(), &mut outcome)?;
    console::print_raw(outcome.evidence.dialogue.as_deref().unwrap_or_default())?;
    console::note(files::decode_lossily(&outcome.evidence.errors).trim_end());
    console::note(format_args!(
        "{}  {}  {}",
        badge(outcome.verdict),
        escape(name.as_bytes()),
        outcome.message
    ));
    Ok(outcome.verdict.exit_status())
}

fn check(problem: &Problem, case: Case, finished: &Finished) -> Result<Outcome> {
    let mut roles = Role::JUDGING.to_vec();
    roles.retain(|&role| role != Role::Brute || case.answer().is_none());
    match Jury::assemble(problem, &roles, &Report::default()) {
        Ok(jury) => Ok(jury.try_output(&mut Runner::new(), case, finished.output.clone())?),
        Err(error) => Halt::outcome_in(error),
    }
}

/// Runs a crash again in the checked build, if its input is known.
fn find_line(problem: &Problem, crash: &mut Outcome) -> Result<()> {
    if crash.input().is_some() {
        let quiet = |_: &Problem, _: &Event| Ok(());
        let (jury, solution) =
            Jury::with_solution(problem, problem.solution()?.inspected(), &[], &quiet)?;
        jury.inspect(&mut Runner::new(), &solution, crash)?;
    }
    Ok(())
}

fn print_result(problem: &Problem, finished: &Finished, outcome: Option<&Outcome>) {
    let usage = table::against(finished.usage.cpu, finished.usage.memory_kb, problem.limits);
    let verdict = outcome.map(|outcome| badge(outcome.verdict));
    let message = outcome.map(|outcome| outcome.message.clone()).filter(|text| !text.is_empty());
    let mut parts = verdict.into_iter().chain([paint(FAINT, usage.join(", "))]).chain(message);
    // The program's last line may lack its line break.
    console::note(format_args!("\n{}", parts.join("  ")));
}
