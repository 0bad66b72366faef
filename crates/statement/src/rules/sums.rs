//! Reads caps that are put in words: "the sum of n over all test cases does not exceed 10^5".

use itertools::Itertools;

use super::clause::Clause;
use super::limits::Limits;
use super::rule::Rule;
use super::vocabulary::is_nearly_filler;
use crate::layout::Slot;
use crate::math::{Expr, Op, generic};
use crate::pattern::{pattern, rewrite};

pub fn read(clause: &mut Clause) {
    let phrase = pattern!(
        r"\b(?:sums?|total|summary) ((?:[^ .;R]+ ){1,24}?)({limits}|(?:equals?|is equal|",
        r"is exactly)(?: to)? {amount})(?: (?:characters|letters))?",
    );
    clause.take(phrase, |clause, found| {
        let limits = Limits::read(clause, &found[2])?;
        capped(clause, &found[1], &limits)
    });
}

/// `words` stand between "sum" and the limits.
fn capped(clause: &mut Clause, words: &str, limits: &Limits) -> Option<Vec<Rule>> {
    let is_length = pattern!(r"\b(?:lengths?|characters|letters)\b").is_match(words);
    let summed = rewrite(
        words,
        &[
            (pattern!(r"\b(?:sums?|total|lengths?|sizes?|characters|letters)\b"), ""),
            (pattern!(r"\b(?:all|the) V\d+ ({test}|queries|strings)\b"), "$1"),
        ],
    );
    let mut terms = clause.sentence.terms(&summed);
    // "The sum of the digits of n" is no sum of n.
    let derived =
        pattern!(r"\b(?:digits|squares?|divisors|products?|absolute|answers?|first|last|two)\b");
    let is_derived = derived.is_match(&summed) || !terms.is_empty() && summed.contains("number of");
    (is_nearly_filler(&summed.replace('E', "V")) && (is_length || !is_derived)).then_some(())?;

    let across = pattern!(
        r"\b(?:over|across|in|for|among|of|on|from|through\w*) all (?:the |of the |V\d+ |",
        r"input )*{test}|\b(?:file|input)\b",
    );
    let function = if clause.says(across) { "total" } else { "sum" };
    let sum = |term: Expr| Expr::Call(function, vec![term]);
    terms.retain(|term| term.constant().is_none());
    if terms.is_empty() {
        let strings = clause.layout.slots.iter().filter(|slot| slot.is_word && is_length);
        // Of several strings, the cap is at least for the last list of them.
        let strings = strings.collect_vec();
        clause.is_inexact |= strings.len() > 1;
        let meant = strings.iter().rfind(|it| it.is_list() || strings.len() == 1)?;
        return limits.rules(clause, meant, |text| sum(text.length()));
    }
    let measured = |term: &Expr| {
        let term = if let Expr::Run(first, _) = term { generic(first) } else { term.clone() };
        let has_length = |slot: &&Slot| slot.is_word || is_length && slot.value.span.is_some();
        if clause.named(&term).iter().any(has_length) { term.length() } else { term }
    };
    let mut terms = terms.iter().map(measured).unique_by(Expr::to_string).collect_vec();
    // "The total length of s and t" is one sum, while "the sum of n and m" is usually two.
    let are_lengths = terms.iter().all(|term| matches!(term, Expr::Call("len", _)));
    if are_lengths && !clause.says(pattern!(r"\b(?:each|respectively|sums)\b")) {
        terms = vec![terms.into_iter().reduce(|left, right| left.with(Op::Add, right))?];
    }
    clause.all_hold(&terms.into_iter().flat_map(|term| limits.tests(&sum(term))).collect_vec())
}
