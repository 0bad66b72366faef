//! Draws one value: a number, an element or a letter.

use super::worst_cases::{self, FALLING, IN_ORDER, RISING};
use super::{LOW_VALUES, Made, Progress, Writer};
use crate::notation::expr::{Id, Span};
use crate::notation::model::{MOST_VALUES, Purpose, Variable};
use crate::notation::variable::{Spelling, Trend};
use crate::random::{self, Bias, Choices, Place, simplest};

/// Where a value stands in its array or string, and what that asks of it.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub element: Progress,
    /// Bounds that keep a sorted sequence in order.
    pub order: Option<Span>,
    pub brackets: &'a [[i128; 2]],
    /// The closing brackets still to come, innermost last.
    pub awaited: &'a [i128],
}

impl Spot<'_> {
    pub const ALONE: Self =
        Self { element: Progress::ONLY, order: None, brackets: &[], awaited: &[] };
}

/// The choices open to one value. For a set or an alphabet, they are places among its members.
pub struct Pool {
    pub bounds: Span,
    /// The part of the bounds that proposals come from.
    preferred: Span,
    pub bias: Bias,
    index_into: Option<Place>,
    /// What 1 is, if the size of these values can slow a brute force down.
    unit: Option<i128>,
}

impl Writer<'_> {
    pub(super) fn number(&mut self, choices: &mut Choices, id: Id) -> Made<i128> {
        let pool = self.pool(choices, id, &Spot::ALONE)?;
        self.draw(choices, id, &pool, &Spot::ALONE)
    }

    /// The number of items before a closing line. Only generators bound it.
    pub(super) fn uncounted_items(&mut self, choices: &mut Choices, id: Id) -> Made<i128> {
        let mut pool = self.pool(choices, id, &Spot::ALONE)?;
        if choices.is_verbatim {
            pool.bounds = (0, MOST_VALUES);
        }
        self.draw(choices, id, &pool, &Spot::ALONE)
    }

    pub(super) fn pool(&mut self, choices: &mut Choices, id: Id, spot: &Spot) -> Made<Pool> {
        let variable = &self.variables[id];
        let mut bounds = match choices.is_verbatim {
            true => self.written_bounds(id)?,
            false => {
                self.narrowed_bounds(id).and_then(|bounds| self.within_sums(id, spot, bounds))?
            }
        };
        if let Some((least, most)) = spot.order {
            bounds = (bounds.0.max(least), bounds.1.min(most));
        }
        let as_choices =
            |(low, high): Span| (variable.choice_of(low), variable.choice_of(high + 1) - 1);
        let mut choice_bounds = as_choices(bounds);
        if choice_bounds.0 > choice_bounds.1 {
            return Err(self.no_value(id));
        }
        let index_into = variable.high.anchor().and_then(|anchor| self.slots[anchor].length);
        let is_sized = variable.purpose == Purpose::Value
            && variable.members.is_none()
            && index_into.is_none();
        let unit = is_sized.then(|| 10i128.pow(variable.places));
        if let Some((unit, most)) = unit.zip(choices.max_value) {
            // Distinct values need room, even if that takes them past the cap.
            let room = if variable.distinct.is_some() { spot.element.all as i128 } else { 1 };
            let most = i128::from(most) * unit;
            let (low, high) = within((-most, most), bounds);
            bounds = within((low.min(bounds.1 - room + 1), high.max(low + room - 1)), bounds);
            choice_bounds = as_choices(bounds);
        }
        let mut preferred = bounds;
        if let Some(unit) = unit {
            // The plan's cap on values gives way until distinct ones have room.
            let variety =
                if variable.distinct.is_some() { 2 * spot.element.all as i128 } else { 1 };
            let reach = (i128::from(choices.plan().values) * unit).max(variety);
            let zero = simplest(bounds.0, bounds.1);
            preferred = within((zero - reach, zero + reach), bounds);
        }
        preferred = within(self.fair_share(id, spot, preferred, &mut choices.dice), bounds);
        preferred = within(self.spread_out(variable, spot, preferred), bounds);
        let mut pool = Pool {
            bounds: choice_bounds,
            preferred: within(as_choices(preferred), choice_bounds),
            bias: self.bias(choices, id),
            index_into,
            unit,
        };
        if variable.spelling == Spelling::Letter && !choices.is_improvising {
            let few = *self.few_letters.get_or_insert_with(|| few_letters(choices));
            if let Some(few) = few.filter(|_| variable.distinct.is_none() && spot.element.all > 1) {
                pool.preferred = within((0, few - 1), pool.bounds);
                pool.bias = Bias::Uniform;
            }
        }
        Ok(pool)
    }

    /// Each of a rising row of values gets its own slice of the range, so none crowds out the rest.
    fn spread_out(&self, variable: &Variable, spot: &Spot, preferred: Span) -> Span {
        let Progress { done, all } = if spot.element.all > 1 { spot.element } else { self.item };
        let slice = match variable.drift {
            Trend::Falling => all - 1 - done,
            Trend::Rising => done,
            _ if spot.order.is_some() && spot.element.all > 1 => done,
            _ => return preferred,
        };
        // The lower bound may follow the value before, so the slices start from a fixed one.
        let low = if variable.span.0 >= 0 { variable.span.0 } else { preferred.0 };
        let width = (preferred.1 - low + 1).max(all as i128);
        let start = |slice: usize| low + width / all as i128 * slice as i128;
        (start(slice), start(slice + 1) - 1)
    }

    fn bias(&mut self, choices: &mut Choices, id: Id) -> Bias {
        let variable = &self.variables[id];
        if variable.purpose == Purpose::Kind {
            return Bias::Uniform;
        }
        if choices.is_improvising {
            return Bias::Mixed;
        }
        let plan = choices.plan();
        let is_maximal = plan.shape == random::MAXIMAL || self.wants_worst_case && plan.full;
        *self.slots[id].bias.get_or_insert_with(|| match plan.shape {
            _ if !choices.is_fresh() => Bias::Lowest,
            random::HIGH_VALUES => Bias::Highest,
            LOW_VALUES | random::MINIMAL => Bias::Lowest,
            // These order a permutation. Other values get their proposals from `worst_cases`.
            RISING | IN_ORDER if variable.is_repeated => Bias::Lowest,
            FALLING => Bias::Highest,
            random::EXTREMES => choices.dice.pick(&[Bias::Lowest, Bias::Highest]),
            _ if is_maximal && variable.is_repeated => Bias::Uniform,
            _ if is_maximal => Bias::Highest,
            _ => choices.dice.bias(),
        })
    }

    #[inline]
    fn propose(&mut self, choices: &mut Choices, id: Id, pool: &Pool, spot: &Spot) -> i128 {
        let variable = &self.variables[id];
        let (low, high) = pool.preferred;
        if let Some(proposal) = self.worst_case(choices, id, pool, spot) {
            return proposal;
        }
        match variable.purpose {
            Purpose::Cases => choices.planned_cases(low, high, self.maximal_cases()),
            Purpose::Length => {
                let length =
                    choices.planned_length(variable.value_of(low), variable.value_of(high));
                let proposal = variable.choice_of(length + 1) - 1;
                // A full length that led nowhere would only be proposed again.
                proposal
                    - if choices.is_improvising {
                        choices.dice.magnitude(proposal - low)
                    } else {
                        0
                    }
            }
            Purpose::Value | Purpose::Kind | Purpose::Index => {
                choices.dice.value(pool.bias, low, high)
            }
        }
    }

    #[inline]
    fn worst_case(&self, choices: &mut Choices, id: Id, pool: &Pool, spot: &Spot) -> Option<i128> {
        if !self.wants_worst_case || choices.is_improvising {
            return None;
        }
        let plan = choices.plan();
        let variable = &self.variables[id];
        let Progress { done, all } = if spot.element.all > 1 { spot.element } else { self.item };
        match variable.purpose {
            Purpose::Value => {
                let place = (done as i128, all as i128);
                worst_cases::value(
                    plan,
                    self.variables,
                    id,
                    place,
                    pool.preferred,
                    &mut choices.dice,
                )
            }
            Purpose::Length | Purpose::Cases => {
                let length = worst_cases::length(plan.shape, self.variables, id)?;
                Some(variable.choice_of(length.min(plan.size.into())))
            }
            Purpose::Kind | Purpose::Index => None,
        }
    }

    /// As many cases of the largest size as the caps on sums allow.
    fn maximal_cases(&self) -> i128 {
        let fitting =
            self.variables.iter().filter_map(|inner| Some(inner.sum? / inner.span.1.max(1)));
        fitting.min().unwrap_or(i128::MAX)
    }

    #[inline]
    pub(super) fn draw(
        &mut self,
        choices: &mut Choices,
        id: Id,
        pool: &Pool,
        spot: &Spot,
    ) -> Made<i128> {
        let variable = &self.variables[id];
        let is_free = variable.rules.is_empty()
            && !variable.is_key
            && variable.distinct.is_none()
            && spot.brackets.is_empty();
        let is_guided = !is_free && !choices.is_verbatim;
        let mut proposal = self.propose(choices, id, pool, spot);
        if is_guided {
            proposal = self.towards_counts(id, spot, pool.bounds, proposal, &mut choices.dice);
            proposal = matching_bracket(variable, spot, proposal);
        }
        let (low, high) = pool.bounds;
        let drawn = choices.draw(low, high, pool.index_into, proposal);
        let mut choice = drawn.value;
        if is_guided {
            choice = self.mend(id, spot, pool, choice)?;
            choices.revise(drawn, choice);
            self.use_up(id, spot, choice);
        }
        let value = variable.value_of(choice);
        self.slots[id].length = Some(drawn.place);
        match (variable.purpose, pool.unit) {
            (Purpose::Cases, _) => choices.note_cases(value),
            (Purpose::Length, _) => choices.note_length(value.max(0)),
            (_, unit) => {
                self.slots[id].length = pool.index_into;
                unit.inspect(|unit| note_size(choices, value, pool.bounds, *unit));
            }
        }
        self.slots[id].sum += value;
        self.set(id, value);
        Ok(value)
    }

    /// What `draw` comes to for an element that nothing but its bounds constrain. Most of a large
    /// input is drawn here.
    #[inline(always)]
    pub(super) fn draw_unguided(&mut self, choices: &mut Choices, id: Id, pool: &Pool) -> i128 {
        let proposal = choices.dice.value(pool.bias, pool.preferred.0, pool.preferred.1);
        let drawn = choices.draw(pool.bounds.0, pool.bounds.1, pool.index_into, proposal);
        let value = self.variables[id].value_of(drawn.value);
        pool.unit.inspect(|unit| note_size(choices, value, pool.bounds, *unit));
        self.set(id, value);
        value
    }

    #[inline]
    pub(super) fn set(&mut self, id: Id, value: i128) {
        self.values.numbers[id] = value;
        if self.variables[id].has_history {
            self.values.histories[id].push(value);
        }
    }
}

#[inline]
fn note_size(choices: &mut Choices, value: i128, (low, high): Span, unit: i128) {
    let distance = (value - simplest(low, high)).abs();
    // Dividing 128 bits is slow, even by 1.
    choices.note_value(if unit == 1 { distance } else { distance / unit });
}

/// The part of `bounds` nearest to `span`.
fn within(span: Span, (low, high): Span) -> Span {
    let start = span.0.clamp(low, high);
    (start, span.1.clamp(start, high))
}

/// Any closing bracket stands for the one that is due.
fn matching_bracket(variable: &Variable, spot: &Spot, proposal: i128) -> i128 {
    match spot.awaited.last() {
        Some(&due) if spot.brackets.iter().any(|pair| variable.choice_of(pair[1]) == proposal) => {
            variable.choice_of(due)
        }
        _ => proposal,
    }
}

/// Borders, periods and matches are rare unless all the strings of a case share a few letters.
fn few_letters(choices: &mut Choices) -> Option<i128> {
    let is_free =
        matches!(choices.plan().shape, random::TINY | random::RANDOM | random::MANY_CASES);
    choices.dice.pick(&[Some(2), Some(2), Some(3), None, None]).filter(|_| is_free)
}
