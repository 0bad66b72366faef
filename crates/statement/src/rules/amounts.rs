//! Reads bounds that are put in words: "between 1 and 100", "the sum of n does not exceed 10^5".

use itertools::Itertools;
use regex_lite::Captures;

use super::clause::{Clause, for_each, place};
use super::leftovers::is_filler;
use super::rule::Rule;
use crate::layout::Slot;
use crate::math::{Expr, Op, generic};
use crate::pattern::{group, pattern};

/// Both ends are included.
#[derive(Default)]
struct Limits {
    low: Option<Expr>,
    high: Option<Expr>,
}

impl Limits {
    /// `words` is what the part `{limits}` of a pattern matched, or one amount.
    fn read(clause: &Clause, words: &str) -> Option<Self> {
        let one = pattern!(r"(?:({at most})|({at least})|((?:less|smaller) than)|((?:greater|more) than)) ({amount})");
        let mut limits = Self::default();
        for found in one.captures_iter(words) {
            let amount = clause.sentence.term(&found[5])?;
            match (1..5).find(|at| found.get(*at).is_some())? {
                1 => limits.high = Some(amount),
                2 => limits.low = Some(amount),
                3 => limits.high = Some(amount.plus(-1)),
                _ => limits.low = Some(amount.plus(1)),
            }
        }
        if limits.low.is_none() && limits.high.is_none() {
            let amounts = clause.sentence.terms(words);
            limits = Self { low: amounts.first().cloned(), high: amounts.last().cloned() };
        }
        Some(limits)
    }

    fn tests(&self, term: &Expr) -> Vec<Expr> {
        match (&self.low, &self.high) {
            (Some(low), Some(high)) if low == high => vec![term.clone().with(Op::Equal, high.clone())],
            (low, high) => {
                let above = low.iter().map(|low| low.clone().with(Op::AtMost, term.clone()));
                above.chain(high.iter().map(|high| term.clone().with(Op::AtMost, high.clone()))).collect()
            }
        }
    }

    /// `measure` makes, from a value's name, what the limits are on.
    fn rules(&self, clause: &Clause, slot: &Slot, measure: fn(Expr) -> Expr) -> Option<Vec<Rule>> {
        let tests = self.tests(&measure(Expr::Name(slot.value.name.clone())));
        tests.into_iter().map(|test| clause.holds_of(slot, |_| test.clone())).collect()
    }
}

fn length(text: Expr) -> Expr {
    Expr::Call("len", vec![text])
}

pub fn read_sums(clause: &mut Clause) {
    let phrase = pattern!(
        r"\b(?:sums?|total|summary) ((?:[^ .;R]+ ){1,24}?)({limits}|(?:equals?|is equal|is exactly)(?: to)? {amount})",
        r"(?: (?:characters|letters))?",
    );
    clause.take(phrase, |clause, found| {
        let summed = pattern!(r"\b(?:sums?|total|lengths?|sizes?|characters|letters)\b").replace_all(&found[1], "");
        let summed = pattern!(r"\b(?:all|the) V\d+ ({test}|queries|strings)\b").replace_all(&summed, "$1");
        let is_length = pattern!(r"\b(?:lengths?|characters|letters)\b").is_match(&found[1]);
        is_filler(&summed.replace('E', "V")).then_some(())?;
        let limits = Limits::read(clause, &found[2])?;
        let is_across = clause.says(pattern!(r"\b(?:over|across|in|for|among|of|on|from|through\w*) all (?:the |of the |V\d+ |input )*{test}|\b(?:file|input)\b"));
        let sum = |term: Expr| Expr::Call(if is_across { "total" } else { "sum" }, vec![term]);
        let mut terms = clause.sentence.terms(&summed);
        terms.retain(|term| term.constant().is_none());
        if terms.is_empty() {
            let slot = clause.layout.slots.iter().filter(|slot| slot.is_word).exactly_one().ok().filter(|_| is_length)?;
            let tests = limits.tests(&sum(length(Expr::Name(slot.value.name.clone()))));
            return tests.into_iter().map(|test| clause.holds_of(slot, |_| test.clone())).collect();
        }
        let measured = |term: &Expr| {
            let term = if let Expr::Run(first, _) = term { generic(first) } else { term.clone() };
            let has_length = clause.named(&term).iter().any(|slot| slot.is_word || is_length && slot.value.span.is_some());
            if has_length { length(term) } else { term }
        };
        let mut terms = terms.iter().map(measured).unique_by(Expr::to_string).collect_vec();
        let are_lengths = terms.iter().all(|term| matches!(term, Expr::Call("len", _)));
        if are_lengths && !clause.says(pattern!(r"\b(?:each|respectively|sums)\b")) {
            terms = vec![terms.into_iter().reduce(|left, right| left.with(Op::Add, right))?];
        }
        let tests = terms.into_iter().flat_map(|term| limits.tests(&sum(term)));
        Some(tests.map(|test| clause.holds(&test)).collect::<Option<Vec<_>>>()?.concat())
    });
}

