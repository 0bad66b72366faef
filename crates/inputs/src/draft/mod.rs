//! Infers a description from examples, so that a problem can be searched before anyone describes it.
//!
//! ```text
//! examples ─▶ layout ─▶ rules ─▶ outline ─▶ write ─▶ checked against the examples
//! ```
//!
//! The result is text, because a person will edit it. The check parses that very text.
//!
//! A draft for a person has the layout and the bounds that were seen, each of them marked. It only
//! offers the rules that were found, as comments. A draft for shrinking has them all in force: too
//! strict a one only shrinks less, while too loose a one blames a right solution.
//!
//! ```
//! let draft = inputs::draft::infer(&["3\n70 20 70\n", "2\n10 90\n"]).unwrap();
//! assert!(draft.text().contains("a[n] in 10..90"));
//! ```

mod examples;
mod layout;
mod loosen;
mod names;
mod outline;
mod rules;
mod spelling;
mod term;
mod write;

use itertools::Itertools;

use self::examples::{Examples, without_mark};
use self::write::Written;
use crate::attempts;
use crate::format::Format;
use crate::generation::{self, Plan};
use crate::notation::{Description, marks};
use crate::text::count;

/// Marks line up, unless a line is longer than this.
const LAST_MARK_COLUMN: usize = 44;

/// A description that accepts every example from which it was inferred.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Draft {
    text: String,
}

impl Draft {
    /// The text ends in a newline, and can stand between `'''` in TOML.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// Why no description could be inferred.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NoDraft {
    #[error("there is no example, other than empty ones")]
    NoExamples,
    #[error("the examples share no layout of counted lines, arrays and strings")]
    NoLayout,
    #[error("the notation cannot describe the examples: {0}")]
    BeyondNotation(String),
}

/// The time taken is about linear in the size of the examples.
pub fn infer(examples: &[&str]) -> Result<Draft, NoDraft> {
    let [strict, loose] = strict_and_loose(examples, false)?;
    let widths = loose.iter().map(|line| line.text.chars().count());
    let column = widths.filter(|&width| width <= LAST_MARK_COLUMN).max().unwrap_or(0);
    let mut draft = format!(
        "# Drafted from {}. Replace each marked bound with the statement's, or delete its mark.\n",
        count(examples.len(), "input")
    );
    for (Written { text, seen }, strict) in loose.iter().zip(&strict) {
        draft += &match seen {
            Some(bounds) => format!("{text:column$}  {}\n", marks::mark(bounds)),
            None => format!("{text}\n"),
        };
        if strict.text != *text {
            let margin = &text[..text.len() - text.trim_start().len()];
            draft += &format!("{margin}# perhaps: {}\n", strict.text.trim_start());
        }
    }
    checked(draft, examples)
}

/// Drafts from examples that are all large. Lengths may go down to 2, and the number of cases or
/// queries to 1. A value that never passed a length is bound by it. The examples do not show that
/// such small inputs are legal, so a report should say that they were inferred.
pub fn infer_for_shrinking(examples: &[&str]) -> Result<Draft, NoDraft> {
    let [strict, loose] = strict_and_loose(examples, true)?
        .map(|lines| lines.iter().map(|line| &line.text).join("\n") + "\n");
    // The generator may be unable to meet all the rules at once.
    checked(strict, examples).or_else(|_| checked(loose, examples))
}

/// The lines with every rule that the examples keep, and the same lines without those rules.
fn strict_and_loose(texts: &[&str], is_for_shrinking: bool) -> Result<[Vec<Written>; 2], NoDraft> {
    let examples = Examples::new(texts);
    if examples.line_count() == 0 {
        return Err(NoDraft::NoExamples);
    }
    let steps = layout::find(&examples).ok_or(NoDraft::NoLayout)?;
    let (mut parts, hints) = rules::outline(&steps, &examples, is_for_shrinking);
    let strict = write::lines(&parts, &hints);
    loosen::parts(&mut parts, &hints);
    Ok([strict, write::lines(&parts, &hints)])
}

fn checked(text: String, examples: &[&str]) -> Result<Draft, NoDraft> {
    check(&text, examples).map(|()| Draft { text }).map_err(NoDraft::BeyondNotation)
}

/// A draft must stand in TOML, parse, accept its examples, and be able to generate an input.
fn check(text: &str, examples: &[&str]) -> Result<(), String> {
    // Words of the examples are quoted in it, and TOML's literal strings have no escapes.
    if text.contains("'''") || text.contains(|letter: char| letter.is_control() && letter != '\n') {
        return Err("a word holds three apostrophes in a row, or a control character".into());
    }
    let description = Description::parse(text, 1).map_err(|error| first_line(&error))?;
    for example in examples {
        description.validate(without_mark(example)).map_err(|violation| violation.to_string())?;
    }
    let generated = attempts::generate(&description, Plan::new(generation::TINY, 1));
    generated.map(drop).map_err(|error| first_line(&error))
}

/// The first line of an error, without the place that it names in a draft that nobody will see.
fn first_line(error: &impl ToString) -> String {
    let text = error.to_string();
    let line = text.lines().next().unwrap_or_default();
    let without_place = line.strip_prefix("line ").and_then(|rest| rest.split_once(": "));
    without_place.map_or(line, |(_, message)| message).into()
}
