//! The search that `stress` and `why` share.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::HumanCount;
use inputs::search::{Parents, SearchOptions, constants_in};

use super::shrinking::SharedArguments;
use crate::event::{Event, Sink};
use crate::files;
use crate::jury::Jury;
use crate::outcome::{Found, Outcome, Place, SearchEnd, Tally};
use crate::problem::{Checking, Problem};
use crate::program::Program;
use crate::role::Role;
use crate::stress::{self, Budget, Search};

/// The stored cases get a third of the time at most, so a slow brute leaves most for the search.
const STORED_SHARE_DIVISOR: u32 = 3;
/// Short enough to type again.
const SEEDS: u64 = 100_000;

impl SharedArguments {
    /// Runs the stored cases, searches, and shrinks what it finds.
    pub fn search(
        &self,
        jury: &Jury,
        solution: &Program,
        options: SearchOptions,
        budget: Budget,
        events: &dyn Sink,
    ) -> Result<(Tally, SearchEnd)> {
        let (problem, seed) = (jury.problem, options.seed);
        let started = Instant::now();
        let mut parents = Parents::default();
        let brute_time = budget.time().map(|time| time / STORED_SHARE_DIVISOR);
        let mut tally = Tally::default();
        // A time that the user has given holds for the stored cases too.
        let most_time =
            budget.time().filter(|_| matches!(budget, Budget::Given { .. })).map(|time| time / 2);
        let (mut failure, stored_left) =
            stress::stored::first_failure(jury, solution, brute_time, most_time, &mut parents)?;
        if failure.is_none() {
            // Many large stored cases must not use up the search's own time.
            let started = Instant::now()
                - started.elapsed().min(most_time.or(brute_time).unwrap_or(Duration::MAX));
            problem.ensure_generates()?;
            let generator = jury.generator.as_ref().context("there is no generator")?;
            let lanes = &generator.lanes(options);
            let may_run_warm = !self.fresh;
            let search = Search {
                jury,
                solution,
                lanes,
                seed,
                budget,
                started,
                may_run_warm,
                follows_code: true,
            };
            (tally, failure) = search.run(parents, |tally: &Tally| {
                // Whatever keeps this from being shown will stop the report too.
                let _ = events
                    .emit(problem, &Event::Progress(&format!("{} runs", HumanCount(tally.runs))));
            });
        }
        tally.time = started.elapsed();
        tally.stored_left = stored_left;
        let Tally { runs, dropped, .. } = tally;
        let end = match failure {
            Some(found) => {
                let place = found.place.describe(seed, runs);
                self.shrink(jury, solution, found, &place, budget.is_repeatable(), events)?
            }
            None if tally.drops_nearly_all() => {
                let outcome = Outcome::fault(format!(
                    "the filter dropped {dropped} of {} inputs; put more of its rules in the description",
                    dropped + runs
                ));
                SearchEnd::Stopped(Found { outcome, place: Place::Named(format!("seed {seed}")) })
            }
            None => SearchEnd::Clean {
                is_capped: jury.reach().is_capped(),
                brute_flaw: jury.brute_flaw(),
                slowest: jury.slowest_program(solution),
            },
        };
        Ok((tally, end))
    }
}

pub fn new_seed() -> u64 {
    RandomState::new().hash_one(()) % SEEDS
}

pub fn options(problem: &Problem, seed: u64) -> SearchOptions {
    // A right program's constants mark the special cases that a wrong one may have missed.
    let programs =
        [Role::Brute, Role::Solution].into_iter().filter_map(|role| problem.programs.get(&role));
    let sources = programs.flat_map(|name| name.files()).filter_map(|file| files::read(&file).ok());
    let texts =
        sources.filter(|bytes| !bytes.contains(&0)).map(|bytes| files::decode_lossily(&bytes));
    SearchOptions {
        seed,
        max_size: None,
        max_value: None,
        constants: texts.flat_map(|text| constants_in(&text)).collect(),
        has_hacks: problem.settings.online_judge().is_some_and(|judge| judge.has_hacks),
        has_tolerance: matches!(&problem.checking, Checking::Comparison(rules) if rules.tolerance.is_some()),
    }
}
