//! Repeats, beside a failing input, what the description admits that it does not check.

use inputs::text::escape;

use crate::outcome::Outcome;
use crate::problem::Problem;
use crate::problem::case::AnswerSource;

/// An input that came with its answer is taken to be legal, so it gets none.
pub fn of_input(problem: &Problem, outcome: &Outcome) -> Vec<String> {
    let is_given = outcome.answer().is_some_and(|it| matches!(it.source, AnswerSource::File(_)));
    let description = problem.settings.get(|keys| keys.input.as_ref());
    let description = description.filter(|_| outcome.input().is_some() && !is_given);
    let caveats = description.into_iter().flat_map(|text| statement::caveats(text.get_ref()));
    caveats.map(|caveat| escape(caveat.as_bytes())).collect()
}
