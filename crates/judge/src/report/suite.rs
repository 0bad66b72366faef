//! What running the cases of some problems came to.

use inputs::text::{count, window};
use itertools::Itertools;

use super::{badge, failure, grades, replay, table};
use crate::console::{BOLD, FAINT, paint};
use crate::failures;
use crate::outcome::{Evidence, Judged, Summary, Verdict};
use crate::problem::Problem;

/// A failing input that is larger comes with the command that shrinks it.
const SMALL_INPUT_BYTES: usize = 200;
/// How much of each stream `--verbose` shows.
const VERBOSE_LINES: usize = 50;
const VERBOSE_WIDTH: usize = 220;
pub const HEADINGS: [&str; 5] = ["problem", "verdict", "cases", "worst time", "worst memory"];

/// What stands above the table: a failure, and the scores. `flags` are for a replay.
pub fn details(problem: &Problem, summary: &Summary, flags: &[String]) -> Vec<String> {
    let grades = summary.grades(problem).map(|grades| grades::table(&grades));
    explain_failure(problem, summary, flags)
        .into_iter()
        .chain(grades)
        .map(|text| text + "\n")
        .collect()
}

/// The clearest failure in full, and a line for a few others.
fn explain_failure(problem: &Problem, summary: &Summary, flags: &[String]) -> Option<String> {
    let Judged { name, path: stored, outcome, .. } = summary.clearest.as_ref()?;
    let failures = summary.verdicts.iter().filter(|(verdict, _)| verdict.is_failure());
    let among = match failures.map(|(_, cases)| cases).sum::<usize>() {
        1 => String::new(),
        failed => format!(", one of {failed} that fail"),
    };
    let mut page = failure::explain(problem, &format!("{name}{among}"), outcome);
    let others = summary.failures.iter().filter(|other| other.name != *name);
    page.add(
        "also",
        others.map(|Judged { name, outcome, .. }| {
            format!("{}  {name}  {}", badge(outcome.verdict), outcome.message)
        }),
    );
    let mut rows =
        Vec::from_iter(stored.iter().map(|it| ("replay", replay::command(problem, flags, it))));
    let saved = stored.is_none().then(|| failures::remember(problem, outcome)).flatten();
    rows.extend(saved.iter().flat_map(|saved| replay::rows(problem, flags, saved)));
    if outcome.input_size() > SMALL_INPUT_BYTES && Verdict::REJECTIONS.contains(&outcome.verdict) {
        // An input in an archive, or one that a package's generator made, is no file that lasts.
        let lasting = stored.clone().filter(|path| problem.lasting_path(path).is_file());
        let input = lasting.or(saved).or_else(|| failures::save(problem, outcome));
        rows.extend(input.map(|input| ("shrink", replay::shrink_command(problem, flags, &input))));
    }
    let file = stored.as_deref().filter(|path| problem.lasting_path(path).is_file());
    rows.extend(replay::why_row(problem, flags, outcome.verdict, file));
    page.add_rows(rows);
    Some(page.text())
}

/// A problem's row of the table, and a remark on what was not checked.
pub fn row(problem: &Problem, summary: &Summary) -> (Vec<String>, Option<String>) {
    let tally =
        if summary.verdicts.is_empty() { "none".into() } else { table::tally(&summary.verdicts) };
    let usage =
        summary.worst.map(|usage| table::against(usage.cpu, usage.memory_kb, problem.limits));
    let cells = [problem.name.clone(), badge(summary.verdict()), tally]
        .into_iter()
        .chain(usage.unwrap_or_default());
    let unchecked =
        summary.unchecked_reason.as_ref().zip(summary.verdicts.get(&Verdict::Unchecked));
    let remark = unchecked.map(|(why, &cases)| {
        format!("{}: {} not checked ({why})", problem.name, count(cases, "answer"))
    });
    (cells.collect(), remark)
}

/// Both streams of a run, for `--verbose`.
pub fn streams(problem: &Problem, Judged { name, outcome, .. }: &Judged) -> Vec<String> {
    let Evidence { output, dialogue, errors, .. } = &*outcome.evidence;
    let Some(output) = dialogue.as_ref().or(output.as_ref()) else { return Vec::new() };
    let mut shown =
        vec![format!("{}  {}  {name}", badge(outcome.verdict), paint(BOLD, &problem.name))];
    for (label, text) in [("output", output), ("stderr", errors)] {
        let lines = text.split_inclusive(|&byte| byte == b'\n').collect_vec();
        let first = lines
            .iter()
            .take(VERBOSE_LINES)
            .map(|line| window(line.trim_ascii_end(), 0, VERBOSE_WIDTH));
        let rest = lines.len().checked_sub(VERBOSE_LINES).filter(|&rest| rest > 0);
        let rest = rest.map(|rest| format!("… {}; `judge run` shows all", count(rest, "line")));
        for (index, line) in first.chain(rest).enumerate() {
            let label = if index == 0 { label } else { "" };
            shown.push(paint(FAINT, format_args!("{label:10}")) + &line);
        }
    }
    shown.push(String::new());
    shown
}
