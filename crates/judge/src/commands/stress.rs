//! `judge stress`.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use verifier::text::count;

use super::flags::{Flags, Jobs, parse_seconds};
use crate::interrupt::{self, Interrupted};
use crate::jury::{Jury, Outcome, Verdict};
use crate::problem::Problem;
use crate::report::stress::StressReport;
use crate::role::Role;
use crate::stress::{self, Budget, Tally};
use crate::{console, failures};

const TIME_FOR_ONE: Duration = Duration::from_secs(5);
const TIME_FOR_EACH_OF_MANY: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// Names or folders [default: the problem of this folder, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// The same seed tries the same inputs, on any number of jobs [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many runs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// Stop after this long [default: 5, or 2 for each of several problems]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Generate nothing larger than this [default: the bounds, or 100 for a generator program]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_size: Option<u64>,
    /// Add the failing input to the problem's saved cases
    #[arg(long)]
    keep: bool,
    /// Print a JSON object for each problem, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    arguments.jobs.start()?;
    let mut problems = arguments.flags.judgeable(&arguments.problems, false)?;
    if arguments.problems.is_empty() && problems.len() > 1 {
        problems.retain(|problem| problem.ensure_generates().map_err(console::warn).is_ok());
    }
    ensure!(!problems.is_empty(), "there is nothing to stress");
    problems.iter().try_for_each(Problem::ensure_generates)?;
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 100_000);
    let budget = match (arguments.runs, arguments.time) {
        (None, None) => {
            Budget::About(if problems.len() == 1 { TIME_FOR_ONE } else { TIME_FOR_EACH_OF_MANY })
        }
        (runs, time) => Budget::Given { runs, time },
    };
    let mut status = 0;
    for problem in &problems {
        status = status.max(stress_one(problem, arguments, seed, budget)?.exit_status());
        if interrupt::is_requested() {
            ensure!(status > 0, Interrupted);
            break;
        }
    }
    Ok(status)
}

fn stress_one(
    problem: &Problem,
    arguments: &Arguments,
    seed: u64,
    budget: Budget,
) -> Result<Verdict> {
    let name = &problem.name;
    let flags = arguments.flags.to_arguments();
    let mut report =
        StressReport { problem, seed, tally: Tally::default(), flags, is_json: arguments.json };
    let progress = console::spinner(format!("{name}: building"));
    let (jury, solution) = match Jury::with_solution(problem, &Role::ALL)? {
        Ok(built) => built,
        Err(outcome) => return progress.suspend(|| report.print_fault("build", &outcome)),
    };
    let started = Instant::now();
    let brute_time = budget.time_given().unwrap_or(TIME_FOR_ONE) / 2;
    if let Some(failure) = stress::stored::first_failure(&jury, &solution, Some(brute_time))? {
        return progress.suspend(|| report.print_fault(&failure.name, &failure.outcome));
    }
    let generator = jury.generator.as_ref().context("there is no generator")?;
    let schedule = generator.schedule(seed, arguments.max_size);
    let observe =
        |tally: &Tally| progress.set_message(format!("{name}: {} runs", HumanCount(tally.runs)));
    match stress::search(&jury, &solution, &schedule, budget, started, &mut report.tally, observe) {
        Err(error) if !error.is::<Interrupted>() => return Err(error),
        _ => {}
    }
    let Some(failure) = &report.tally.failure else {
        drop(progress);
        return report.print_clean(&jury);
    };
    let is_solutions = failure.outcome.verdict != Verdict::Fail;
    let found = format!("{name}: {} at run {}", failure.outcome.verdict, report.tally.runs);
    if progress.is_hidden() && is_solutions {
        console::note(format_args!("{found}; shrinking"));
    }
    let observe = |best: &Outcome| {
        let size = count(best.input_size(), "byte");
        progress.set_message(format!("{found}; shrunk to {size} (Ctrl-C stops here)"));
    };
    observe(&failure.outcome);
    let shrunk = stress::shrink(&jury, &solution, failure, &observe)?;
    drop(progress);
    let save = if arguments.keep && is_solutions { failures::keep } else { failures::save };
    report.print_failure(&failure.outcome, &shrunk, save(problem, &shrunk.outcome).as_deref())
}
