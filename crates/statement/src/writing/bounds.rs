//! Sorts comparisons into the bounds of single values, and the conditions that are left over.
//!
//! A bound may use only earlier values. So `1 ≤ l < r ≤ n` gives `r` its bounds directly, and `l`
//! inherits `n-1` from `r`.

use itertools::Itertools;

use super::steps::{Side, Step, only_grows};
use crate::layout::{Layout, Slot};
use crate::math::{Expr, Op};

/// Of a number, or of the length of a string.
#[derive(Debug, Clone, Default)]
pub struct Bounds {
    pub low: Option<Expr>,
    pub high: Option<Expr>,
}

pub struct Sorted {
    /// One for each value.
    pub bounds: Vec<Bounds>,
    pub conditions: Vec<Expr>,
}

struct Sorter<'a> {
    slots: &'a [Slot],
    steps: Vec<Step>,
    /// The least and the greatest that each value so far can be.
    extents: Vec<Option<(i128, i128)>>,
}

pub fn sort(layout: &Layout, tests: &[&Expr]) -> Sorted {
    let mut sorter = Sorter { slots: &layout.slots, steps: Vec::new(), extents: Vec::new() };
    let conditions =
        tests.iter().filter(|test| !sorter.add(test)).map(|test| (*test).clone()).collect();
    let mut bounds = Vec::new();
    for id in 0..layout.slots.len() {
        let [low, high] = [Side::Low, Side::High].map(|side| sorter.bound(id, side));
        let extent = |bound: &Option<Expr>| sorter.extent(bound.as_ref()?);
        sorter.extents.push(extent(&low).zip(extent(&high)).map(|(low, high)| (low.0, high.1)));
        bounds.push(Bounds { low, high });
    }
    Sorted { bounds, conditions }
}

