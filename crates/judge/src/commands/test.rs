//! `judge test`.

use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Result, ensure};
use itertools::Itertools;
use rayon::prelude::*;
use verifier::shard::Shard;
use verifier::text::count;

use super::options::{self, Jobs, Options};
use crate::jury::Verdict;
use crate::problem::Problem;
use crate::report::junit::Junit;
use crate::report::{self, badge, failure, json, replay, table};
use crate::suite::{Selection, Session, Suite, Summary};
use crate::{files, watch};

#[derive(clap::Args)]
pub struct Arguments {
    /// Names or folders [default: the problem of this folder, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Run only the cases in this folder, or this one input file
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Generate nothing larger than this
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), conflicts_with = "cases")]
    max_size: Option<u64>,
    /// Run only the I-th of N equal parts
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,
    /// Print a JSON object for each case, and nothing else
    #[arg(long)]
    json: bool,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Run again on every save, until Ctrl-C
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    options: Options,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    arguments.jobs.start()?;
    if !arguments.watch {
        return run_once(arguments);
    }
    let homes = arguments.options.homes(&arguments.problems, arguments.cases.is_some())?;
    let folders = homes.iter().filter_map(|home| home.folder().map(Path::to_path_buf));
    let folders = folders.chain(arguments.cases.clone()).collect_vec();
    let files = || {
        // A broken problem.toml names no programs, but the flags still do.
        let problems = arguments.options.problems(&arguments.problems, arguments.cases.is_some());
        let named =
            problems.into_iter().flatten().flat_map(|problem| problem.programs.into_values());
        let flagged = arguments.options.programs().filter_map(|(_, text)| options::spec(text).ok());
        named.chain(flagged).flat_map(|spec| spec.files()).collect()
    };
    watch::on_every_save(&folders, files, || run_once(arguments))
}

fn run_once(arguments: &Arguments) -> Result<u8> {
    let problems = arguments.options.problems(&arguments.problems, arguments.cases.is_some())?;
    let problems = judgeable(problems, !arguments.problems.is_empty())?;
    let mut junit = arguments.junit.as_deref().map(Junit::new).transpose()?;
    let everything = Selection::Everything { max_size: arguments.max_size };
    let selection = arguments.cases.as_deref().map_or(everything, Selection::Only);
    let building = report::spinner("building");
    let suites = problems.par_iter().map(|problem| Suite::prepare(problem, selection));
    let suites = suites.collect::<Vec<_>>().into_iter().collect::<Result<Vec<_>>>()?;
    drop(building);
    let session = Session::new(&suites, arguments.shard);
    ensure!(session.count() > 0, "there is nothing to run: {}", why_empty(arguments));
    let progress = report::progress("[{bar:30}] {pos}/{len} {wide_msg}", session.count() as u64);
    let mut printed = Ok(());
    let summaries = session.run(|suite, case, outcome| {
        let problem = &suite.problem.name;
        progress.set_message(problem.clone());
        progress.inc(1);
        if arguments.json && printed.is_ok() {
            printed =
                progress.suspend(|| json::print_case(problem, &suite.case_name(case), outcome));
        }
        if let Some(junit) = &mut junit {
            junit.add(problem, &suite.case_name(case), outcome);
        }
    })?;
    drop(progress);
    printed?;
    if !arguments.json {
        print_report(&suites, &summaries, &arguments.options);
    }
    junit.map_or(Ok(()), Junit::write)?;
    let worst = summaries.iter().map(Summary::verdict).max().unwrap_or(Verdict::Unchecked);
    ensure!(
        worst != Verdict::Unchecked,
        "no answer could be checked: add cases with .out files, a brute or a checker"
    );
    Ok(worst.exit_status())
}

/// Leaves out, with a notice, what cannot be judged, unless the user asked for it.
pub fn judgeable(mut problems: Vec<Problem>, were_named: bool) -> Result<Vec<Problem>> {
    if were_named || problems.len() == 1 {
        problems.iter().try_for_each(Problem::ensure_judgeable)?;
    }
    problems.retain(|problem| problem.ensure_judgeable().map_err(report::warn).is_ok());
    Ok(problems)
}

fn why_empty(arguments: &Arguments) -> String {
    match &arguments.cases {
        _ if arguments.shard != Shard::WHOLE => "this shard holds no case".into(),
        Some(folder) => format!("{} holds no NAME.in", files::shown(folder)),
        None => {
            "save a sample as cases/1.in and cases/1.out, or describe the `input` in problem.toml"
                .into()
        }
    }
}

pub fn explain_failure(suite: &Suite, summary: &Summary, options: &Options) -> Option<String> {
    let (case, outcome) = suite.take_clearest_failure()?;
    let failed: usize = summary
        .verdicts
        .iter()
        .filter(|(verdict, _)| verdict.is_failure())
        .map(|(_, cases)| cases)
        .sum();
    let among = if failed > 1 { format!(", one of {failed} that fail") } else { String::new() };
    let mut page =
        failure::explain(suite.problem, &format!("{}{among}", suite.case_name(case)), &outcome);
    let others = summary.failures.iter().filter(|(other, _)| *other != case);
    page.add(
        "also",
        others.map(|(other, outcome)| {
            format!("{}  {}  {}", badge(outcome.verdict), suite.case_name(*other), outcome.message)
        }),
    );
    let stored = suite.case_path(case);
    let saved = outcome.input().filter(|_| stored.is_none()).and_then(|input| {
        replay::save(Path::new(replay::FOLDER), &suite.problem.name, input)
            .map_err(|error| report::warn(format!("{error:#}")))
            .ok()
    });
    let again = stored
        .as_ref()
        .or(saved.as_ref())
        .map(|input| ("replay", replay::of_input(suite.problem, options.to_arguments(), input)));
    page.add_rows(
        saved.as_deref().map(|path| ("saved", files::shown(path))).into_iter().chain(again),
    );
    Some(page.text())
}

fn print_report(suites: &[Suite], summaries: &[Summary], options: &Options) {
    for (suite, summary) in suites.iter().zip(summaries) {
        explain_failure(suite, summary, options).into_iter().for_each(|text| println!("{text}\n"));
    }
    let row = |(suite, summary): (&Suite, &Summary)| {
        let tally = summary
            .verdicts
            .iter()
            .rev()
            .map(|(verdict, cases)| format!("{cases} {verdict}"))
            .join(", ");
        let tally = if tally.is_empty() { "none".into() } else { tally };
        let usage = summary
            .worst
            .map(|usage| table::against(usage.cpu, usage.memory_kb, suite.problem.config.limits));
        [suite.problem.name.clone(), badge(summary.verdict()), tally]
            .into_iter()
            .chain(usage.unwrap_or_default())
            .collect()
    };
    let headings = ["problem", "verdict", "cases", "worst time", "worst memory"];
    println!("{}", table::table(&headings, suites.iter().zip(summaries).map(row).collect()));
    for (suite, summary) in suites.iter().zip(summaries) {
        if let Some((reason, &cases)) =
            summary.unchecked_reason.as_ref().zip(summary.verdicts.get(&Verdict::Unchecked))
        {
            println!("{}: {} not checked ({reason})", suite.problem.name, count(cases, "answer"));
        }
    }
}
