//! One submission, built, with what it will be run on: stored cases, past failures, generated cases.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::Result;
use inputs::generation::Plan;
use inputs::search::SearchOptions;
use inputs::text::escape;
use itertools::Itertools;
use runner::Runner;
use runner::interrupt::Interrupted;

use crate::event::{Event, Sink};
use crate::jury::{Jury, Need};
use crate::outcome::{CrossCheck, Halt, Judged, Outcome, Verdict};
use crate::problem::Problem;
use crate::problem::case::Case;
use crate::problem::cases::Cases;
use crate::problem::past_failures::{self, PastFailure};
use crate::program::{Executable, Program, Source};
use crate::role::Role;

/// The generated set is the same in every run.
const SEED: u64 = 1;
/// How many seeds a generated case gets to pass the filter. There are many cases, so one that
/// is dropped matters little.
const FILTER_ATTEMPTS: u64 = 3;

#[derive(Clone, Copy)]
pub enum Selection<'a> {
    Everything { max_size: Option<u64> },
    Stored,
    Only(&'a Path),
}

pub struct Suite<'a> {
    pub problem: &'a Problem,
    /// A failed build counts as the only case.
    built: Result<(Arc<Jury<'a>>, Program), Outcome>,
    stored: Cases,
    past_failures: Vec<PastFailure>,
    plans: Vec<Plan>,
    /// Generated cases after the first time-out are skipped: each could cost the whole limit.
    first_time_out: AtomicUsize,
}

enum Origin<'a> {
    Stored,
    Past(&'a PastFailure),
    /// With the index of its plan.
    Generated(usize),
}

impl<'a> Suite<'a> {
    pub fn prepare(
        problem: &'a Problem,
        solution: Source,
        selection: Selection,
        events: &dyn Sink,
    ) -> Result<Self> {
        let (stored, roles): (_, &[Role]) = match selection {
            Selection::Everything { .. } => (problem.cases.list()?, &Role::ALL),
            Selection::Stored => (problem.cases.list()?, &Role::JUDGING),
            Selection::Only(path) => (problem.cases_at(path)?, &Role::JUDGING),
        };
        if let Some(note) = stored.note_on_passed_over() {
            events.emit(problem, &Event::Note(&note))?;
        }
        if matches!(selection, Selection::Everything { .. }) && problem.generates_from_draft() {
            let lines = problem.marked_lines().iter().map(|line| line.number).join(", ");
            let note = format!(
                "no cases are generated while the description is a draft; these lines are marked `# seen`: {lines}"
            );
            events.emit(problem, &Event::Note(&note))?;
        }
        let built = Jury::with_solution(problem, solution.inspected(), roles, events);
        let built = built.map(|(jury, solution)| (Arc::new(jury), solution));
        let past_failures = match selection {
            Selection::Only(_) => Vec::new(),
            _ => past_failures::recall(problem),
        };
        Ok(Self { past_failures, ..Self::new(problem, built, stored, selection)? })
    }

    /// Every case, for one of several submissions that share a jury.
    pub fn of_submission(
        jury: &Arc<Jury<'a>>,
        submission: Result<Program>,
        own_input: Option<&Path>,
    ) -> Result<Self> {
        let mut stored = jury.problem.cases.list()?;
        own_input.into_iter().for_each(|input| stored.add(input));
        let built = submission.map(|program| (jury.clone(), program));
        Self::new(jury.problem, built, stored, Selection::Everything { max_size: None })
    }

    fn new(
        problem: &'a Problem,
        built: Result<(Arc<Jury<'a>>, Program)>,
        stored: Cases,
        selection: Selection,
    ) -> Result<Self> {
        let built = match built {
            Ok(built) => Ok(built),
            Err(error) => Err(Halt::outcome_in(error)?),
        };
        let generator = built.as_ref().ok().and_then(|(jury, _)| jury.generator.as_ref());
        // An input from a draft may be illegal, and must not fail a right solution.
        let generator = generator.filter(|_| !problem.generates_from_draft());
        let plans = match (selection, generator) {
            (Selection::Everything { max_size }, Some(generator)) => generator
                .lanes(SearchOptions { seed: SEED, max_size, ..SearchOptions::default() })
                .test_set(),
            _ => Vec::new(),
        };
        let first_time_out = AtomicUsize::new(usize::MAX);
        Ok(Self { problem, built, stored, past_failures: Vec::new(), plans, first_time_out })
    }

    pub fn can_check_answers(&self) -> bool {
        self.problem.knows_answers() || self.stored.readable().any(|case| case.answer().is_some())
    }

    pub fn count(&self) -> usize {
        if self.built.is_ok() {
            self.stored.count() + self.past_failures.len() + self.plans.len()
        } else {
            1
        }
    }

    fn origin(&self, case: usize) -> Origin<'_> {
        let Some(index) = case.checked_sub(self.stored.count()) else { return Origin::Stored };
        match self.past_failures.get(index) {
            Some(failure) => Origin::Past(failure),
            None => Origin::Generated(index - self.past_failures.len()),
        }
    }

