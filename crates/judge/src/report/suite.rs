//! What running the cases of some problems came to.

use anyhow::Result;
use itertools::Itertools;
use verifier::text::count;

use super::{badge, failure, replay, table};
use crate::jury::Verdict;
use crate::suite::{Suite, Summary};
use crate::{console, failures};

/// The clearest failure in full, and a line for a few others. `flags` are for its replay.
pub fn explain_failure(suite: &Suite, summary: &Summary, flags: &[String]) -> Option<String> {
    let (case, outcome) = summary.clearest.as_ref()?;
    let failures = summary.verdicts.iter().filter(|(verdict, _)| verdict.is_failure());
    let among = match failures.map(|(_, cases)| cases).sum::<usize>() {
        1 => String::new(),
        failed => format!(", one of {failed} that fail"),
    };
    let mut page = failure::explain(suite.problem, &(suite.case_name(*case) + &among), outcome);
    let others = summary.failures.iter().filter(|(other, _)| other != case);
    page.add(
        "also",
        others.map(|(other, outcome)| {
            format!("{}  {}  {}", badge(outcome.verdict), suite.case_name(*other), outcome.message)
        }),
    );
    match suite.case_path(*case) {
        Some(stored) => page.add("replay", [replay::command(suite.problem, flags, &stored)]),
        None => page.add_rows(
            failures::save(suite.problem, outcome)
                .iter()
                .flat_map(|saved| replay::rows(suite.problem, flags, saved)),
        ),
    }
    Some(page.text())
}

pub fn print(suites: &[Suite], summaries: &[Summary], flags: &[String]) -> Result<()> {
    let results = || suites.iter().zip(summaries);
    for text in results().filter_map(|(suite, summary)| explain_failure(suite, summary, flags)) {
        console::print(text + "\n")?;
    }
    let headings = ["problem", "verdict", "cases", "worst time", "worst memory"];
    console::print(table::table(&headings, results().map(row).collect()))?;
    for (suite, summary) in results() {
        if let Some((reason, &cases)) =
            summary.unchecked_reason.as_ref().zip(summary.verdicts.get(&Verdict::Unchecked))
        {
            let name = &suite.problem.name;
            console::print(format_args!(
                "{name}: {} not checked ({reason})",
                count(cases, "answer")
            ))?;
        }
    }
    Ok(())
}

fn row((suite, summary): (&Suite, &Summary)) -> Vec<String> {
    let tally = summary
        .verdicts
        .iter()
        .rev()
        .map(|(verdict, cases)| format!("{cases} {verdict}"))
        .join(", ");
    let tally = if tally.is_empty() { "none".into() } else { tally };
    let usage =
        summary.worst.map(|usage| table::against(usage.cpu, usage.memory_kb, suite.problem.limits));
    [suite.problem.name.clone(), badge(summary.verdict()), tally]
        .into_iter()
        .chain(usage.unwrap_or_default())
        .collect()
}
