//! `judge stress`.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use inputs::search::SearchOptions;
use runner::Runner;
use runner::interrupt::{self, Interrupted};

use super::flags::{Jobs, parse_seconds};
use super::searching::{new_seed, options};
use super::shrinking::SharedArguments;
use crate::console;
use crate::jury::Jury;
use crate::problem::Problem;
use crate::report::Report;
use crate::stress::{self, Budget};

const TIME_FOR_ONE: Duration = Duration::from_secs(5);
const TIME_FOR_EACH_OF_MANY: Duration = Duration::from_secs(2);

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
    let seed = arguments.seed.unwrap_or_else(new_seed);
    let budget = match (arguments.runs, arguments.time) {
        (None, None) if problems.len() == 1 => Budget::Usual(TIME_FOR_ONE),
        (None, None) => Budget::Usual(TIME_FOR_EACH_OF_MANY),
        (runs, time) => Budget::Given { runs, time },
    };
    let mut status = 0;
    let mut has_failed = false;
    for problem in &problems {
        let result = arguments.shared.build_then(problem, seed, &report, |jury, solution| {
            let options = SearchOptions {
                max_size: arguments.max_size,
                max_value: arguments.max_value,
                ..options(problem, seed)
            };
            arguments.shared.search(jury, solution, options, budget, &report)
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
