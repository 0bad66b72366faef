//! Reads caps that are put in words: "the sum of n over all test cases does not exceed 10^5".

use itertools::Itertools;

use super::clause::Clause;
use super::formulas::comparison;
use super::limits::Limits;
use super::rule::Rule;
use super::vocabulary::{is_filler, is_nearly_filler};
use crate::layout::Slot;
use crate::math::{Expr, Op, generic};
use crate::pattern::{pattern, rewrite};

pub fn read(clause: &mut Clause) {
    let phrase = pattern!(
        r"\b(?:sums?|total|summary) ((?:[^ .;R]+ ){1,24}?)({limits}|(?:equals?|is equal|",
        r"is exactly)(?: to)? {amount})(?: (?:characters|letters))?",
    );
    clause
        .take(phrase, |clause, found| capped(clause, &found[1], &Limits::read(clause, &found[2])?));
}

/// `words` stand between "sum" and the limits.
fn capped(clause: &Clause, words: &str, limits: &Limits) -> Option<Vec<Rule>> {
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
    let sum =
        |term: Expr| Expr::Call(if clause.says(across) { "total" } else { "sum" }, vec![term]);
    terms.retain(|term| term.constant().is_none());
    if terms.is_empty() {
        if let Some(size) = size_of_case(clause, words) {
            return limits.rules(clause, size, |size| Expr::Call("total", vec![size]));
        }
        let strings = clause.layout.slots.iter().filter(|slot| slot.is_word && is_length);
        return limits.rules(clause, strings.exactly_one().ok()?, |text| sum(text.length()));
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
    let tests = terms.into_iter().flat_map(|term| limits.tests(&sum(term)));
    Some(tests.map(|test| clause.holds(&test)).collect::<Option<Vec<_>>>()?.concat())
}

/// The number that "the sum of the arrays' sizes" or "the total number of towns" adds up.
fn size_of_case<'a>(clause: &Clause<'a>, words: &str) -> Option<&'a Slot> {
    let slots = &clause.layout.slots;
    let is_length = |slot: &Slot| {
        let mut spans = slots.iter().flat_map(Slot::dimensions);
        spans.any(|span| span.last.names().any(|name| slot.value.is_called(name)))
    };
    let sizes =
        slots.iter().filter(|slot| slot.repeats.len() == 1 && !slot.is_list() && is_length(slot));
    let size = sizes.exactly_one().ok()?;
    let told = &clause.context.sentences[size.sentence?].shape;
    let is_meant = match pattern!(r"number of \w+").find(words) {
        Some(counted) => told.contains(counted.as_str()) && size.line.len() == 1,
        None => {
            pattern!(r"\b(?:sizes?|lengths?)\b").is_match(words)
                && slots.iter().all(|it| !it.is_word)
        }
    };
    is_meant.then_some(size)
}

/// "n·m does not exceed 10^6", and the same of a sum that is written as a formula.
pub fn read_terms(clause: &mut Clause) {
    clause.take(pattern!(r"(E\d+) ((?:[a-z]+ ){0,7}?)({limits})"), |clause, found| {
        let term = match clause.sentence.term(&found[1]).filter(|_| is_filler(&found[2]))? {
            Expr::Call("sum", terms) if pattern!(r"\b{test}\b").is_match(&found[2]) => {
                Expr::Call("total", terms)
            }
            term => Some(term).filter(|_| {
                !pattern!(r"\b(?:{test}|integers|numbers|characters|letters|lines)\b")
                    .is_match(&found[2])
            })?,
        };
        let tests = Limits::read(clause, &found[3])?.tests(&term);
        Some(
            tests.iter().map(|test| comparison(clause, test)).collect::<Option<Vec<_>>>()?.concat(),
        )
    });
}
