//! What a search says about a description that is still a draft.

use inputs::text::escape;

use crate::problem::Problem;

/// The lines that follow a search which has found nothing.
pub fn no_pass(problem: &Problem) -> Vec<String> {
    let opening =
        "This is no pass: the description is still a draft, with bounds that were only seen.";
    if problem.generates_from_draft() { with_lines(opening, problem) } else { Vec::new() }
}

/// The lines of a note on a failing input.
pub fn doubt(problem: &Problem) -> Vec<String> {
    let opening = "The description is still a draft, so check that this input is legal.";
    if problem.marked_lines().is_empty() { Vec::new() } else { with_lines(opening, problem) }
}

fn with_lines(opening: &str, problem: &Problem) -> Vec<String> {
    let advice = "Give these lines the statement's bounds and rules, or delete `# seen` where they have them:";
    let layer = problem.settings.find(|keys| keys.input.as_ref());
    let file = layer.map_or("", |(_, layer)| &layer.origin);
    let marked = problem.marked_lines().iter();
    let lines = marked.map(|it| format!("  {file}:{}  {}", it.number, escape(it.text.as_bytes())));
    [opening.into(), advice.into()].into_iter().chain(lines).collect()
}