    pub(super) fn programs(&self) -> Option<(&Jury<'a>, &Program)> {
        self.built.as_ref().ok().map(|(jury, solution)| (&**jury, solution))
    }

    pub(super) fn is_built(&self) -> bool {
        self.built.is_ok()
    }

    pub(super) fn name(&self, case: usize, outcome: Outcome) -> Judged {
        match self.origin(case) {
            _ if !self.is_built() => Judged::named("build", outcome),
            Origin::Past(PastFailure { path, .. }) => {
                let stem = path.file_stem().unwrap_or_default().as_encoded_bytes();
                let name = format!("{}/{}", past_failures::FOLDER, escape(stem));
                Judged { path: Some(path.clone()), ..Judged::named(name, outcome) }
            }
            Origin::Generated(index) => {
                let name = format!("generated/{:02}-{}", index + 1, self.plans[index].shape);
                Judged { is_generated: true, ..Judged::named(name, outcome) }
            }
            Origin::Stored => Judged {
                path: self.stored.path(case),
                ..Judged::named(self.stored.name(case), outcome)
            },
        }
    }

    pub(super) fn skip(&self, case: usize) -> Option<Outcome> {
        let is_skipped = case >= self.stored.count() && case > self.first_time_out.load(Relaxed);
        is_skipped.then(|| Outcome::new(Verdict::Unchecked, "skipped after a time-out"))
    }

    pub(super) fn judge(
        &self,
        runner: &mut Runner,
        case: usize,
        is_shown: impl Fn(&Outcome) -> bool,
    ) -> Result<Outcome> {
        if let Some(skipped) = self.skip(case) {
            return Ok(skipped);
        }
        let (jury, solution) = match &self.built {
            Ok(built) => built,
            Err(failed_build) => return Ok(failed_build.clone()),
        };
        let mut outcome = match self.origin(case) {
            Origin::Generated(index) => {
                try_generated(jury, runner, solution.judged(), self.plans[index])?
            }
            Origin::Past(failure) => try_again(jury, runner, solution, failure.case.clone())?,
            Origin::Stored => match self.stored.load(case) {
                Ok(case) => jury.try_case(runner, solution.judged(), case, Need::Always)?,
                Err(error) => Halt::from(error).into_outcome()?,
            },
        };
        let is_stored = case < self.stored.count();
        if is_stored && outcome.verdict == Verdict::Unchecked && !self.problem.knows_answers() {
            outcome.message = self.stored.why_unanswered(case).unwrap_or(outcome.message);
        }
        if outcome.verdict == Verdict::TimeLimit {
            self.first_time_out.fetch_min(case, Relaxed);
        }
        if is_shown(&outcome) {
            jury.record(runner, solution.judged(), &mut outcome)?;
        }
        Ok(outcome)
    }
}

/// An input that today's rules reject is no fault of anyone's.
fn try_again(
    jury: &Jury,
    runner: &mut Runner,
    solution: &Program,
    case: Case,
) -> Result<Outcome, Interrupted> {
    let mut outcome = jury.try_case(runner, solution.judged(), case, Need::IfQuick)?;
    if outcome.verdict == Verdict::Fail {
        return Ok(Outcome::new(Verdict::Unchecked, outcome.message));
    }
    for check in CrossCheck::ALL {
        jury.cross_check(runner, solution, &mut outcome, check)?;
    }
    Ok(outcome)
}

fn try_generated(
    jury: &Jury,
    runner: &mut Runner,
    solution: &Executable,
    plan: Plan,
) -> Result<Outcome, Interrupted> {
    match jury.generate_legal(runner, plan, FILTER_ATTEMPTS) {
        Ok(Some(made)) => {
            jury.try_case(runner, solution, Case::generated(made.text, made.extent), Need::IfQuick)
        }
        Ok(None) => Ok(Outcome::new(Verdict::Unchecked, "dropped by the filter")),
        Err(halt) => halt.into_outcome(),
    }
}
