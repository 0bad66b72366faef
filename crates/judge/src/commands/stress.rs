//! `judge stress`.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use indicatif::HumanCount;
use inputs::search::{Parents, SearchOptions, constants_in};
use runner::Runner;
use runner::interrupt::{self, Interrupted};

use super::flags::{Jobs, parse_seconds};
use super::shrinking::SharedArguments;
use crate::event::{Event, Sink};
use crate::jury::Jury;
use crate::outcome::{Found, Outcome, Place, SearchEnd, Tally};
use crate::problem::{Checking, Problem};
use crate::program::Program;
use crate::report::Report;
use crate::role::Role;
use crate::stress::{self, Budget, Search};
use crate::{console, files};

const TIME_FOR_ONE: Duration = Duration::from_secs(5);
const TIME_FOR_EACH_OF_MANY: Duration = Duration::from_secs(2);
/// The stored cases get a third of the time at most, so a slow brute leaves most for the search.
const STORED_SHARE_DIVISOR: u32 = 3;
/// Short enough to type again.
const SEEDS: u64 = 100_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Names or folders [default: the problem of this folder, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// With --runs, the same seed tries the same inputs on any number of jobs [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many runs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// Stop after this long [default: 5, or 2 for each of several problems]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Generate no length above this [default: the bounds, or 100 for a generator program]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_size: Option<u64>,
    /// Generate no value further than this from zero, unless its bounds demand it
    #[arg(long, value_name = "N")]
    max_value: Option<u64>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    shared: SharedArguments,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    arguments.jobs.start()?;
    let report = arguments.shared.report();
    let mut problems = arguments.shared.flags.judgeable(&arguments.problems, false, &report)?;
    if arguments.problems.is_empty() && problems.len() > 1 {
        problems.retain(|problem| problem.ensure_generates().map_err(console::warn).is_ok());
    }
    ensure!(!problems.is_empty(), "there is nothing to stress");
    problems.iter().try_for_each(ensure_generates_or_draft)?;
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % SEEDS);
    let budget = match (arguments.runs, arguments.time) {
        (None, None) if problems.len() == 1 => Budget::Usual(TIME_FOR_ONE),
        (None, None) => Budget::Usual(TIME_FOR_EACH_OF_MANY),
        (runs, time) => Budget::Given { runs, time },
    };
    let mut status = 0;
    let mut has_failed = false;
    for problem in &problems {
        let result = arguments.shared.build_then(problem, seed, &report, |jury, solution| {
            search(jury, solution, arguments, seed, budget, &report)
        })?;
        status = status.max(result.exit_status(problem));
        has_failed |= result.verdict().is_failure();
        if interrupt::is_requested() {
            ensure!(has_failed, Interrupted);
            break;
        }
    }
    Ok(status)
}

fn ensure_generates_or_draft(problem: &Problem) -> Result<()> {
    let Err(error) = problem.ensure_generates() else { return Ok(()) };
    let Ok(jury) = Jury::assemble(problem, &[], &Report::default()) else { return Err(error) };
    let examples = stress::examples(&jury, &mut Runner::new()).context(error.to_string())?;
    let Ok(draft) = stress::draft(&examples) else { return Err(error) };
    bail!(
        "{error}\n\nThe stored cases suggest this:\n\ninput = '''\n{}'''\n\n\
         `judge describe --write` saves it. Then give its marked lines the statement's bounds.",
        draft.text()
    )
}

fn search(
    jury: &Jury,
    solution: &Program,
    arguments: &Arguments,
    seed: u64,
    budget: Budget,
    events: &dyn Sink,
) -> Result<(Tally, SearchEnd)> {
    let problem = jury.problem;
    let started = Instant::now();
    let mut parents = Parents::default();
    let brute_time = budget.time().map(|time| time / STORED_SHARE_DIVISOR);
    let mut tally = Tally::default();
    // A time that the user has given holds for the stored cases too.
    let most_time = arguments.time.map(|time| time / 2);
    let (mut failure, stored_left) =
        stress::stored::first_failure(jury, solution, brute_time, most_time, &mut parents)?;
    if failure.is_none() {
        // Many large stored cases must not use up the search's own time.
        let started = Instant::now()
            - started.elapsed().min(most_time.or(brute_time).unwrap_or(Duration::MAX));
        let generator = jury.generator.as_ref().context("there is no generator")?;
        let lanes = &generator.lanes(options(problem, arguments, seed));
        let may_run_warm = !arguments.shared.fresh;
        let search = Search { jury, solution, lanes, seed, budget, started, may_run_warm };
        (tally, failure) = search.run(parents, |tally: &Tally| {
            // Whatever keeps this from being shown will stop the report too.
            let _ =
                events.emit(problem, &Event::Progress(&format!("{} runs", HumanCount(tally.runs))));
        });
    }
    tally.time = started.elapsed();
    tally.stored_left = stored_left;
    let Tally { runs, dropped, .. } = tally;
    let end = match failure {
        Some(found) => {
            let place = found.place.describe(seed, runs);
            arguments.shared.shrink(
                jury,
                solution,
                found,
                &place,
                budget.is_repeatable(),
                events,
            )?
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

fn options(problem: &Problem, arguments: &Arguments, seed: u64) -> SearchOptions {
    // A right program's constants mark the special cases that a wrong one may have missed.
    let programs =
        [Role::Brute, Role::Solution].into_iter().filter_map(|role| problem.programs.get(&role));
    let sources = programs.flat_map(|name| name.files()).filter_map(|file| files::read(&file).ok());
    let texts =
        sources.filter(|bytes| !bytes.contains(&0)).map(|bytes| files::decode_lossily(&bytes));
    SearchOptions {
        seed,
        max_size: arguments.max_size,
        max_value: arguments.max_value,
        constants: texts.flat_map(|text| constants_in(&text)).collect(),
        has_hacks: problem.settings.online_judge().is_some_and(|judge| judge.has_hacks),
        has_tolerance: matches!(&problem.checking, Checking::Comparison(rules) if rules.tolerance.is_some()),
    }
}
