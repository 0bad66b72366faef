//! Reads the words that say which positions or which queries a constraint is for.

use itertools::Itertools;

use super::clause::Clause;
use crate::layout::Slot;
use crate::math::{Chain, Expr, Name, Op, generic};
use crate::pattern::{groups, pattern};

/// "For a query of the second type, …"
pub fn read_kinds(clause: &mut Clause) {
    let phrase = pattern!(
        r"\b(?:for|in) (?:(?:a|an|each|every|all|the|any) )*(?:(?:quer\w+|operations?) (?:of|in|",
        r"with) (?:the )?)?(?:((?:{ordinal}(?: and| or| ,)* )+)(?:types?|kinds?|formats?)|",
        r"(?:types?|kinds?|format|query) ({amounts}(?: and N\d+)?))(?: quer\w+)?",
    );
    clause.take(phrase, |clause, found| {
        let tags = groups(found, &[1, 2]);
        let kinds = tags.split(' ').filter_map(|tag| kind(clause, tag)).collect_vec();
        clause.kinds.extend(&kinds);
        (!kinds.is_empty()).then(Vec::new)
    });
}

/// The kind of query, from 1, that an ordinal, a number or a quoted form means.
pub fn kind(clause: &Clause, tag: &str) -> Option<usize> {
    let keywords = clause.layout.keywords();
    let keyword = match clause.sentence.term(tag) {
        Some(Expr::Quoted(form)) => form.split(' ').next()?.to_owned(),
        Some(term) => term.to_string(),
        None => {
            let mut ordinals = ["first", "second", "third", "fourth", "fifth"].into_iter();
            return ordinals
                .position(|it| it == tag)
                .filter(|at| *at < keywords.len())
                .map(|at| at + 1);
        }
    };
    keywords.iter().position(|it| *it == keyword).map(|at| at + 1)
}

/// "For all 1 ≤ i ≤ N" and "if i ≠ j" only say that a rule is for every position.
pub fn read_positions(clause: &mut Clause) {
    let phrase = pattern!(
        r"(?:\b(?:if|when|whenever|for|where|and) (?:(?:all|each|every|any) )?)?(R\d+)",
        r"(?: ⇒|(?: ,)? then\b)?",
    );
    clause.take(phrase, |clause, found| {
        let chain = clause.sentence.chain(&found[1])?;
        let is_letter = |term: &Expr| term.as_name().is_some_and(|name| is_index(clause, name));
        let at = chain.groups.iter().position(|group| group.iter().all(is_letter))?;
        let is_fixed = |term: &Expr| term.constant().is_some();
        let has_elements =
            chain.terms().flat_map(Expr::names).any(|name| !name.subscript.is_empty());
        (!has_elements && chain.groups[..at].iter().flatten().all(is_fixed)).then_some(())?;
        clause.is_inexact |= !covers_all(clause, chain, at);
        Some(Vec::new())
    });
}

fn all_names<'a>(clause: &Clause<'a>) -> Vec<Name> {
    let terms = clause.sentence.terms(&clause.sentence.shape);
    let compared = clause.sentence.chains().flat_map(Chain::terms);
    terms.iter().chain(compared).flat_map(Expr::names).cloned().collect()
}

fn is_index(clause: &Clause, name: &Name) -> bool {
    let is_subscript = all_names(clause).iter().any(|it| it.subscript.contains(&name.base));
    let is_usual = matches!(&*name.base, "i" | "j");
    let is_length = clause.context.length_names.iter().any(|it| it.0 == *name);
    let is_free = !clause.layout.has(name) && !is_length;
    let is_declared = clause
        .layout
        .slots
        .iter()
        .any(|it| it.value.name == *name && it.sentence == Some(clause.number));
    !is_declared
        && name.subscript.is_empty()
        && name.base.len() == 1
        && (is_usual && is_free || is_subscript && (is_usual || is_free))
}

/// Whether the range of the index at `at` leaves out no element of a list in the sentence.
fn covers_all(clause: &Clause, chain: &Chain, at: usize) -> bool {
    let names = all_names(clause);
    let has_neighbours = names.iter().any(|name| name.subscript.contains(['+', '-']));
    let ([_, _, _], 1, false) = (&chain.groups[..], at, has_neighbours) else { return true };
    let [first, last] = [(0, 1), (2, -1)].map(|(end, step)| {
        let is_strict = chain.signs[end / 2] == Op::Less;
        chain.groups[end][0].clone().plus(if is_strict { step } else { 0 })
    });
    let slots = clause
        .layout
        .slots
        .iter()
        .filter(|slot| names.iter().any(|it| it.base == slot.value.name.base));
    let spans = slots.flat_map(Slot::dimensions).collect_vec();
    spans.is_empty()
        || spans.iter().any(|span| span.first == first && generic(&span.last) == generic(&last))
        || names
            .iter()
            .any(|name| clause.named(&Expr::Name(name.clone())).iter().any(|slot| slot.is_word))
}
