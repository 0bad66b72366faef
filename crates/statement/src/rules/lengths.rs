//! Reads the lengths of strings: "of length n", "between 1 and 100 characters long".

use itertools::Itertools;
use regex_lite::Captures;

use super::clause::{Clause, for_each, place};
use super::limits::Limits;
use super::rule::Rule;
use super::vocabulary::is_nearly_filler;
use crate::layout::Slot;
use crate::math::Expr;
use crate::pattern::pattern;

pub fn read(clause: &mut Clause) {
    let with_owner = pattern!(
        r"\b(?:length|size)s? of ((?:[a-z]+ |V\d+ |, ){1,8}?)(?:(?:is|are|will|be|does|do|",
        r"equals?|to|exactly|lies|in|the|range|both) )*({limits}|(?:is|are|equals?) (?:exactly |",
        r"equal to )?{amount})(?: (?:characters|letters|symbols)\b)?",
    );
    let without_owner = pattern!(
        r"\b(?:length|size)s? ()(?:(?:is|are|will|be|does|do|equals?|to|of|exactly|that|which|",
        r"lies|in|the|range|-) )*({limits}|{amount}(?: (?:and|to) N\d+)?)",
        r"(?: (?:characters|letters|symbols)\b)?",
    );
    for phrase in [with_owner, without_owner] {
        clause.take(phrase, |clause, found| {
            let is_owner = |slot: &&Slot| slot.is_word || slot.value.span.is_some();
            // In "the length of S", the name is not the length.
            (is_nearly_filler(&found[1]) && !clause.all_named(&found[2]).iter().any(is_owner))
                .then_some(())?;
            let owners = clause.all_named(&found[1]).into_iter().filter(is_owner).collect_vec();
            limit_lengths(clause, found, owners, &found[2])
        });
    }
    // The words between the number and the noun may give the alphabet, so they are left in place.
    let counted = pattern!(
        r"({limits}|(?:exactly )?{amount}(?: (?:to|and) N\d+)?) (?:(?:(?:[a-z]+|,) ){0,5}?",
        r"(?:characters|letters|symbols|digits|bits)|- (?:character|letter|digit))\b",
    );
    for found in counted.captures_iter(&clause.rest.clone()) {
        let Some(amount) = found.get(1).filter(|_| {
            !pattern!(r"\b(?:of|kinds|types|lines?|contains?|strings?|consist\w*)\b")
                .is_match(&found[0])
        }) else {
            continue;
        };
        let is_choice = pattern!(r"\b(?:first|of|of the|following) $")
            .is_match(&clause.rest[..amount.start()])
            && amount.as_str().starts_with(char::is_lowercase)
            && !amount.as_str().contains(' ');
        let is_text = clause.all_named(amount.as_str()).iter().any(|slot| slot.is_word);
        if let Some(rules) = limit_lengths(clause, &found, Vec::new(), amount.as_str())
            .filter(|_| !is_choice && !is_text)
        {
            clause.strike(amount.range(), rules);
        }
    }
}

fn limit_lengths<'a>(
    clause: &Clause<'a>,
    found: &Captures,
    mut owners: Vec<&'a Slot>,
    words: &str,
) -> Option<Vec<Rule>> {
    let limits = Limits::read(clause, words)?;
    let is_exact = limits.low == limits.high;
    let at = place(found).start;
    let subjects =
        clause.subjects(at..at, |slot| slot.is_word || is_exact && slot.value.span.is_some());
    if owners.is_empty() {
        owners = subjects;
    }
    for_each(&owners, |slot| match &slot.value.span {
        // The layout has this length already.
        Some(span) if is_exact && limits.high.as_ref() == Some(&span.count()) => Some(Vec::new()),
        Some(_) if is_exact && (slot.value.is_text || !slot.is_word) => None,
        _ => limits.rules(clause, slot, Expr::length),
    })
}
