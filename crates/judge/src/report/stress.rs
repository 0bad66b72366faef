//! What a search, or the shrinking of one input, came to, for a person.

use std::ops::RangeInclusive;
use std::time::Duration;

use indicatif::HumanCount;
use inputs::text::count;
use runner::interrupt;

use super::page::source_line;
use super::{draft, failure, replay};
use crate::console::{BOLD, paint};
use crate::files::shown;
use crate::outcome::{Found, Place, SearchEnd, SearchResult, Shrunk, Tally, Verdict};
use crate::problem::Problem;

/// A search that takes this long for fewer runs is told how to try more.
const FEW_RUNS: u64 = 500;
const LONG_SEARCH: Duration = Duration::from_secs(2);
const MOST_STRETCHES: usize = 8;
const INFERRED: &str = "This input keeps the rules that were seen in other inputs. Check that it is legal, or describe the `input`.";
const UNSHRUNK: &str =
    "Without a brute or a checker, nothing can tell whether a smaller input fails.";

/// `flags` are those that a replay needs. `names_why` ends a failure with the command that explains it.
pub fn text(problem: &Problem, result: &SearchResult, flags: &[String], names_why: bool) -> String {
    let name = paint(BOLD, &problem.name);
    let place = |place: &Place| place.describe(result.seed, result.tally.runs);
    match &result.end {
        SearchEnd::Clean { is_capped, brute_flaw, slowest } => {
            clean(problem, result, *is_capped, brute_flaw.as_deref(), slowest).join("\n")
        }
        SearchEnd::Passed(Found { outcome, place: at }) => match outcome.verdict {
            Verdict::Accepted => {
                format!(
                    "{name}  {}: the solution passes this input, so there is nothing to shrink",
                    place(at)
                )
            }
            _ => format!(
                "{name}  {}: no failure found, but its answer could not be checked: {}",
                place(at),
                outcome.message
            ),
        },
        SearchEnd::Stopped(found) => {
            failure::explain(problem, &place(&found.place), &found.outcome).text() + "\n"
        }
        SearchEnd::Shrunk(shrunk) => {
            let subject = place(&shrunk.original.place) + &history(shrunk);
            let mut page = failure::explain(problem, &subject, &shrunk.outcome);
            let is_about_answer =
                matches!(shrunk.outcome.verdict, Verdict::WrongAnswer | Verdict::Presentation);
            page.add("note", shrunk.is_inferred.then(|| INFERRED.into()));
            page.add("note", draft::doubt(problem));
            page.add("note", dropped_note(result.dropped()));
            page.add(
                "note",
                (is_about_answer
                    && !problem.knows_answers()
                    && shrunk.outcome.evidence.failed_check.is_none())
                .then(|| UNSHRUNK.into()),
            );
            let rows = shrunk.saved.iter().flat_map(|path| replay::rows(problem, flags, path));
            let why =
                replay::why_row(problem, flags, shrunk.outcome.verdict, None).filter(|_| names_why);
            page.add_rows(
                shrunk
                    .saved_original
                    .iter()
                    .map(|path| ("original", shown(path)))
                    .chain(rows)
                    .chain(why),
            );
            page.text() + "\n"
        }
    }
}

fn history(shrunk: &Shrunk) -> String {
    let (found, small) = (&shrunk.original.outcome, &shrunk.outcome);
    let mut history = if found.packed > small.packed {
        format!(", shrunk from {} cases to {}", found.packed, small.packed)
    } else if found.input_size() > small.input_size() {
        format!(", shrunk from {} bytes to {}", found.input_size(), small.input_size())
    } else {
        String::new()
    };
    if shrunk.is_inferred {
        history += " through an inferred description";
    }
    history
        + match (shrunk.is_flaky, shrunk.was_cut_short) {
            (true, _) => ", flaky",
            (_, true) if interrupt::is_requested() => ", interrupted while shrinking",
            (_, true) => ", shrinking ran out of time",
            _ => "",
        }
}

