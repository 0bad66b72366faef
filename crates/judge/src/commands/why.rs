//! `judge why`.

use std::time::{Duration, Instant};

use anyhow::Result;
use runner::{Runner, interrupt};

use super::flags::{Jobs, parse_seconds};
use super::naming;
use super::searching::{new_seed, options};
use super::shrinking::SharedArguments;
use crate::event::{Event, Sink};
use crate::files::shown;
use crate::jury::{self, Jury};
use crate::outcome::{Diagnosis, SearchEnd, Tally, Verdict};
use crate::problem::{Problem, past_failures};
use crate::program::Program;
use crate::stress::Budget;
use crate::why::{self, Inquiry};

/// The parts of the time that finding a failure, and shrinking it, may take.
const SEARCH_SHARE: f64 = 0.6;
const SHRINKING_SHARE: f64 = 0.12;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem (not needed inside it), then a file or a stored case [default: the last failure, or a new one]
    #[arg(value_name = "ARGUMENT", num_args = 0..=2)]
    words: Vec<String>,
    /// Stop after about this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "15")]
    time: Duration,
    /// The seed of the inputs that are generated [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    shared: SharedArguments,
}

pub fn run(arguments: &mut Arguments) -> Result<u8> {
    arguments.jobs.start()?;
    arguments.shared.shrinking_time = Some(arguments.time.mul_f64(SHRINKING_SHARE));
    let (problem, input) = naming::choose(&arguments.words, &mut arguments.shared.flags)?;
    problem.ensure_judgeable()?;
    let (shared, seed) = (&arguments.shared, arguments.seed.unwrap_or_else(new_seed));
    let report = shared.report();
    let problem = jury::complete(problem, &report)?;
    let case = input.map(|name| naming::find_case(&problem, name)).transpose()?;

    // The result of the search is told along with the lines.
    let events = &|problem: &Problem, event: &Event| match event {
        Event::Searched(_) => Ok(()),
        _ => report.emit(problem, event),
    };
    let mut diagnosis = Diagnosis::default();
    let result = shared.build_then(&problem, seed, events, |jury, solution| {
        let started = Instant::now();
        // It is built while the failure is found.
        solution.traced_if_ready();
        let (tally, end) = match case.zip(input) {
            Some((case, name)) => shared.try_input(jury, solution, case, name, events)?,
            None => find_failure(arguments, jury, solution, seed, events)?,
        };
        let failure = match &end {
            SearchEnd::Shrunk(shrunk) => Some(&shrunk.outcome),
            _ => None,
        };
        if let Some(failure) = failure.filter(|failure| failure.verdict != Verdict::Fail) {
            let inquiry = Inquiry {
                jury,
                solution,
                options: options(&problem, seed),
                may_run_warm: !shared.fresh,
                started,
                time: arguments.time,
                events,
                build_time: Default::default(),
            };
            diagnosis = why::diagnose(&inquiry, failure);
        }
        Ok((tally, end))
    })?;
    report.emit(&problem, &Event::Diagnosed(&result, &diagnosis))?;
    if !result.verdict().is_failure() {
        interrupt::check()?;
    }
    Ok(result.exit_status(&problem))
}

/// The newest remembered input that still fails, or else whatever a search finds.
fn find_failure(
    arguments: &Arguments,
    jury: &Jury,
    solution: &Program,
    seed: u64,
    events: &dyn Sink,
) -> Result<(Tally, SearchEnd)> {
    let runner = &mut Runner::new();
    for past in past_failures::newest_first(jury.problem) {
        let outcome = jury.try_thoroughly(runner, solution, past.case)?;
        if Verdict::REJECTIONS.contains(&outcome.verdict) {
            return arguments.shared.shrink_unless_passed(
                jury,
                solution,
                outcome,
                &shown(&past.path),
                events,
            );
        }
    }
    let budget = Budget::Given { runs: None, time: Some(arguments.time.mul_f64(SEARCH_SHARE)) };
    arguments.shared.search(jury, solution, options(jury.problem, seed), budget, events)
}
