//! `judge stress`.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use indicatif::{HumanCount, ProgressBar};
use verifier::search::{Parents, Scope, constants_in};
use verifier::text::count;

use super::flags::{Flags, Jobs, parse_seconds};
use super::notices;
use crate::interrupt::{self, Interrupted};
use crate::jury::{Jury, Outcome, Verdict};
use crate::problem::Problem;
use crate::process::{Launch, Runner};
use crate::report::stress::{Saved, StressReport};
use crate::role::Role;
use crate::stress::{self, Budget, Search, Shrinking, Tally};
use crate::{console, failures, files};

const TIME_FOR_ONE: Duration = Duration::from_secs(5);
const TIME_FOR_EACH_OF_MANY: Duration = Duration::from_secs(2);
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

/// Those that `shrink` takes too.
#[derive(clap::Args)]
pub struct SharedArguments {
    /// Add the failing input to the problem's saved cases
    #[arg(long)]
    pub keep: bool,
    /// Start every program afresh, instead of forking it from a warm process
    #[arg(long)]
    pub fresh: bool,
    /// Print a JSON object for each problem, and nothing else
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub flags: Flags,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    arguments.jobs.start()?;
    let mut problems = arguments.shared.flags.judgeable(&arguments.problems, false)?;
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
    for problem in &mut problems {
        problem.may_run_warm = !arguments.shared.fresh;
        status = status.max(stress_one(problem, arguments, seed, budget)?.exit_status());
        if interrupt::is_requested() {
            ensure!(status > 0, Interrupted);
            break;
        }
    }
    Ok(status)
}

fn ensure_generates_or_draft(problem: &Problem) -> Result<()> {
    let Err(error) = problem.ensure_generates() else { return Ok(()) };
    let Ok(jury) = Jury::build(problem, &[])? else { return Err(error) };
    let examples = stress::examples(&jury, &mut Runner::new()).unwrap_or_default();
    let Ok(draft) = stress::draft(&examples) else { return Err(error) };
    bail!(
        "{error}\n\nThe stored cases suggest this:\n\ninput = '''\n{}'''\n\n\
         `judge describe --write` saves it. Then widen its bounds to those of the statement.",
        draft.text()
    )
}

fn stress_one(
    problem: &Problem,
    arguments: &Arguments,
    seed: u64,
    budget: Budget,
) -> Result<Verdict> {
    let mut report = arguments.shared.report(problem, seed);
    let progress = console::spinner(format!("{}: building", problem.name));
    let (jury, solution) = match Jury::with_solution(problem, &Role::ALL)? {
        Ok(built) => built,
        Err(outcome) => return progress.suspend(|| report.print_fault("build", &outcome)),
    };
    progress.suspend(|| notices::print_warnings(problem));
    let started = Instant::now();
    let mut parents = Parents::default();
    // A brute that is slow on the stored cases must leave time for the search.
    let brute_time = budget.time().map(|time| time / 3);
    report.tally.failure =
        stress::stored::first_failure(&jury, &solution, brute_time, &mut parents)?;
    if report.tally.failure.is_none() {
        // Many large stored cases must not use up the search's own time either.
        let counted = started.elapsed().min(brute_time.unwrap_or(Duration::MAX));
        let started = Instant::now() - counted;
        let generator = jury.generator.as_ref().context("there is no generator")?;
        let lanes = &generator.lanes(scope(problem, arguments, seed));
        let search = Search { jury: &jury, solution: &solution, lanes, seed, budget, started };
        report.tally = search.run(parents, |tally: &Tally| {
            if !progress.is_hidden() {
                progress.set_message(format!("{}: {} runs", problem.name, HumanCount(tally.runs)));
            }
        });
    }
    report.tally.time = started.elapsed();
    let Some(input) =
        report.tally.failure.as_ref().map(|it| it.outcome.input().unwrap_or_default())
    else {
        drop(progress);
        return report.print_clean(&jury);
    };
    arguments.shared.shrink_and_report(
        &jury,
        &solution,
        &report,
        input,
        budget.is_repeatable(),
        progress,
    )
}

fn scope(problem: &Problem, arguments: &Arguments, seed: u64) -> Scope {
    // A right program's constants mark the special cases that a wrong one may have missed.
    let programs =
        [Role::Brute, Role::Solution].into_iter().filter_map(|role| problem.programs.get(&role));
    let sources = programs.flat_map(|name| name.files()).filter_map(|file| files::read(&file).ok());
    let texts =
        sources.filter(|bytes| !bytes.contains(&0)).map(|bytes| files::decode_lossily(&bytes));
    Scope {
        seed,
        max_size: arguments.max_size,
        max_value: arguments.max_value,
        constants: texts.flat_map(|text| constants_in(&text)).collect(),
        has_hacks: problem.settings.online_judge().is_some_and(|judge| judge.has_hacks),
    }
}

impl SharedArguments {
    pub fn report<'a>(&self, problem: &'a Problem, seed: u64) -> StressReport<'a> {
        let flags = self.flags.to_arguments();
        StressReport { problem, seed, tally: Tally::default(), flags, is_json: self.json }
    }

    /// Shrinks the failure in the report's tally, whose input is `input`.
    pub fn shrink_and_report(
        &self,
        jury: &Jury,
        solution: &Launch,
        report: &StressReport,
        input: &str,
        is_repeatable: bool,
        progress: ProgressBar,
    ) -> Result<Verdict> {
        let problem = jury.problem;
        let found = report.tally.failure.as_ref().context("there is no failure to shrink")?;
        let heading = format!("{}: {} at {}", problem.name, found.outcome.verdict, report.place());
        if progress.is_hidden() && found.outcome.verdict != Verdict::Fail {
            console::note(format_args!("{heading}; shrinking"));
        }
        let show = |bytes: usize| {
            progress.set_message(format!(
                "{heading}; shrunk to {} (Ctrl-C stops here)",
                count(bytes, "byte")
            ));
        };
        show(input.len());
        let observe = &|best: &Outcome| show(best.input_size());
        let shrunk = Shrinking { jury, solution, is_repeatable, observe }.run(input, found)?;
        drop(progress);

        let is_kept = self.keep && shrunk.outcome.verdict != Verdict::Fail;
        let save = if is_kept { failures::keep } else { failures::save };
        let saved = Saved {
            input: save(problem, &shrunk.outcome),
            original: shrunk.is_inferred.then(|| failures::save_input(problem, input)).flatten(),
        };
        report.print_failure(input.len(), &shrunk, &saved)
    }
}
