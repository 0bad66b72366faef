//! Takes from the legend what the other sections leave open.
//!
//! The legend also speaks of what is to be built or printed. So it is believed only where it
//! introduces what is given, and quoted only where it uses the words of a common promise.

use std::collections::BTreeSet;
use std::mem::discriminant;

use super::clause::Clause;
use super::leftovers::trusted;
use super::rule::Property::{Connected, Tree};
use super::rule::{Finding, Rule};
use crate::layout::Slot;
use crate::pattern::pattern;

pub struct Told {
    pub rules: Vec<Rule>,
    pub says_more: bool,
}

/// `known` and `unread` are what the sentences before this one have given.
pub fn read(clause: &Clause, known: &[Finding], unread: &BTreeSet<usize>) -> Told {
    let is_about_task = pattern!(
        r"\b(?:if|find|determine|(?:such|so) that|called|considered|defined|example|whether|",
        r"how many|print|wants?|needs?|should|task|proved?|shown?)\b",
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
        r"(?:^|,|\bthat|\band) (no two|all (?:\w+ ){1,8}(?:are|have) (?:pairwise )?(?:distinct|",
        r"different|unique))\b|\b((?:at most|no more than|exactly) one (?:\w+ ){1,2}(?:between|",
        r"connect\w+)|connected by (?:at most|no more than)|(?:to|with) itself|",
        r"from (?:any|every|each) \w+ to (?:any|every))\b|",
        r"\bis known that.* (?:R\d+|odd|even|no|exactly|at most|at least|distinct|different)\b",
    );
    // A graph's shape matters wherever it is told, and so does that of a list of n-1 parents.
    let mut spans = clause.layout.slots.iter().flat_map(|slot| &slot.value.span);
    let has_parents = spans.any(|span| span.first.constant() == Some(2));
    let is_joined =
        all_rules().any(|it| matches!(it, Rule::Graph { property: Connected | Tree, .. }));
    let of_shape = match has_parents {
        true => pattern!(r"\btree\b|\bone (?:\w+ )?(?:superior|boss|manager|parent)"),
        false => {
            pattern!(r"\b(?:is connected [,.]|(?:on|has|have|given) an? (?:\w+ )?connected)")
        }
    };
    let shape = of_shape.captures_iter(told).filter(|_| !is_joined && (has_pairs || has_parents));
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
    Told { rules, says_more }
}
