//! Arrays and strings.

use itertools::Itertools;

use super::unused::Unused;
use super::{Made, Writer};
use crate::Unsatisfiable;
use crate::notation::model::{Fixed, Sequence};
use crate::random::{self, Choices, Mood};

const HIGHEST_KEY: usize = 1 << 30;

/// Draws a sort key. Keys that are all zero leave things in order, and deleting one item leaves the
/// others in theirs, so a shuffle shrinks well.
pub fn key(choices: &mut Choices, is_shuffled: bool) -> usize {
    let wish = if is_shuffled { choices.dice.below(HIGHEST_KEY) } else { 0 };
    choices.small(0, HIGHEST_KEY, wish)
}

/// The place, from 0, of each key in sorted order.
pub fn ranks(keys: Vec<usize>) -> Vec<usize> {
    let mut ranks = vec![0; keys.len()];
    let sorted = keys.into_iter().zip(0usize..).sorted_unstable();
    sorted.enumerate().for_each(|(rank, (_, index))| ranks[index] = rank);
    ranks
}

/// Borders, periods and matches are rare unless all the strings of a case share a few letters.
fn few_letters(choices: &mut Choices) -> Option<i128> {
    let is_free =
        matches!(choices.plan().shape, random::TINY | random::RANDOM | random::MANY_CASES);
    choices.dice.pick(&[Some(2), Some(2), Some(3), None, None]).filter(|_| is_free)
}

impl Writer<'_> {
    pub(super) fn sequence(&mut self, choices: &mut Choices, sequence: &Sequence) -> Made {
        if let Some(id) = sequence.free_length {
            self.number(choices, id)?;
        }
        let mut values = self.elements(choices, sequence)?;
        if sequence.sorted {
            values.sort_unstable();
        }
        let places = self.variables[sequence.element].places;
        match &sequence.alphabet {
            Some(_) if values.is_empty() => {}
            Some(alphabet) => self.word(String::from_iter(
                values.iter().map(|&value| alphabet.letters[value as usize]),
            )),
            None => values.into_iter().for_each(|value| self.word(Fixed(value, places))),
        }
        Ok(())
    }

    fn elements(&mut self, choices: &mut Choices, sequence: &Sequence) -> Made<Vec<i128>> {
        let (length, axes) =
            (self.length(&sequence.length, 0)?, [self.axis(&sequence.length), None]);
        let mut values = Vec::with_capacity(length);
        if length == 0 {
            return choices.list(0, axes, |_, _| Ok(())).map(|()| values);
        }
        let mut source =
            self.source(choices, sequence.element, if sequence.distinct { 2 * length } else { 1 })?;
        if sequence.alphabet.is_some() {
            (source.wished, source.unit) = (source.bounds, None);
            let few = *self.few_letters.get_or_insert_with(|| few_letters(choices));
            if let Some(few) = few.filter(|_| !sequence.distinct) {
                (source.wished.1, source.mood) = (source.bounds.1.min(few - 1), Mood::Uniform);
            }
        }
        let (low, variety) = (source.bounds.0, source.bounds.1 - source.bounds.0 + 1);
        if sequence.distinct && variety < length as i128 {
            let name = &self.variables[sequence.element].name;
            return Err(Unsatisfiable(format!(
                "{name} needs {length} distinct values, but only {variety} fit its bounds"
            )));
        }
        if sequence.distinct && variety == length as i128 {
            let mut keys = Vec::with_capacity(length);
            choices.list(length, axes, |choices, index| {
                keys.push(match source.mood {
                    Mood::Highest => choices.small(0, HIGHEST_KEY, length - index),
                    mood => key(choices, mood != Mood::Lowest),
                });
                Ok(())
            })?;
            return Ok(ranks(keys).into_iter().map(|rank| low + rank as i128).collect());
        }
        let mut unused = Unused::below(variety);
        choices.list(length, axes, |choices, index| {
            // Values that collide move up, which from the top would take them round to the bottom.
            if sequence.distinct && source.mood == Mood::Highest && index > 0 {
                source.wished.1 -= 1;
            }
            let value = source.draw(choices);
            values.push(if sequence.distinct { low + unused.take(value - low) } else { value });
            Ok(())
        })?;
        Ok(values)
    }
}
