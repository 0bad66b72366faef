//! Takes from the legend what the other sections leave open.
//!
//! The legend also speaks of what is to be built or printed. So it is believed only where it
//! introduces what is given, and quoted only where it uses the words of a common promise.

use std::collections::BTreeSet;
use std::mem::discriminant;

use super::clause::Clause;
use super::leftovers::trusted;
use super::rule::{Finding, Rule};
use crate::layout::Slot;
use crate::pattern::pattern;

#[derive(Default)]
pub struct Told {
    pub rules: Vec<Rule>,
    pub says_more: bool,
}

/// `known` and `unread` are what the sentences before this one have given.
pub fn read(clause: &Clause, known: &[Finding], unread: &BTreeSet<usize>) -> Told {
    let is_about_task = pattern!(
        r"\b(?:if|find|determine|(?:such|so) that|called|considered|defined|example|whether|",
        r"how many|print|wants?|needs?|should|task)\b",
    );
    if clause.says(is_about_task) {
        return Told::default();
    }
    let introduces = clause.says(pattern!(
        r"\b(?:given|(?:has|have|got|found|received) (?:a|an|two|V\d+)|there (?:is|are))\b"
    ));
    let named = clause.all_named(&clause.sentence.shape);
    let is_named = |id: usize| named.iter().any(|slot| slot.value.id == id);
    let is_open = |rule: &Rule| {
        !known.iter().any(|Finding { rule: known, .. }| {
            discriminant(known) == discriminant(rule)
                && known.subject() == rule.subject()
                && known.is_about_length() == rule.is_about_length()
        })
    };
    let is_wanted = |rule: &&Rule| match rule {
        Rule::Graph { .. } => {
            introduces
                || clause.says(pattern!(r"^ (?:the|it|each|every|no|one|you)\b"))
                    && has_pairs(clause)
        }
        Rule::OneOf(..) => introduces && is_open(rule),
        _ => {
            introduces
                && is_open(rule)
                && (rule.is_about_length() || rule.subject().is_some_and(is_named))
        }
    };
    let rules: Vec<Rule> = trusted(clause).filter(is_wanted).cloned().collect();

    let all_rules = || known.iter().map(|finding| &finding.rule).chain(&rules);
    let has_distinct = all_rules().any(|rule| matches!(rule, Rule::Distinct(_)));
    let has_graph = all_rules().any(|rule| matches!(rule, Rule::Graph { .. }));
    let has_lists = clause.layout.slots.iter().any(Slot::is_list);
    let of_given = pattern!(
        r"\b(?:(distinct|permutation)|sorted|(connected (?:\w+ )*graph|forest)|convex|cactus)\b"
    );
    let of_all = pattern!(
        r"^ (no two|all (?:\w+ ){1,6}(?:are|have) (?:pairwise )?(?:distinct|different|",
        r"unique))\b|\b((?:at most|no more than) one \w+ (?:between|connect\w+)|",
        r"(?:to|with) itself|from (?:any|every|each) \w+ to (?:any|every))\b",
    );
    let promises = of_given.captures_iter(&clause.sentence.shape).filter(|_| introduces);
    let says_more = promises.chain(of_all.captures_iter(&clause.sentence.shape)).any(|found| {
        let is_kept = !clause.rest.contains(&found[0])
            && rules.iter().any(|it| !matches!(it, Rule::OneOf(..)));
        let is_quoted =
            unread.iter().any(|&number| clause.context.sentences[number].shape.contains(&found[0]));
        let is_covered = found.get(1).is_some() && has_distinct
            || found.get(2).is_some() && (has_graph || !has_pairs(clause));
        let is_quoted = is_quoted && !found[0].contains("no two");
        has_lists && !is_kept && !is_quoted && !is_covered
    });
    Told { rules, says_more }
}

/// Whether some lines could be a graph's edges.
fn has_pairs(clause: &Clause) -> bool {
    clause
        .layout
        .slots
        .iter()
        .any(|slot| slot.is_list() && slot.value.span.is_none() && slot.line.len() > 1)
}
