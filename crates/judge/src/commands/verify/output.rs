//! Findings as a table, as JSON Lines and as JUnit tests.

use std::collections::BTreeMap;

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use super::finding::{Finding, Status};
use crate::console::{self, BOLD, GREEN, RED, YELLOW, paint};
use crate::files;
use crate::jury::{Outcome, Verdict};
use crate::problem::Problem;
use crate::report::grades::{self, GradeField};
use crate::report::junit::Junit;
use crate::report::{json, replay, table};
use crate::units::{megabytes, milliseconds, seconds};

#[derive(Serialize)]
struct SubmissionLine<'a> {
    problem: &'a str,
    submission: String,
    declared: &'a str,
    status: Status,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<String>,
    cases: BTreeMap<String, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    memory_kb: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<GradeField<'a>>,
}

pub fn print_json(problem: &Problem, finding: &Finding) -> Result<()> {
    let (whole, groups) = finding.grades.split_last().unzip();
    json::print(&SubmissionLine {
        problem: &problem.name,
        submission: finding.program.shown(),
        declared: &finding.label,
        status: finding.status,
        message: &finding.reason,
        verdict: finding.verdict.map(|verdict| verdict.to_string()),
        cases: finding
            .verdicts
            .iter()
            .map(|(verdict, &cases)| (verdict.to_string(), cases))
            .collect(),
        time_ms: finding.worst.map(|usage| milliseconds(usage.cpu)),
        memory_kb: finding.worst.map(|usage| usage.memory_kb),
        score: whole.map(|grade| grade.score),
        groups: grades::fields(groups.unwrap_or_default()),
    })
}

/// A submission's test passes if it gets what it declares, even if that is a wrong answer.
pub fn add_to(junit: &mut Junit, problem: &Problem, finding: &Finding) {
    let verdict = match finding.status {
        Status::Expected => Verdict::Accepted,
        Status::Skipped => Verdict::Unchecked,
        Status::Unexpected => Verdict::WrongAnswer,
        Status::Fault => Verdict::Fail,
    };
    let outcome = Outcome { usage: finding.worst, ..Outcome::new(verdict, &finding.reason) };
    junit.add_summary(problem, &finding.program.shown(), &outcome, word(finding.status));
}

/// `flags` are for the commands that replay a surprise.
pub fn print_table(problem: &Problem, findings: &[Finding], flags: &[String]) -> Result<()> {
    if findings.is_empty() {
        return Ok(());
    }
    let limits = problem.judged_limits();
    let name = paint(BOLD, &problem.name);
    console::print(format_args!(
        "{name}  {}, {}\n",
        seconds(limits.time),
        megabytes(limits.memory_kb)
    ))?;
    let has_scores = problem.rules.scoring.is_some();
    let mut headings = vec!["submission", "declared", "verdict", "cases", "worst time"];
    headings.extend(has_scores.then_some("score").into_iter().chain(["result"]));
    let rows = findings.iter().map(|finding| row(finding, has_scores)).collect();
    console::print(table::table(&headings, rows))?;
    for finding in findings.iter().filter(|finding| finding.status.exit_status() > 0) {
        console::print(format_args!(
            "\n{}: {}",
            paint(BOLD, finding.program.shown()),
            finding.reason
        ))?;
        if let Some(case) = &finding.case {
            console::print(format_args!("  {}", replay_of(problem, finding, flags, case)))?;
        }
    }
    let counts = findings.iter().counts_by(|finding| finding.status);
    let statuses = [Status::Expected, Status::Unexpected, Status::Fault, Status::Skipped];
    let mut tally =
        statuses.iter().filter_map(|it| Some(format!("{} {}", counts.get(it)?, word(*it))));
    console::print(format_args!("\n{}\n", tally.join(", ")))
}

fn replay_of(
    problem: &Problem,
    finding: &Finding,
    flags: &[String],
    case: &std::path::Path,
) -> String {
    let path = finding.program.base.join(&finding.program.text);
    let mut flags = flags.to_vec();
    if let Some(at) = flags.iter().position(|flag| flag == "--solution") {
        flags.drain(at..at + 2);
    }
    let lasting = problem.lasting_path(&path);
    let program = if path.exists() {
        files::short(&lasting).to_string_lossy()
    } else {
        (&finding.program.text).into()
    };
    flags.extend(["--solution".into(), program.into_owned()]);
    replay::command(problem, &flags, case)
}

fn row(finding: &Finding, has_scores: bool) -> Vec<String> {
    let result = match finding.status {
        Status::Expected => paint(GREEN, word(finding.status)),
        Status::Skipped => format!("{}: {}", paint(YELLOW, word(finding.status)), finding.reason),
        Status::Unexpected | Status::Fault => paint(RED.bold(), word(finding.status)),
    };
    let mut row = vec![
        finding.program.shown(),
        finding.label.clone(),
        finding.verdict.map(|verdict| verdict.to_string()).unwrap_or_default(),
        finding
            .verdicts
            .iter()
            .rev()
            .map(|(verdict, cases)| format!("{cases} {verdict}"))
            .join(", "),
        finding.worst.map(|usage| format!("{:.1} ms", milliseconds(usage.cpu))).unwrap_or_default(),
    ];
    row.extend(has_scores.then(|| finding.grades.last().map(grades::score).unwrap_or_default()));
    row.push(result);
    row
}

fn word(status: Status) -> &'static str {
    match status {
        Status::Expected => "as declared",
        Status::Unexpected => "unexpected",
        Status::Skipped => "skipped",
        Status::Fault => "not judged",
    }
}