pub fn read_lengths(clause: &mut Clause) {
    let named = pattern!(
        r"\b(?:length|size)s? (?:of ((?:[a-z]+ |V\d+ |, ){1,8}?))??(?:(?:is|are|will|be|does|do|has|equals?|to|of|exactly|that|which|lies|in|the|range|both|each) )*",
        r"({limits}|{amount}(?: (?:and|to) N\d+)?)(?: (?:characters|letters|symbols)\b)?",
    );
    clause.take(named, |clause, found| {
        let is_owner = |slot: &&Slot| slot.is_word || slot.value.span.is_some();
        let owner = group(found, 1);
        // In "the length of S", the name is not the length.
        (is_filler(owner) && !clause.all_named(&found[2]).iter().any(is_owner)).then_some(())?;
        let owners = clause.all_named(owner).into_iter().filter(is_owner).collect_vec();
        limit_lengths(clause, found, owners, &found[2])
    });
    // The words between the number and the noun may give the alphabet, so they are left in place.
    let counted = pattern!(r"({limits}|(?:exactly )?{amount}(?: (?:to|and) N\d+)?) (?:(?:[a-z]+|,) ){0,5}?(?:characters|letters|symbols|digits)\b(?: long\b)?");
    for found in counted.captures_iter(&clause.rest.clone()) {
        let Some(amount) = found.get(1).filter(|_| !pattern!(r"\b(?:of|kinds|types|lines?|contains?|strings?|consist\w*)\b").is_match(&found[0])) else { continue };
        let is_choice = pattern!(r"\b(?:first|of|of the|following) $").is_match(&clause.rest[..amount.start()]) && amount.as_str().starts_with(char::is_lowercase) && !amount.as_str().contains(' ');
        let is_text = clause.all_named(amount.as_str()).iter().any(|slot| slot.is_word);
        if let Some(rules) = limit_lengths(clause, &found, Vec::new(), amount.as_str()).filter(|_| !is_choice && !is_text) {
            clause.strike(amount.range(), rules);
        }
    }
}

fn limit_lengths<'a>(clause: &Clause<'a>, found: &Captures, mut owners: Vec<&'a Slot>, words: &str) -> Option<Vec<Rule>> {
    let limits = Limits::read(clause, words)?;
    let is_exact = limits.low == limits.high;
    let at = place(found).start;
    let subjects = clause.subjects(at..at, |slot| slot.is_word || is_exact && slot.value.span.is_some());
    if owners.is_empty() {
        owners = subjects;
    }
    for_each(&owners, |slot| match &slot.value.span {
        // The layout has this length already.
        Some(_) if is_exact && (slot.value.is_text || !slot.is_word) => Some(Vec::new()),
        Some(span) if limits.high.as_ref() == Some(&span.count()) && is_exact => Some(Vec::new()),
        _ => limits.rules(clause, slot, length),
    })
}

pub fn read_bounds(clause: &mut Clause) {
    let phrase = pattern!(
        r"(?:(absolute values? of )(?:(?:all|the|each|any) )*)?(?:({names})|\b(?:integers?|numbers?|elements?|values?|coordinates|them|each|they))",
        r" (?:(?:is|are|an|a|all|each|both|will|be|does|do|integers?|numbers?|which|that|in|the|range|ranges|lies?|input|,|whose|with|values?|of them|and) | )*",
        r"({limits})((?: (?:by|in) (?:its |their |the )?absolute values?)?)",
    );
    clause.take(phrase, |clause, found| {
        let mut limits = Limits::read(clause, &found[3])?;
        if found.get(1).is_some() || !found[4].is_empty() {
            limits.low = Some(limits.high.as_ref()?.negated());
        }
        let subjects = match found.get(2) {
            Some(names) => clause.all_named(names.as_str()),
            None => numbers_meant(clause, found),
        };
        for_each(&subjects, |slot| limits.rules(clause, slot, |name| name).filter(|_| !slot.is_word))
    });
    clause.take(pattern!(r"\b(positive|natural|nonnegative)\b"), |clause, found| {
        let low = Expr::Number((&found[1] != "nonnegative").into());
        let limits = Limits { low: Some(low), high: None };
        for_each(&numbers_meant(clause, found), |slot| limits.rules(clause, slot, |name| name))
    });
}

/// The numbers that a phrase without a name of its own speaks of. A count is not among them.
fn numbers_meant<'a>(clause: &Clause<'a>, found: &Captures) -> Vec<&'a Slot> {
    let is_declared_here = |slot: &Slot| slot.sentence == Some(clause.number);
    let is_meant = |slot: &Slot| !slot.is_word && (is_declared_here(slot) || !clause.declares());
    let is_named = pattern!(r"V\d+ (?:is|are)\b").is_match(&clause.sentence.shape[..place(found).end]);
    if clause.declares() || is_named { clause.subjects(place(found), is_meant) } else { clause.implied(is_meant) }
}
