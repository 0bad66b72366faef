//! Reads a problem's statement, and describes its input in the notation of [`inputs`].
//!
//! ```
//! let statement = "## Input
//! The first line contains an integer $n$ ($1 \\le n \\le 10^5$).
//! The second line contains $n$ distinct integers $a_i$ ($|a_i| \\le 100000$).
//! It is guaranteed that an answer exists.";
//! let reading = statement::read(statement, &["2\n-5 7\n"]).unwrap();
//! assert_eq!(
//!     reading.description,
//!     "n in 1..1e5\n\
//!      a[n] in -1e5..1e5 distinct\n\
//!      ## unchecked: It is guaranteed that an answer exists.\n",
//! );
//! ```
//!
//! ```text
//! text ─▶ page ─▶ sentences ─▶ layout ─▶ rules ─▶ writing ─▶ description
//! ```
//!
//! Patterns cannot understand English, so the aim is never to be wrong in silence. A sentence is
//! quoted in a comment unless every word of it was understood or is known to be harmless. A rule is
//! kept only if the samples obey it. A bound that had to be guessed is named.

mod comments;
mod hints;
mod layout;
mod math;
mod page;
mod pattern;
mod rules;
mod sentence;
mod writing;

use itertools::Itertools;

pub use self::comments::caveats;
pub use self::hints::Hint;
use self::page::{MOST_TEXT_BYTES, Page};

/// The size of a saved page, with its scripts.
pub const MOST_BYTES: usize = 8 << 20;
/// Each rule may be tried against the samples, so both are limited. Further rules become comments,
/// and further samples are left out.
const MOST_RULES: usize = 200;
const MOST_SAMPLE_BYTES: usize = 100_000;
/// Some readings look through all the other sentences.
const MOST_SENTENCES: usize = 2000;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reading {
    /// It ends with comments on what it does not check, and on what was guessed.
    pub description: String,
    /// How many inputs it was held against. It accepts them all.
    pub samples: usize,
    /// How the numbers were read that seem to have lost a superscript.
    pub notes: Vec<String>,
    pub hints: Vec<Hint>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error(
        "it is too long: the limit is {} MB, with {} KB of text in {MOST_SENTENCES} sentences",
        MOST_BYTES >> 20,
        MOST_TEXT_BYTES / 1000
    )]
    TooLong,
    #[error("it does not look like a problem's statement in English: it has no section \"Input\"")]
    NoStatement,
    #[error("its section \"Input\" names no values in a way that can be read")]
    NoLayout,
    #[error("the layout that it seems to give does not fit: {0}")]
    Misfit(String),
}

/// `cases` are legal inputs, beside the samples that the statement holds.
pub fn read(text: &str, cases: &[&str]) -> Result<Reading, Unreadable> {
    if text.len() > MOST_BYTES {
        return Err(Unreadable::TooLong);
    }
    let page = Page::read(text).ok_or(Unreadable::TooLong)?;
    if page.input.is_empty() && page.blocks.is_empty() {
        return Err(Unreadable::NoStatement);
    }
    let samples = page.samples.iter().map(String::as_str).chain(cases.iter().copied());
    let mut bytes = 0;
    let fits = |sample: &&str| {
        let is_small = bytes + sample.len() <= MOST_SAMPLE_BYTES;
        bytes += if is_small { sample.len() } else { 0 };
        is_small
    };
    let samples =
        samples.filter(fits).unique_by(|it| it.split_whitespace().collect_vec()).collect_vec();
    let sentences = sentence::sentences(&page, MOST_SENTENCES).ok_or(Unreadable::TooLong)?;
    let mut layout =
        layout::read(&page.blocks, &sentences, &samples).ok_or(Unreadable::NoLayout)?;
    rules::mark_strings(&mut layout, &sentences);

    let rules::Findings { rules, mut unread } = rules::read(&layout, &sentences);
    let (tried, untried) = rules.split_at(rules.len().min(MOST_RULES));
    let outcome = writing::write(&layout, tried, &samples).map_err(Unreadable::Misfit)?;
    unread
        .extend(outcome.dropped.into_iter().chain(untried).filter_map(|finding| finding.sentence));

    let unread =
        unread.iter().map(|&number| sentences[number].text.as_str()).unique().collect_vec();
    let writing::Written { lines, guesses } = outcome.written;
    let lines =
        lines.into_iter().chain(comments::unchecked(&unread)).chain(comments::guessed(&guesses));
    Ok(Reading {
        description: lines.map(|line| line + "\n").collect(),
        samples: samples.len(),
        hints: hints::hints(&page),
        notes: page.notes.into_iter().unique().collect(),
    })
}