impl Sorter<'_> {
    /// The value whose bounds these would be: a number itself, or a string of any length.
    fn target(&self, term: &Expr) -> Option<usize> {
        match term {
            Expr::Value { id, is_each: true, .. } if !self.slots[*id].is_word => Some(*id),
            Expr::Call("len", text) => {
                text[0].ids().next().filter(|id| self.slots[*id].has_free_length())
            }
            _ => None,
        }
    }

    /// Returns whether bounds alone will make the test hold.
    fn add(&mut self, test: &Expr) -> bool {
        // `a = -1 or 1 ≤ a ≤ n` stays a condition, within the bounds -1 and n.
        if let Expr::Binary(Op::Or, one, other) = test
            && let (Expr::Binary(Op::Equal, name, special), Expr::Binary(Op::And, above, below))
            | (Expr::Binary(Op::And, above, below), Expr::Binary(Op::Equal, name, special)) =
                (&**one, &**other)
            && let Expr::Binary(_, low, subject) = &**above
            && subject == name
            && special.constant().is_some_and(|it| Some(it) <= low.constant())
        {
            self.add(&special.clone().with(Op::AtMost, (**name).clone()));
            self.add(below);
        }
        let Expr::Binary(op @ (Op::Less | Op::AtMost | Op::Equal), left, right) = test else {
            return false;
        };
        let (left, right, last) = (&**left, &**right, test.ids().max());
        let is_real = test.ids().any(|id| self.slots[id].decimals() > 0);
        let gap = i128::from(*op == Op::Less && !is_real);
        if left == right {
            return true;
        }
        if let (Expr::Number(1), Op::AtMost, Expr::Binary(Op::Multiply, first, second)) =
            (left, op, right)
            && [first, second]
                .iter()
                .all(|factor| self.target(factor).is_some() && self.is_positive(factor))
        {
            let at_least_one =
                |factor: &Expr| Step { lesser: left.clone(), greater: factor.clone(), gap: 0 };
            self.steps.extend([at_least_one(first), at_least_one(second)]);
            return true;
        }
        if let Expr::Binary(Op::Multiply, first, second) = left
            && let (Some(one), Some(other)) = (self.target(first), self.target(second))
            && one != other
            && *op == Op::AtMost
            && right.constant().is_some()
            && [first, second].iter().all(|factor| self.is_positive(factor))
        {
            let (earlier, later) = if one < other { (first, second) } else { (second, first) };
            let share = right.clone().with(Op::Divide, (**earlier).clone());
            self.steps.push(Step { lesser: (**later).clone(), greater: share, gap: 0 });
            self.steps.push(Step { lesser: (**earlier).clone(), greater: right.clone(), gap: 0 });
            return true;
        }
        self.steps.push(Step { lesser: left.clone(), greater: right.clone(), gap });
        if *op == Op::Equal {
            self.steps.push(Step { lesser: right.clone(), greater: left.clone(), gap });
        }
        let bounds =
            |one: &Expr, other: &Expr| self.target(one) == last && other.ids().max() < last;
        (bounds(left, right) || bounds(right, left)) && !(is_real && *op == Op::Less)
    }

    fn is_positive(&self, term: &Expr) -> bool {
        let seen = term.ids().flat_map(|id| &self.slots[id].seen);
        let may_be_zero = self.steps.iter().any(|it| {
            it.greater == *term && it.lesser.constant().is_some_and(|low| low < 1 - it.gap)
        });
        !may_be_zero && seen.into_iter().all(|word| !word.starts_with(['0', '-']))
    }

    fn bound(&self, id: usize, side: Side) -> Option<Expr> {
        let line = &self.slots[id].line;
        if self.slots[id].is_word && side == Side::Low {
            // A position in the string may be 0, but its length may not.
            let inherits = |later: usize| self.slots[later].is_word;
            return self.tightest(self.candidates(id, id, side, &inherits, &mut Vec::new()), side);
        }
        let mut found =
            self.candidates(id, id, side, &|later| line.contains(&later), &mut Vec::new());
        if found.is_empty() {
            found = self.candidates(id, id, side, &|_| true, &mut Vec::new());
        }
        if found.is_empty() && side == Side::High {
            found.extend(self.steps.iter().filter_map(|step| self.ceiling(id, step)).take(1));
        }
        self.tightest(found, side)
    }

    /// The bounds of `of` that use only values before `id`, also through the later values allowed.
    fn candidates(
        &self,
        of: usize,
        id: usize,
        side: Side,
        allows: &dyn Fn(usize) -> bool,
        visited: &mut Vec<usize>,
    ) -> Vec<Expr> {
        visited.push(of);
        let mut found = Vec::new();
        for (subject, bound, gap) in self.steps.iter().map(|step| side.of(step)) {
            let (subject, moved) = subject.split_offset();
            let (base, offset) = bound.split_offset();
            if self.target(subject) != Some(of) {
                continue;
            }
            if bound.ids().all(|it| it < id) {
                found.push(bound.clone().plus(gap - moved));
            } else if let Some(later) =
                self.target(base).filter(|it| allows(*it) && !visited.contains(it))
            {
                let inherited = self.candidates(later, id, side, allows, visited).into_iter();
                found.extend(inherited.map(|bound| bound.plus(offset.saturating_add(gap - moved))));
            }
        }
        found
    }

    /// A part is no greater than a cap on the sum or the product that it is part of. Nor is the
    /// number of the sum's terms.
    fn ceiling(&self, id: usize, step: &Step) -> Option<Expr> {
        let parts = step.lesser.parts();
        let is_sum = matches!(step.lesser, Expr::Call("sum" | "total", _));
        let repeats = step.lesser.ids().flat_map(|summed| &self.slots[summed].repeats);
        let counts_terms = repeats
            .filter(|_| is_sum)
            .any(|it| it.span.last.as_name() == Some(&self.slots[id].value.name));
        let is_part = counts_terms || parts.iter().any(|part| self.target(part) == Some(id));
        (only_grows(&step.lesser) && is_part && step.greater.ids().all(|it| it < id))
            .then(|| step.greater.clone())
    }

    /// Leaves out each bound that another makes needless.
    fn tightest(&self, candidates: Vec<Expr>, side: Side) -> Option<Expr> {
        let covers = |one: &Expr, other: &Expr| {
            let ((base, offset), (other_base, other_offset)) =
                (one.split_offset(), other.split_offset());
            match self.extent(one).zip(self.extent(other)) {
                _ if base == other_base => side.tighter(offset, other_offset) == offset,
                Some((one, other)) if side == Side::Low => one.0 >= other.1,
                Some((one, other)) => one.1 <= other.0,
                None => false,
            }
        };
        let mut kept: Vec<Expr> = Vec::new();
        for candidate in candidates {
            if !kept.iter().any(|known| covers(known, &candidate)) {
                kept.retain(|known| !covers(&candidate, known));
                kept.push(candidate);
            }
        }
        match kept.len() {
            0 | 1 => kept.pop(),
            _ => Some(Expr::Call(if side == Side::Low { "max" } else { "min" }, kept)),
        }
    }

    fn extent(&self, term: &Expr) -> Option<(i128, i128)> {
        match term {
            Expr::Number(number) => Some((*number, *number)),
            Expr::Binary(op, left, right) => {
                let (left, right) = (self.extent(left)?, self.extent(right)?);
                let corners = itertools::iproduct!([left.0, left.1], [right.0, right.1]);
                let corners = corners
                    .map(|(left, right)| op.apply(left, right))
                    .collect::<Option<Vec<_>>>()?;
                corners.into_iter().minmax().into_option()
            }
            Expr::Call(name @ ("min" | "max"), items) => {
                let side = if *name == "max" { Side::Low } else { Side::High };
                let extents = items.iter().map(|item| self.extent(item));
                extents.reduce(|a, b| Some((side.tighter(a?.0, b?.0), side.tighter(a?.1, b?.1))))?
            }
            _ => *self.extents.get(self.target(term)?)?,
        }
    }
}
