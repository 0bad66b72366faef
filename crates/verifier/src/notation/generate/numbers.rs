//! Draws one number, within its bounds and within what later lines need of it.

use super::{Made, Writer};
use crate::Unsatisfiable;
use crate::notation::expr::{Span, Trend};
use crate::notation::model::{Fixed, Id, Need, Role, Variable};
use crate::notation::{HIGH_VALUES, LOW_VALUES};
use crate::random::{self, Choices, Mood, simplest};

/// The values of one variable, ready to be drawn.
pub struct Source {
    pub bounds: Span,
    /// The part of the bounds that the plan allows.
    pub wished: Span,
    pub mood: Mood,
    along: Option<u32>,
    /// What 1 is, if the size of these values can slow a brute force down.
    pub unit: Option<i128>,
}

impl Source {
    pub fn draw(&self, choices: &mut Choices) -> i128 {
        let wish = choices.dice.value(self.mood, self.wished.0, self.wished.1);
        let (low, high) = self.bounds;
        let value = choices.draw(low, high, self.along, wish).value;
        if let Some(unit) = self.unit {
            let distance = (value - simplest(low, high)).abs();
            choices.note_value(if unit == 1 { distance } else { distance / unit });
        }
        value
    }
}

impl Writer<'_> {
    pub(super) fn number(&mut self, choices: &mut Choices, id: Id) -> Made<i128> {
        let (role, source) = (self.variables[id].role, self.source(choices, id, 1)?);
        let (low, high) = source.bounds;
        let count = match role {
            Role::Value => None,
            Role::Cases => Some(choices.case_count(low, high, self.maximal_cases())),
            Role::Length => {
                let wish = choices.planned_length(low, high, choices.plan().size);
                Some(choices.draw(low, high, source.along, wish))
                    .inspect(|count| choices.note_length(count.value.max(0)))
            }
        };
        self.values[id] = count.map_or_else(|| source.draw(choices), |count| count.value);
        self.slots[id].axis = count.map(|count| count.id).or(source.along);
        self.slots[id].sum += self.values[id];
        Ok(self.values[id])
    }

    /// As many cases of the largest size as the caps on sums allow.
    fn maximal_cases(&self) -> i128 {
        let fitting =
            self.variables.iter().filter_map(|inner| Some(inner.sum? / inner.span.1.max(1)));
        fitting.min().unwrap_or(i128::MAX)
    }

    /// The plan's cap on values gives way until there are `variety` to choose from.
    pub(super) fn source(&mut self, choices: &mut Choices, id: Id, variety: usize) -> Made<Source> {
        let (variable, (low, high)) = (&self.variables[id], self.bounds(id)?);
        let along = variable.high.anchor().and_then(|anchor| self.slots[anchor].axis);
        let unit = 10i128.pow(variable.places);
        let (zero, reach) =
            (simplest(low, high), (i128::from(choices.plan().values) * unit).max(variety as i128));
        let wished = if along.is_some() {
            (low, high)
        } else {
            (low.max(zero - reach), high.min(zero + reach))
        };
        let mood = *self.slots[id].mood.get_or_insert_with(|| mood(choices, variable));
        Ok(Source {
            bounds: (low, high),
            wished,
            mood,
            along,
            unit: along.is_none().then_some(unit),
        })
    }

    fn bounds(&mut self, id: Id) -> Made<Span> {
        let Variable { name, low, high, places, sum, needs, .. } = &self.variables[id];
        let written = (low.value(&self.values), high.value(&self.values));
        let mut bounds = Some(written).filter(|(low, high)| low <= high);
        for need in needs {
            bounds = bounds.and_then(|bounds| self.narrow(id, need, bounds));
        }
        if let Some(cap) = sum {
            let left = |low: i128| cap - self.slots[id].sum - self.repeats_left * low;
            bounds = bounds
                .map(|(low, high)| (low, high.min(left(low))))
                .filter(|(low, high)| low <= high);
        }
        bounds.ok_or_else(|| {
            let (low, high) = (Fixed(written.0, *places), Fixed(written.1, *places));
            Unsatisfiable(format!(
                "no value of {name} from {low} to {high} suits the rest of the input"
            ))
        })
    }

    /// Gives up the end of the bounds where the need is not met. That end is usually short.
    fn narrow(&mut self, id: Id, need: &Need, (low, high): Span) -> Option<Span> {
        let (worst, inwards) = if need.trend == Trend::Rising { (low, 1) } else { (high, -1) };
        let mut is_met = |given_up: i128| {
            self.values[id] = worst + inwards * given_up;
            need.slack.value(&self.values) >= 0
        };
        let (mut too_few, mut enough) = (-1, 0);
        while !is_met(enough) {
            if enough == high - low {
                return None;
            }
            (too_few, enough) = (enough, (2 * enough + 1).min(high - low));
        }
        while enough - too_few > 1 {
            let middle = (too_few + enough) / 2;
            *(if is_met(middle) { &mut enough } else { &mut too_few }) = middle;
        }
        Some(if inwards > 0 { (low + enough, high) } else { (low, high - enough) })
    }
}

fn mood(choices: &mut Choices, variable: &Variable) -> Mood {
    let plan = choices.plan();
    match plan.shape {
        HIGH_VALUES => Mood::Highest,
        LOW_VALUES | random::MINIMAL => Mood::Lowest,
        random::EXTREMES => choices.dice.pick(&[Mood::Lowest, Mood::Highest]),
        random::MAXIMAL if variable.is_repeated => Mood::Uniform,
        random::MAXIMAL => Mood::Highest,
        _ => choices.dice.mood(),
    }
}
