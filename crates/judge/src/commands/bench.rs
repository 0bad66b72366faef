//! `judge bench`.

use std::path::PathBuf;
use std::time::Duration;

use anstream::println;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use verifier::random::{self, Extent, Plan};

use super::options::{self, Options};
use crate::jury::{Entry, Jury, Origin, Verdict};
use crate::problem::cases::{Case, Cases};
use crate::problem::{Problem, Role};
use crate::process::{Limits, Runner};
use crate::report::{self, failure, table};
use crate::units::{megabytes, milliseconds};

const FEWEST_RUNS: usize = 5;
const MOST_RUNS: usize = 1001;
/// By default a problem is timed for about this long.
const EFFORT: Duration = Duration::from_secs(2);
/// The other program is timed, not judged, so it may go this many times over the limits.
const RIVAL_ALLOWANCE: u32 = 10;

#[derive(clap::Args)]
pub struct Arguments {
    /// Names or folders [default: the problem of this folder, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Time this program too, and report the ratio
    #[arg(long, value_name = "S")]
    against: Option<String>,
    /// Time the inputs in this folder, or this one file, instead of maximal ones
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Run each program this many times on each input [default: 5 or more, for about 2 seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    runs: Option<u32>,
    #[command(flatten)]
    options: Options,
}

/// One program on all inputs. Each input counts with its median wall-clock time.
#[derive(Clone, Copy, Default)]
struct Timing {
    total: Duration,
    slowest: Duration,
    memory_kb: u64,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let problems = arguments.options.judgeable(&arguments.problems, arguments.cases.is_some())?;
    let (mut rows, mut status) = (Vec::new(), 0);
    for problem in problems {
        match bench(&problem, arguments)? {
            Ok(row) => rows.push(row),
            Err(verdict) => status = status.max(verdict.exit_status()),
        }
    }
    let headings = [
        "problem",
        "inputs",
        "sum of medians",
        "slowest median",
        "peak memory",
        "against",
        "its memory",
        "ratio",
    ];
    if !rows.is_empty() {
        println!("{}", table::table(&headings[..rows[0].len()], rows));
    }
    Ok(status)
}

/// A row of the table, or the verdict of a solution that is too wrong to be worth timing.
fn bench(problem: &Problem, arguments: &Arguments) -> Result<Result<Vec<String>, Verdict>> {
    let progress = report::spinner(format!("timing {}", problem.name));
    // A maximal input is beyond any brute force, and a checker may need the brute's answer.
    let (jury, entry) = Jury::with_entry(problem, &[Role::Generator, Role::Validator])?;
    let mut entries = vec![entry.clone()];
    if let Some(rival) = &arguments.against {
        let Limits { time, memory_kb } = entry.limits;
        let limits = Limits {
            time: time * RIVAL_ALLOWANCE,
            memory_kb: memory_kb * u64::from(RIVAL_ALLOWANCE),
        };
        entries.push(Entry {
            program: options::spec(rival)?.build(&problem.compilers, limits.memory_kb)?,
            limits,
        });
    }
    let runner = &mut Runner::alone();
    let cases = inputs(&jury, runner, arguments)?;
    let (count, mut timings) = (cases.len(), vec![Timing::default(); entries.len()]);
    for (name, mut case) in cases {
        case.expected.take_if(|_| problem.programs.contains_key(&Role::Checker));
        let input = case.input.clone();
        let outcome = jury.try_case(runner, &entry, case, Origin::Generated(Extent::default()))?;
        if outcome.verdict.is_failure() {
            progress
                .suspend(|| println!("{}\n", failure::explain(problem, &name, &outcome).text()));
            return Ok(Err(outcome.verdict));
        }
        let runs = arguments.runs.map(|runs| runs as usize);
        time(runner.feed(input.as_bytes())?, &entries, runs, EFFORT / count as u32, &mut timings)?;
    }
    let time = |timing: &Timing| format!("{:.2} ms", milliseconds(timing.total));
    let mut row = vec![problem.name.clone(), count.to_string(), time(&timings[0])];
    row.extend(table::against(timings[0].slowest, timings[0].memory_kb, entry.limits));
    if let [ours, theirs] = timings.as_slice() {
        let ratio = theirs.total.div_duration_f64(ours.total);
        let ratio = if ratio >= 1.0 {
            format!("{ratio:.2}× faster")
        } else {
            format!("{:.2}× slower", ratio.recip())
        };
        row.extend([time(theirs), megabytes(theirs.memory_kb), ratio]);
    }
    Ok(Ok(row))
}

fn inputs(jury: &Jury, runner: &mut Runner, arguments: &Arguments) -> Result<Vec<(String, Case)>> {
    if arguments.cases.is_none() && jury.schedule(0, None).is_some() {
        let plans = jury
            .shrinkable()
            .map_or_else(|| vec![Plan::new(random::MAXIMAL, 1)], |format| format.benchmarks());
        let generate = |plan: Plan| {
            let made = jury.generate(runner, plan)?;
            let name = format!("shape {}, seed {}", plan.shape, plan.seed);
            Ok((name, Case { input: made.text, expected: None }))
        };
        return plans.into_iter().map(generate).collect();
    }
    let cases = arguments.cases.as_deref().map_or_else(|| jury.problem.cases(), Cases::at)?;
    ensure!(
        cases.count() > 0,
        "there is nothing to time: {} has no generator and no cases",
        jury.problem.name
    );
    (0..cases.count()).map(|index| Ok((cases.name(index), cases.load(index)?))).collect()
}

/// Takes turns between the programs, so that whatever disturbs the machine disturbs them alike.
fn time(
    runner: &mut Runner,
    entries: &[Entry],
    runs: Option<usize>,
    effort: Duration,
    timings: &mut [Timing],
) -> Result<()> {
    let (mut samples, mut spent) = (vec![Vec::new(); entries.len()], Duration::ZERO);
    for round in 0..runs.unwrap_or(MOST_RUNS) {
        if runs.is_none() && round >= FEWEST_RUNS && spent >= effort {
            break;
        }
        for ((entry, samples), timing) in entries.iter().zip(&mut samples).zip(&mut *timings) {
            let run = runner.time(&entry.program, entry.limits)?;
            ensure!(run.succeeded(), "{} {}", entry.program.name, run.describe());
            samples.push(run.usage.wall);
            spent += run.usage.wall;
            timing.memory_kb = timing.memory_kb.max(run.usage.memory_kb);
        }
    }
    for (samples, timing) in samples.iter().zip(timings) {
        let median =
            *samples.iter().sorted().nth(samples.len() / 2).context("nothing was timed")?;
        (timing.total, timing.slowest) = (timing.total + median, timing.slowest.max(median));
    }
    Ok(())
}
