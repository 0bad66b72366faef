//! A range that is put in words, such as "at least 1 and at most n".

use super::clause::Clause;
use super::rule::Rule;
use crate::layout::Slot;
use crate::math::{Expr, Op};
use crate::pattern::pattern;

/// Both ends are included.
#[derive(Default)]
pub struct Limits {
    pub low: Option<Expr>,
    pub high: Option<Expr>,
}

impl Limits {
    /// `words` is what the part `{limits}` of a pattern matched, or one amount.
    pub fn read(clause: &Clause, words: &str) -> Option<Self> {
        let one = pattern!(
            r"(?:({at most})|({at least})|((?:less|smaller) than)|((?:greater|more) than)) ",
            r"({amount})",
        );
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

    pub fn tests(&self, term: &Expr) -> Vec<Expr> {
        match (&self.low, &self.high) {
            (Some(low), Some(high)) if low == high => {
                vec![term.clone().with(Op::Equal, high.clone())]
            }
            (low, high) => {
                let above = low.iter().map(|low| low.clone().with(Op::AtMost, term.clone()));
                above
                    .chain(high.iter().map(|high| term.clone().with(Op::AtMost, high.clone())))
                    .collect()
            }
        }
    }

    /// `measure` makes, from a value's name, what the limits are on.
    pub fn rules(
        &self,
        clause: &Clause,
        slot: &Slot,
        measure: impl Fn(Expr) -> Expr,
    ) -> Option<Vec<Rule>> {
        let tests = self.tests(&measure(Expr::Name(slot.value.name.clone())));
        tests.into_iter().map(|test| clause.holds_of(slot, |_| test.clone())).collect()
    }
}
