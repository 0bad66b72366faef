//! Turns sentences into rules about the values of a layout, and lists those that say more.

mod alphabets;
mod amounts;
mod background;
mod clause;
mod formulas;
mod graphs;
mod leftovers;
mod limits;
mod properties;
mod quantifiers;
mod rule;

use std::collections::BTreeSet;
use std::mem::discriminant;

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
    let mut findings = Findings::default();
    // "For a query of the first type:" heads a list of constraints.
    let mut kinds = Vec::new();
    for (number, sentence) in sentences.iter().enumerate() {
        let mut clause = Clause::new(&context, sentence, number);
        let is_promise = clause.says(pattern!(r"\bguarantee")) || clause.declares();
        if leftovers::is_beside_the_point(&clause) {
            continue;
        }
        quantifiers::read_kinds(&mut clause);
        if clause.kinds.is_empty() && !clause.declares() {
            clause.kinds.clone_from(&kinds);
        } else {
            kinds =
                if sentence.text.ends_with([':', ',']) { clause.kinds.clone() } else { Vec::new() };
        }
        read_phrases(&mut clause);
        match sentence.source {
            Source::Legend if !is_promise => findings.add_story(&clause, sentences),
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
    amounts::read_sums(clause);
    properties::read(clause);
    amounts::read_lengths(clause);
    amounts::read_bounds(clause);
    formulas::read(clause);
    alphabets::read(clause);
}

fn trusted<'a>(clause: &'a Clause) -> impl Iterator<Item = &'a Rule> {
    let rules = clause.rules.iter().filter(|(rule, at)| leftovers::is_trusted(clause, rule, *at));
    rules.map(|(rule, _)| rule)
}

impl Findings {
    fn add_promise(&mut self, clause: &Clause) {
        let before = self.rules.len();
        let sentence = Some(clause.number);
        self.rules.extend(trusted(clause).map(|rule| Finding { rule: rule.clone(), sentence }));
        let is_cut = self.rules.len() - before < clause.rules.len();
        if is_cut || clause.is_inexact || leftovers::says_more(clause) {
            self.unread.insert(clause.number);
        }
    }

    /// The legend also speaks of what is to be built or printed, so it is believed only where it
    /// introduces what is given, and only for what the other sections leave open.
    fn add_story(&mut self, clause: &Clause, sentences: &[Sentence]) {
        let introduces = pattern!(
            r"\b(?:given|(?:has|have|got|found|received) (?:a|an|two|V\d+)|there (?:is|are))\b"
        );
        let is_conditional = clause.says(pattern!(
            r"\b(?:if|find|determine|such that|called|example|whether|how many|print)\b"
        ));
        if !clause.says(introduces) || is_conditional {
            return;
        }
        let is_named =
            |id: usize| clause.all_named(&clause.sentence.shape).iter().any(|it| it.value.id == id);
        let is_open = |rule: &Rule| {
            !self.rules.iter().any(|Finding { rule: known, .. }| {
                discriminant(known) == discriminant(rule)
                    && known.subject() == rule.subject()
                    && known.is_about_length() == rule.is_about_length()
                    && known.subject().is_some()
            })
        };
        let is_wanted = |rule: &&Rule| match rule {
            Rule::Graph { .. } => true,
            Rule::OneOf(..) => is_open(rule),
            _ => is_open(rule) && (rule.is_about_length() || rule.subject().is_some_and(is_named)),
        };
        let rules: Vec<Rule> = trusted(clause).filter(is_wanted).cloned().collect();
        let mut notable =
            pattern!(r"\b(?:distinct|permutation|sorted|connected (?:\w+ )*graph|convex|cactus)\b")
                .find_iter(&clause.sentence.shape);
        let is_dealt_with = |word: &str| {
            let is_kept = !clause.rest.contains(word)
                && rules.iter().any(|rule| !matches!(rule, Rule::OneOf(..)));
            let has_distinct = self.rules.iter().any(|it| matches!(it.rule, Rule::Distinct(_)));
            is_kept
                || has_distinct && matches!(word, "distinct" | "permutation")
                || self.unread.iter().any(|&number| sentences[number].shape.contains(word))
        };
        if notable.any(|word| !is_dealt_with(word.as_str())) {
            self.unread.insert(clause.number);
        }
        let sentence = Some(clause.number);
        self.rules.extend(rules.into_iter().map(|rule| Finding { rule, sentence }));
    }
}
