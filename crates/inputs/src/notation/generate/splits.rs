//! Splits a capped sum among its items, as the plan's shape asks. A split only steers proposals:
//! `caps` says what is allowed.

use super::Writer;
use super::caps::Room;
use super::split_shapes::{FEW_LONG, MANY_SHORT, MIDDLING, SPLITS, TALL, WIDE};
use crate::generation::{EXTREMES, HIGH_VALUES, LOW_VALUES, MAXIMAL, RANDOM};
use crate::notation::cap::{Cap, Items};
use crate::notation::expr::{Expr, HUGE, Id, Op, Span};
use crate::notation::variable::{Purpose, Trend};

/// If the first of so few distinct items takes all the room, trying again soon finds a legal input.
const FEW_ITEMS: usize = 8;

impl Writer<'_> {
    /// At the greatest count, every item may have to be of the least size. So a shape that is about
    /// something else, such as a path, gets one huge item and many short ones.
    fn is_mixed(&self, cap: &Cap) -> bool {
        self.plan.full
            && cap.owns_count
            && !SPLITS.contains(&self.plan.shape)
            && ![MAXIMAL, HIGH_VALUES, LOW_VALUES].contains(&self.plan.shape)
            && !cap.is_over_cases(self.variables)
            && cap.lengths(self.variables) > 0
    }

    /// The cap, or the most that it can be if it depends on a value that is drawn after `id`.
    fn cap_seen_from(&mut self, id: Id, cap: &Cap) -> i128 {
        let is_known = cap.most.mentions().iter().all(|other| *other < id);
        is_known.then(|| self.values.of(&cap.most)).flatten().unwrap_or(cap.highest)
    }

    /// As many cases of the largest size as the caps on sums allow.
    pub(super) fn maximal_cases(&self) -> i128 {
        let across_cases = self.caps.iter().filter(|cap| {
            cap.is_splittable() && (cap.items == Items::Input || cap.is_over_cases(self.variables))
        });
        across_cases.map(|cap| cap.highest / cap.greatest).min().unwrap_or(HUGE)
    }

    /// The number of cases, if the plan is a split. `preferred` is that of `count_for_split`.
    pub(super) fn cases_for_split(&self, preferred: i128) -> Option<i128> {
        let plan = self.plan;
        if !plan.full || plan.cases.is_some() || !SPLITS.contains(&plan.shape) {
            return None;
        }
        // Where a case has capped lengths of its own, those are split, in as few cases as can be.
        let is_inner =
            |cap: &Cap| !cap.is_over_cases(self.variables) && cap.lengths(self.variables) > 0;
        let cases = if self.caps.iter().any(is_inner) { self.maximal_cases() } else { preferred };
        Some(cases.min(preferred).min(plan.size.into()))
    }

    /// Lowers the preferred number of items, if that is what the variable is, to suit the split.
    pub(super) fn count_for_split(&mut self, id: Id, (low, mut high): Span) -> Span {
        for &place in &self.variables[id].caps {
            let cap = &self.caps[place];
            if cap.count.anchor() != Some(id) || !cap.is_splittable() {
                continue;
            }
            // A cap on the whole input is shared with the earlier and the later cases.
            let is_shared = cap.items == Items::Input;
            let (spent, later) =
                if is_shared { (self.spent[place], self.repeats_left) } else { (0, 0) };
            let left = (self.cap_seen_from(id, cap) - spent).max(0);
            let fitting = match cap.least {
                Expr::Constant(least) if least > 0 => left / least - later,
                _ => HUGE,
            };
            let wanted = match self.plan.shape {
                _ if !self.plan.full => HUGE,
                FEW_LONG | TALL | WIDE => left / cap.greatest,
                MIDDLING => (left / (later + 1)).isqrt(),
                MANY_SHORT => left / (later + 1) / cap.short,
                _ if self.is_mixed(cap) => left / 2 / cap.short,
                _ => HUGE,
            };
            let items = wanted.max(1).min(fitting).min(cap.most_items.unwrap_or(HUGE));
            high = (items - cap.count.split_constant().1).clamp(low, high);
        }
        (low, high)
    }

    /// The part of `bounds` that keeps an item to its share of the cap.
    pub(super) fn share(&mut self, room: &Room, bounds: Span) -> Span {
        let Room { cap, step, .. } = *room;
        let allowance = self.allowance(room, bounds);
        let is_last = cap.steps.last().is_some_and(|last| last.id == step.id);
        // The end of a span at which the term is least, and the end at which it is greatest.
        let ends = |(low, high): Span| match &step.needs[..] {
            [need] if need.trend == Trend::Rising => Some([high, low]),
            [_] => Some([low, high]),
            _ => None,
        };
        let cheapest = ends(bounds).map_or(bounds, |[cheapest, _]| (cheapest, cheapest));
        let Some(share) = self.affordable(step, allowance, bounds) else { return cheapest };
        let shape = self.plan.shape;
        match (self.variables[step.id].purpose, &step.balanced) {
            (Purpose::Length, Some(_)) if shape == WIDE => cheapest,
            (Purpose::Length, Some(balanced)) if ![TALL, EXTREMES, RANDOM].contains(&shape) => {
                self.narrow(step.id, balanced, allowance, share).unwrap_or(cheapest)
            }
            (Purpose::Value, _) if is_last && self.spends_all(cap) => {
                ends(share).map_or(share, |[_, dearest]| (dearest, dearest))
            }
            _ => share,
        }
    }

    fn spends_all(&self, cap: &Cap) -> bool {
        self.plan.full && SPLITS.contains(&self.plan.shape) && cap.is_splittable()
    }

    /// The most that the term of this item should be.
    fn allowance(&mut self, room: &Room, bounds: Span) -> i128 {
        let Room { cap, step, least, most, later } = *room;
        let plan = self.plan;
        // Each later case is taken to have as many items as this one.
        let later_cases = if cap.items == Items::Input { later - self.item.left() } else { 0 };
        let sharers = later + 1 + later_cases.max(0) * (self.item.all as i128 - 1);
        let even = (most - least).max(0) / sharers;
        let leaving = |each: i128| most - Op::Multiply.apply(later, each.clamp(0, even));
        // Proposals are spread over the allowance, so its middle is to be the even share. Half a
        // share is left for each later item, in case a condition keeps it above its least.
        let fair = (least + 2 * even).min(leaving((even + 1) / 2));
        let variable = &self.variables[step.id];
        let must_differ = variable.is_key || variable.distinct.is_some();
        match plan.shape {
            MIDDLING | MANY_SHORT => least + even,
            _ if must_differ && (plan.full || self.item.all > FEW_ITEMS) => {
                match variable.purpose {
                    Purpose::Length => least + even,
                    _ => fair,
                }
            }
            FEW_LONG => most,
            // Half of the random inputs let an early item take all that is left.
            RANDOM if plan.seed % 2 == 1 => fair,
            _ if cap.lengths(self.variables) == 0 && plan.shape != RANDOM => fair,
            _ if self.is_mixed(cap) => leaving(cap.short - least),
            // What a later line needs of this length, it needs of the later ones too.
            _ if cap.term == Expr::Variable(step.id)
                && matches!(variable.low, Expr::Constant(_)) =>
            {
                leaving(bounds.0 - least)
            }
            _ => most,
        }
    }
}
