//! What `stress`, `shrink` and `why` share: their flags, and what they do with a failure.

use std::time::Duration;

use anyhow::Result;
use inputs::text::count;
use runner::Runner;

use super::flags::Flags;
use crate::console::warn;
use crate::event::{Event, Sink};
use crate::failures;
use crate::files::shown;
use crate::jury::Jury;
use crate::outcome::{
    Found, Halt, Outcome, Place, SearchEnd, SearchResult, Shrunk, Tally, Verdict,
};
use crate::problem::case::Case;
use crate::problem::{Problem, near_misses};
use crate::program::Program;
use crate::report::{Report, Results};
use crate::role::Role;
use crate::stress::Shrinking;

#[derive(clap::Args)]
pub struct SharedArguments {
    /// Add the failing input to the problem's saved cases
    #[arg(long)]
    pub keep: bool,
    /// Start every program afresh, instead of keeping it warm
    #[arg(long)]
    pub fresh: bool,
    /// Print a JSON object for each problem, and nothing else
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub flags: Flags,
    /// Set if shrinking must take less than its usual time.
    #[arg(skip)]
    pub shrinking_time: Option<Duration>,
}

impl SharedArguments {
    pub fn report(&self) -> Report {
        self.flags.report().with_json(self.json, Results::Errors)
    }

    /// Builds the programs, has `search` work with them, and tells of the result.
    pub fn build_then(
        &self,
        problem: &Problem,
        seed: u64,
        events: &dyn Sink,
        search: impl FnOnce(&Jury, &Program) -> Result<(Tally, SearchEnd)>,
    ) -> Result<SearchResult> {
        let (tally, end) =
            match Jury::with_solution(problem, problem.solution()?.inspected(), &Role::ALL, events)
            {
                Ok((jury, solution)) => {
                    jury.note_missing_checks(&solution, events)?;
                    search(&jury, &solution)?
                }
                Err(error) => {
                    let found = Found {
                        outcome: Halt::outcome_in(error)?,
                        place: Place::Named("build".into()),
                    };
                    (Tally::default(), SearchEnd::Stopped(found))
                }
            };
        let result =
            SearchResult { seed, is_over_draft: problem.generates_from_draft(), tally, end };
        events.emit(problem, &Event::Searched(&result)).map(|()| result)
    }

    /// Judges one input, and shrinks it unless it passes.
    pub fn try_input(
        &self,
        jury: &Jury,
        solution: &Program,
        case: Case,
        name: &str,
        events: &dyn Sink,
    ) -> Result<(Tally, SearchEnd)> {
        events.emit(jury.problem, &Event::Progress(&format!("running {name}")))?;
        let outcome = jury.try_thoroughly(&mut Runner::new(), solution, case)?;
        self.shrink_unless_passed(jury, solution, outcome, name, events)
    }

    pub fn shrink_unless_passed(
        &self,
        jury: &Jury,
        solution: &Program,
        outcome: Outcome,
        name: &str,
        events: &dyn Sink,
    ) -> Result<(Tally, SearchEnd)> {
        let mut tally = Tally::default();
        tally.add(&outcome);
        tally.time = outcome.usage.map(|usage| usage.wall).unwrap_or_default();
        let has_passed = outcome.verdict == Verdict::Accepted
            || outcome.verdict == Verdict::Unchecked && !jury.problem.knows_answers();
        let found = Found { outcome, place: Place::Named(name.into()) };
        let end = match has_passed {
            true => SearchEnd::Passed(found),
            false => self.shrink(jury, solution, found, name, false, events)?,
        };
        Ok((tally, end))
    }

    /// Shrinks what was found at `place`, and saves the result.
    pub fn shrink(
        &self,
        jury: &Jury,
        solution: &Program,
        found: Found,
        place: &str,
        is_repeatable: bool,
        events: &dyn Sink,
    ) -> Result<SearchEnd> {
        let problem = jury.problem;
        let observe = &|best: &Outcome| {
            let size = count(best.input_size(), "byte");
            let text = format!("shrunk to {size} (Ctrl-C stops here)");
            // Whatever keeps this from being shown will stop the report too.
            let _ = events.emit(problem, &Event::Progress(&text));
        };
        if found.outcome.verdict != Verdict::Fail {
            let text = format!("{} at {place}; shrinking", found.outcome.verdict);
            events.emit(problem, &Event::Interim(&text))?;
        }
        let may_run_warm = !self.fresh;
        let mut shrunk = Shrinking {
            jury,
            solution,
            is_repeatable,
            may_run_warm,
            most_time: self.shrinking_time,
            observe,
        }
        .run(&found);
        let outcome = &mut shrunk.outcome;
        match (outcome.verdict, &found.place) {
            (Verdict::Unchecked, _) => {
                outcome.message += ", and no smaller piece of it was found to fail";
                return Ok(SearchEnd::Passed(Found { outcome: shrunk.outcome, ..found }));
            }
            // A time-out is explained by the shape of its input more than by its values.
            (Verdict::TimeLimit, Place::Generated { shape }) => {
                outcome.message += &format!(", on an input of the shape {shape}");
            }
            _ => {}
        }
        if shrunk.is_flaky {
            outcome.message += "; flaky: the same input does not always fail in this way";
        }
        self.save(problem, &mut shrunk);
        Ok(SearchEnd::Shrunk(shrunk.into()))
    }

    /// The smallest input that is known to be legal is remembered, or under `--keep` becomes a case.
    fn save(&self, problem: &Problem, shrunk: &mut Shrunk) {
        let mut is_kept = self.keep && shrunk.outcome.verdict != Verdict::Fail;
        if let Some((role, file)) = near_misses::unused_guard(problem).filter(|_| is_kept) {
            let file = shown(&file);
            warn(format!("the input is not kept: {file} may be a {role} that rejects it"));
            is_kept = false;
        }
        let keep = if is_kept { failures::keep } else { failures::remember };
        let saver = |is_guessed: bool| match is_guessed && !problem.has(Role::Validator) {
            true => failures::save,
            false => keep,
        };
        let Found { outcome: original, place } = &shrunk.original;
        let is_drafted = problem.generates_from_draft() && matches!(place, Place::Generated { .. });
        let is_shrunk_by_draft =
            !problem.marked_lines().is_empty() && shrunk.outcome.input() != original.input();
        let is_shrunk_by_guess = shrunk.is_inferred || is_shrunk_by_draft;
        shrunk.saved = saver(is_drafted || is_shrunk_by_guess)(problem, &shrunk.outcome);
        if is_shrunk_by_guess && !is_drafted {
            let save = if problem.has(Role::Validator) { failures::save } else { keep };
            shrunk.saved_original = save(problem, original);
        }
    }
}
