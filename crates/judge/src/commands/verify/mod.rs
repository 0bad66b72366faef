//! `judge verify`.

mod expectation;
mod finding;
mod output;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use itertools::Itertools;
use rayon::prelude::*;

use self::expectation::CaseResult;
use self::finding::{Finding, Status};
use super::flags::{Flags, Jobs};
use crate::jury::{self, Jury, Verdict};
use crate::problem::Problem;
use crate::problem::submission::{Requirement, Submission};
use crate::report::failure;
use crate::report::junit::Junit;
use crate::role::Role;
use crate::shard::Shard;
use crate::suite::{Session, Suite, Summary};
use crate::{console, interrupt};

#[derive(clap::Args)]
pub struct Arguments {
    /// Names, folders or zip files [default: the problem of this folder, or else all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Print a JSON object for each submission, and nothing else
    #[arg(long)]
    json: bool,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    arguments.jobs.start()?;
    let mut junit = arguments.junit.as_deref().map(Junit::new).transpose()?;
    let problems = arguments.flags.judgeable(&arguments.problems, false)?;
    let mut status = 0;
    let mut has_run_any = false;
    for problem in &problems {
        let findings = verify(problem)?;
        match arguments.json {
            true => findings.iter().try_for_each(|finding| output::print_json(problem, finding))?,
            false => output::print_table(problem, &findings, &arguments.flags.to_arguments())?,
        }
        for finding in &findings {
            junit.iter_mut().for_each(|junit| output::add_to(junit, problem, finding));
            status = status.max(finding.status.exit_status());
            has_run_any |= finding.status != Status::Skipped;
        }
    }
    junit.map_or(Ok(()), Junit::write)?;
    ensure!(
        has_run_any,
        "there is nothing to verify: no submission that can run here declares a verdict; put wrong solutions in wrong/"
    );
    Ok(status)
}

fn verify(problem: &Problem) -> Result<Vec<Finding>> {
    let solution = problem.programs.get(&Role::Solution).map(|program| Submission {
        program: program.clone(),
        label: Verdict::Accepted.to_string(),
        requirements: vec![Requirement::accepted()],
        own_input: None,
    });
    let submissions = solution.iter().chain(&problem.submissions).collect_vec();
    if submissions.is_empty() {
        problem.note("it declares no submissions");
        return Ok(Vec::new());
    }
    let building = console::spinner(format!("{}: building", problem.name));
    let mut jury = match Jury::for_submissions(problem, &Role::ALL)? {
        Ok(jury) => jury,
        Err(outcome) => {
            drop(building);
            console::note(failure::explain(problem, "build", &outcome).text() + "\n");
            let findings =
                submissions.iter().map(|it| Finding::unjudged(it, Status::Fault, &outcome.message));
            return Ok(findings.collect());
        }
    };
    jury.expect_many_submissions();
    let jury = Arc::new(jury);
    let mut suites = Vec::new();
    let mut unjudged = Vec::new();
    for prepared in submissions.par_iter().map(|it| prepare(&jury, it)).collect::<Vec<_>>() {
        unjudged.push(prepared.map(|suite| suites.push(suite)).err());
    }
    interrupt::check()?;
    drop(building);
    ensure!(
        suites.iter().all(|suite| suite.count() > 0),
        "{} has no cases to run its submissions on",
        problem.name
    );
    let mut judged = suites.iter().zip(judge(&suites)?);
    let findings = submissions.into_iter().zip(unjudged).filter_map(|(submission, unjudged)| {
        if let Some((status, reason)) = unjudged {
            return Some(Finding::unjudged(submission, status, &reason));
        }
        let (suite, (summary, cases)) = judged.next()?;
        Some(Finding::of(submission, suite, &summary, &cases))
    });
    Ok(findings.collect())
}

/// What keeps one submission from running does not stop the others.
fn prepare<'a>(
    jury: &Arc<Jury<'a>>,
    submission: &Submission,
) -> Result<Suite<'a>, (Status, String)> {
    if submission.requirements.is_empty() {
        return Err((Status::Skipped, "it declares no verdict".into()));
    }
    if let Some(why) = jury.problem.why_unbuildable(&submission.program, Role::Solution) {
        return Err((Status::Skipped, why));
    }
    jury::build_submission(jury.problem, &submission.program)
        .and_then(|launch| Suite::of_submission(jury, launch, submission.own_input.as_deref()))
        .map_err(|error| (Status::Fault, format!("{error:#}")))
}

fn judge(suites: &[Suite]) -> Result<Vec<(Summary, Vec<CaseResult>)>> {
    let session = Session::new(suites, Shard::WHOLE);
    let progress = console::progress("[{bar:30}] {pos}/{len} {wide_msg}", session.count() as u64);
    let mut results = Vec::new();
    let summaries = session.run(|suite, case, outcome| {
        progress.set_message(suite.problem.name.clone());
        progress.inc(1);
        results.push(CaseResult::new(suite, case, outcome));
        Ok(())
    })?;
    // Cases are handed over in order, one suite after another.
    let mut results = results.into_iter();
    let cases = suites.iter().map(|suite| results.by_ref().take(suite.count()).collect());
    Ok(summaries.into_iter().zip(cases).collect())
}