/// A search that finds nothing proves nothing, so this says what it covered and what it did not.
fn clean(
    problem: &Problem,
    SearchResult { seed, tally, .. }: &SearchResult,
    is_capped: bool,
    brute_flaw: Option<&str>,
    slowest: &str,
) -> Vec<String> {
    let Tally { runs, cases, unchecked_runs, dropped, checked, time, .. } = *tally;
    let packed =
        if cases > runs { format!(" ({} cases)", HumanCount(cases)) } else { String::new() };
    let mut lines = vec![format!(
        "{}  seed {seed}, no failure found in {} runs{packed}, {:.1} s",
        paint(BOLD, &problem.name),
        HumanCount(runs),
        time.as_secs_f64()
    )];
    if runs == 0 {
        lines.push(format!("Nothing was checked: {slowest} is too slow for this --time."));
    } else if !problem.knows_answers() {
        lines.push(
            "Answers were not checked: there is no brute or checker. Only crashes, limits, undefined behaviour and self-contradictions were looked for."
                .into(),
        );
    } else if unchecked_runs == runs {
        let why = tally.unchecked_reason.as_deref().unwrap_or_default();
        lines.push(format!("No answer was checked: {why}."));
    } else {
        let answers = count((runs - unchecked_runs) as usize, "answer");
        lines.push(match checked.to_string() {
            largest if largest.is_empty() => format!("Checked {answers}."),
            largest => format!("Checked {answers}. The largest in any checked input: {largest}."),
        });
        if unchecked_runs > 0 || is_capped {
            let unchecked = count(unchecked_runs as usize, "run");
            let why = match (brute_flaw, &tally.unchecked_reason) {
                (Some(flaw), _) => format!("On larger inputs {flaw}"),
                (None, Some(why)) if !is_capped => format!("Some could not be ({why})"),
                _ => "The brute is too slow for large inputs".into(),
            };
            lines.push(format!("{why}: {unchecked} had only crashes and limits checked."));
        }
    }
    lines.extend(dropped_note(dropped));
    if 2 * tally.repeated_runs > runs {
        lines.push(format!(
            "The runs had only {}.",
            count((runs - tally.repeated_runs) as usize, "different input")
        ));
    }
    if tally.stored_left > 0 {
        lines.push(format!(
            "There was no time for {}; `judge test` runs them all.",
            count(tally.stored_left, "stored case")
        ));
    }
    if let Some((answer, percent)) = tally.usual_answer() {
        lines.push(format!(
            "{percent}% of the answers were {answer}, so the search hardly tested the others. \
             Save a case with another answer for it to vary, or narrow the input with --max-value."
        ));
    }
    if tally.bounds_left > 0 {
        let left = count(tally.bounds_left as usize, "large input");
        lines.push(format!(
            "The search ended before {left} at the bounds, which a longer one would try."
        ));
    }
    if (1..FEW_RUNS).contains(&runs) && time > LONG_SEARCH {
        lines.push(format!("That is few runs, and {slowest} took the most time. --time searches for longer, and --max-size 10 tries more in the time."));
    }
    lines.extend(never_run(problem, &tally.never_run));
    lines.extend(draft::no_pass(problem));
    lines
}

fn never_run(problem: &Problem, stretches: &[RangeInclusive<usize>]) -> Vec<String> {
    let Some(file) = problem.solution_file().filter(|_| !stretches.is_empty()) else {
        return Vec::new();
    };
    let listed = stretches
        .iter()
        .take(MOST_STRETCHES)
        .map(|lines| format!("  {}", source_line(&file, lines.clone())));
    let more = stretches.len().checked_sub(MOST_STRETCHES).filter(|&more| more > 0);
    let heading = "These lines were never seen to run, so test them by hand:".to_owned();
    [heading]
        .into_iter()
        .chain(listed)
        .chain(more.map(|more| format!("  and {more} more")))
        .collect()
}

fn dropped_note(dropped: u64) -> Option<String> {
    (dropped > 0).then(|| format!("The filter dropped {}.", count(dropped as usize, "input")))
}
