//! The comments by which a draft marks what it has only seen in examples.
//!
//! `n in 2..5, k in 1..3  # seen 2..5 and 1..3` repeats the bounds, so the mark lapses by itself
//! once they are all replaced. A bare `# seen` holds until it is deleted.

const WORD: &str = "seen";
const SEPARATOR: &str = " and ";

/// A line of a description that still has a bound from examples.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MarkedLine {
    /// Its line in the file that holds the description.
    pub number: usize,
    /// The line without its comment.
    pub text: String,
}

/// The comment for a line with these bounds.
pub fn mark(bounds: &[String]) -> String {
    format!("# {WORD} {}", bounds.join(SEPARATOR)).trim_end().into()
}

/// Whether `comment` is a mark, and `text` still has something that it names.
pub(super) fn holds(text: &str, comment: &str) -> bool {
    match comment.trim().trim_start_matches(['#', ' ']).strip_prefix(WORD) {
        Some("") => true,
        Some(bounds) => bounds.split(SEPARATOR).any(|bound| has_bound(text, bound.trim())),
        None => false,
    }
}

/// `1..5` is not part of `1..500`, `-1..5` or `1..5*10^5`.
fn has_bound(text: &str, bound: &str) -> bool {
    text.match_indices(bound).any(|(start, _)| {
        let after = text[start + bound.len()..].trim_start();
        let goes_on = after.starts_with(['*', '+', '-', '/', '^', '.', '·', '⋅', '×'])
            || text[start + bound.len()..].starts_with(char::is_alphanumeric);
        !bound.is_empty()
            && text[..start].chars().next_back().is_none_or(|it| " [".contains(it))
            && !goes_on
    })
}
