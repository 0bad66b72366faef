//! Turns sentences into rules about the values of a layout, and lists those that say more.

mod alphabets;
mod amounts;
mod background;
mod clause;
mod distinct;
mod formulas;
mod graphs;
mod leftovers;
mod lengths;
mod limits;
mod properties;
mod quantifiers;
mod rule;
mod story;
mod sums;
mod vocabulary;

use std::collections::BTreeSet;

pub use self::background::mark_strings;
use self::clause::Clause;
pub use self::rule::{Finding, Property, Rule};
use crate::layout::Layout;
use crate::pattern::pattern;
use crate::sentence::{Sentence, Source};

#[derive(Default)]
pub struct Findings {
    pub rules: Vec<Finding>,
    /// The sentences that may promise something that no rule says.
    pub unread: BTreeSet<usize>,
}

pub fn read(layout: &Layout, sentences: &[Sentence]) -> Findings {
    let context = background::context(layout, sentences);
    let (mut findings, last_subtask) = (Findings::default(), context.subtasks.end);
    // "For a query of the first type:" heads a list of constraints.
    let mut kinds = Vec::new();
    for (number, sentence) in sentences.iter().enumerate() {
        let mut clause = Clause::new(&context, sentence, number);
        let is_promise = clause.says(pattern!(r"\bguarantee(?:d|s? that)\b")) || clause.declares();
        if leftovers::is_beside_the_point(&clause) && !clause.declares() {
            continue;
        }
        quantifiers::read_kinds(&mut clause);
        if clause.kinds.is_empty() && !clause.declares() {
            clause.kinds.clone_from(&kinds);
        } else {
            kinds =
                if sentence.text.ends_with([':', ',']) { clause.kinds.clone() } else { Vec::new() };
        }
        // The last subtask is usually the whole task, but need not be.
        clause.is_inexact =
            sentence.source == Source::Input && (1..=number).contains(&last_subtask);
        read_phrases(&mut clause);
        match sentence.source {
            Source::Legend if !is_promise => findings.add_story(&clause),
            _ => findings.add_promise(&clause),
        }
    }
    let implied = background::implied(&context, sentences, &findings.rules);
    findings.rules.extend(implied.into_iter().map(|rule| Finding { rule, sentence: None }));
    findings
}

/// A longer phrase goes before the shorter ones that it may hold.
fn read_phrases(clause: &mut Clause) {
    leftovers::skip_harmless(clause);
    quantifiers::read_positions(clause);
    graphs::read(clause);
    sums::read(clause);
    properties::read(clause);
    amounts::read_decimals(clause);
    lengths::read(clause);
    amounts::read_bounds(clause);
    formulas::read(clause);
    alphabets::read(clause);
}

impl Findings {
    fn add_promise(&mut self, clause: &Clause) {
        let before = self.rules.len();
        let sentence = Some(clause.number);
        self.rules.extend(
            leftovers::trusted(clause).map(|rule| Finding { rule: rule.clone(), sentence }),
        );
        let is_cut = self.rules.len() - before < clause.rules.len();
        if is_cut || clause.is_inexact || leftovers::says_more(clause) {
            self.unread.insert(clause.number);
        }
    }

    fn add_story(&mut self, clause: &Clause) {
        let story::Told { rules, says_more } = story::read(clause, &self.rules, &self.unread);
        let sentence = Some(clause.number);
        self.rules.extend(rules.into_iter().map(|rule| Finding { rule, sentence }));
        self.unread.extend(says_more.then_some(clause.number));
    }
}
