//! Takes from the legend what the other sections leave open.
//!
//! The legend also speaks of what is to be built or printed. So it is believed only where it
//! introduces what is given, and quoted only where it uses the words of a common promise, or
//! states a comparison or a graph's shape that no rule has.

use std::collections::BTreeSet;
use std::mem::discriminant;

use super::clause::Clause;
use super::leftovers::trusted;
use super::rule::Property::Tree;
use super::rule::{Finding, Rule};
use crate::layout::Slot;
use crate::math::{Chain, Op};
use crate::pattern::pattern;

pub struct Told {
    pub rules: Vec<Rule>,
    pub says_more: bool,
}

/// `known` and `unread` are what the sentences before this one have given.
pub fn read(clause: &Clause, known: &[Finding], unread: &BTreeSet<usize>) -> Told {
    let is_about_task = pattern!(
        r"\b(?:if|find|determine|(?:such|so) that|called|(?:is|are) considered|defined|example|",
        r"whether|how many|print|wants?|needs?|should|task|proved?|shown?)\b",
    );
    // "Given n distinct points, find…" promises something before it turns to the task.
    let task = is_about_task.find(&clause.sentence.shape);
    let told = &clause.sentence.shape[..task.map_or(clause.sentence.shape.len(), |it| it.start())];
    let introduces = pattern!(
        r"\b(?:given|(?:has|have|got|found|received) (?:a|an|two|V\d+)|there (?:is|are))\b"
    )
    .is_match(told);
    let named = clause.all_named(&clause.sentence.shape);
    let is_named = |id: usize| named.iter().any(|slot| slot.value.id == id);
    let is_open = |rule: &Rule| {
        !known.iter().any(|Finding { rule: known, .. }| {
            discriminant(known) == discriminant(rule)
                && known.subject() == rule.subject()
                && known.is_about_length() == rule.is_about_length()
        })
    };
    let could_be_edge = |it: &Slot| it.is_list() && it.value.span.is_none() && it.line.len() > 1;
    let has_pairs = clause.layout.slots.iter().any(could_be_edge);
    let is_wanted = |rule: &&Rule| match rule {
        _ if task.is_some() => false,
        Rule::Graph { .. } => {
            introduces
                || clause.says(pattern!(r"^ (?:the|it|each|every|no|one|you)\b")) && has_pairs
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
        r"\b(?:(distinct|permutation|V\d+ (?:different|unique))|",
        r"(connected (?:\w+ )*(?:graph|network)|forest)|sorted|convex|cactus|coprime|",
        r"(?:non)?(?:in|de)creasing (?:array|sequence)|an? (?:odd|even|prime) \w+ V\d+)\b",
    );
    let of_all = pattern!(
        r"(?:^|,|\bthat|\band) (no two|no three|all (?:\w+ ){1,8}(?:are|",
        r"have) (?:pairwise )?(?:distinct|different|unique))\b|\b((?:at most|no more than|",
        r"exactly) one (?:\w+ ){1,2}(?:between|connect\w+)|connected by (?:at most|no more than)|",
        r"(?:to|with) itself|from (?:any|every|each) \w+ to (?:any|every))\b|",
        r"\b(?:is known|assume) that.* (?:R\d+|odd|even|no|exactly|at most|at least|distinct|",
        r"different|always|input|reach|formula)\b|\b(?:satisf\w+|holds?|condition|",
        r"besides)\b.*\[ formula",
    );
    // A list of n-1 parents is a tree, wherever that is told.
    let mut spans = clause.layout.slots.iter().flat_map(|slot| &slot.value.span);
    let has_parents = spans.any(|span| span.first.constant() == Some(2));
    let is_tree = all_rules().any(|it| matches!(it, Rule::Graph { property: Tree, .. }));
    let of_tree = pattern!(r"\btree\b|\bone (?:\w+ )?(?:superior|boss|manager|parent)");
    let shape = of_tree.captures_iter(told).filter(|_| has_parents && !is_tree);
    let promises = of_given.captures_iter(told).filter(|_| introduces).chain(shape);
    let says_more = promises.chain(of_all.captures_iter(told)).any(|found| {
        let is_kept = !clause.rest.contains(&found[0])
            && rules.iter().any(|it| !matches!(it, Rule::OneOf(..)));
        let is_quoted =
            unread.iter().any(|&number| clause.context.sentences[number].shape.contains(&found[0]));
        let is_covered = found.get(1).is_some() && has_distinct
            || found.get(2).is_some() && (has_graph || !has_pairs);
        let is_quoted = is_quoted && !found[0].contains("no two");
        (has_lists || found[0].contains('V')) && !is_kept && !is_quoted && !is_covered
    });
    let mut unbelieved = clause.rules.iter().filter(|(it, _)| all_rules().all(|known| known != it));
    let has_fact = unbelieved.any(|(rule, at)| match rule {
        _ if *at >= told.len() => false,
        Rule::Graph { .. } => has_pairs && !is_tree && !told.contains("tree"),
        _ => task.is_none() && is_stated_fact(clause, *at),
    });
    Told { says_more: says_more || has_fact, rules }
}

/// Whether a comparison starts at `at` that belongs to no example, definition or move of a game.
fn is_stated_fact(clause: &Clause, at: usize) -> bool {
    let acts = pattern!(
        r"^ (?:for \w+ N|for R|while|make)|\b(?:choose|pick|select|may|must|will|let V|when|",
        r"operation|move|initially|then|satisfying)",
    );
    let (before, rest) = clause.sentence.shape.split_at(at);
    let sets = |it: &Chain| it.signs[0] == Op::Equal && it.groups[0][0].as_name().is_some();
    let chain = rest.split(' ').next().and_then(|tag| clause.sentence.chain(tag));
    chain.is_some_and(|it| !sets(it)) && !acts.is_match(before)
}
