//! `judge stress`.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anstream::eprintln;
use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use verifier::text::count;

use super::options::{Jobs, Options, parse_seconds};
use crate::interrupt::{self, Interrupted};
use crate::jury::{Jury, Outcome, Ruling, Verdict};
use crate::problem::{Problem, Role};
use crate::report::stress::StressReport;
use crate::report::{self, replay};
use crate::stress::{self, Budget, Tally};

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
    options: Options,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    arguments.jobs.start()?;
    let mut problems = arguments.options.judgeable(&arguments.problems, false)?;
    if arguments.problems.is_empty() && problems.len() > 1 {
        problems.retain(|problem| problem.ensure_generates().map_err(report::warn).is_ok());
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
    let (name, flags) = (&problem.name, arguments.options.to_arguments());
    let mut report =
        StressReport { problem, seed, tally: Tally::default(), flags, is_json: arguments.json };
    let progress = report::spinner(format!("{name}: building"));
    let (jury, entry) = match Jury::with_entry(problem, &Role::ALL) {
        Ok(built) => built,
        Err(error) => {
            return progress.suspend(|| report.print_fault("build", &Ruling::catch(error)?));
        }
    };
    if let Some((case, outcome)) = stress::first_unsound_case(&jury)? {
        return progress.suspend(|| report.print_fault(&case, &outcome));
    }
    let schedule = jury.schedule(seed, arguments.max_size).context("there is no generator")?;
    let observe =
        |tally: &Tally| progress.set_message(format!("{name}: {} runs", HumanCount(tally.runs)));
    match stress::search(&jury, &entry, &schedule, budget, &mut report.tally, observe) {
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
        eprintln!("{found}; shrinking");
    }
    let observe = |best: &Outcome| {
        let size = count(best.input_size(), "byte");
        progress.set_message(format!("{found}; shrunk to {size} (Ctrl-C stops here)"));
    };
    observe(&failure.outcome);
    let shrunk = stress::shrink(&jury, &entry, failure, &observe)?;
    drop(progress);
    let save = if arguments.keep && is_solutions { replay::keep } else { replay::save };
    report.print_failure(&failure.outcome, &shrunk, save(problem, &shrunk.outcome).as_deref())
}
