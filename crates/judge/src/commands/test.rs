//! `judge test`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use rayon::prelude::*;
use verifier::shard::Shard;

use super::options::{self, Jobs, Options};
use crate::jury::Verdict;
use crate::report::junit::Junit;
use crate::report::{self, json};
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
    let problems = arguments.options.judgeable(&arguments.problems, arguments.cases.is_some())?;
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
        report::suite::print(&suites, &summaries, &arguments.options.to_arguments());
    }
    junit.map_or(Ok(()), Junit::write)?;
    let status = summaries.iter().map(|summary| summary.verdict().exit_status()).max().unwrap_or(0);
    let is_unchecked = |summary: &Summary| summary.verdicts.keys().eq([&Verdict::Unchecked]);
    if let (0, Some(index)) = (status, summaries.iter().position(is_unchecked)) {
        let advice = "add cases with .out files, a brute or a checker";
        bail!("no answer of {} could be checked: {advice}", problems[index].name);
    }
    Ok(status)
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
