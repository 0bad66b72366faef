//! The stream of choices that every generator draws on.
//!
//! A generator wishes for a value within bounds. A fresh stream grants the wish; a replayed one
//! gives the recorded value instead, pulled within the bounds, or the value nearest to zero when
//! the record has run out. So any edit of a record still generates a legal input.
//!
//! The record also knows which numbers count which lists, and which point into them. The shrinker
//! can then take one column out of a grid, or one vertex out of a tree, and shift nothing else.

use std::fmt;

use itertools::Itertools;

use super::dice::simplest;
use super::{Dice, EXTREMES, MANY_CASES, MAXIMAL, MINIMAL, Plan, RANDOM};

/// Small cases are packed into an input until it holds about this many cells.
const PACKED_CELLS: u64 = 1024;
const PACKED_CASES: u64 = 32;

/// A drawn number, which may count lists or bound positions in them.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Count {
    pub value: i128,
    /// Its place in the record.
    pub id: u32,
}

impl Count {
    pub fn get(self) -> usize {
        self.value as usize
    }
}

/// The numbers that go down when a list loses an item. Only the first says which item that is.
pub(crate) type Axes = [Option<u32>; 2];

#[derive(Debug, Clone, Copy)]
pub(crate) struct Number {
    pub value: i128,
    pub low: i128,
    pub high: i128,
    /// The count whose lists this number is a position in, from 1.
    pub along: Option<u32>,
}

impl Number {
    pub fn simplest(&self) -> i128 {
        simplest(self.low, self.high)
    }

    pub fn distance(&self) -> i128 {
        (self.value - self.simplest()).abs()
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Entry {
    Number(Number),
    List { length: usize, axes: Axes },
    ItemEnd,
    ListEnd,
}

/// How large an input turned out, in each way that can slow a brute force down.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Extent {
    pub length: u64,
    /// Measured from the legal value that is nearest to zero.
    pub value: u64,
    pub cases: u64,
}

impl Extent {
    /// The larger of the two in each way.
    pub fn max(self, other: Self) -> Self {
        Self {
            length: self.length.max(other.length),
            value: self.value.max(other.value),
            cases: self.cases.max(other.cases),
        }
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let parts = [("size", self.length), ("value", self.value), ("case count", self.cases)];
        let known = parts.iter().filter(|(_, most)| *most > 0);
        known.map(|(name, most)| format!("{name} {most}")).join(", ").fmt(formatter)
    }
}

pub struct Choices<'a> {
    plan: Plan,
    pub(crate) dice: Dice,
    /// What is left of the record being replayed.
    replay: Option<&'a [Entry]>,
    record: Option<Vec<Entry>>,
    extent: Extent,
    last_length: i128,
    pub(super) drawn: u64,
}

impl<'a> Choices<'a> {
    pub fn fresh(plan: Plan) -> Self {
        Self {
            plan,
            dice: Dice::stream(plan.seed, 0),
            replay: None,
            record: None,
            extent: Extent::default(),
            last_length: -1,
            drawn: 0,
        }
    }

    pub(crate) fn recording(plan: Plan) -> Self {
        Self { record: Some(Vec::new()), ..Self::fresh(plan) }
    }

    pub(crate) fn replaying(entries: &'a [Entry]) -> Self {
        Self { replay: Some(entries), ..Self::recording(Plan::new(RANDOM, 0)) }
    }

    pub(crate) fn into_record(self) -> Vec<Entry> {
        self.record.unwrap_or_default()
    }

    pub fn plan(&self) -> Plan {
        self.plan
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    fn note(&mut self, entry: Entry) -> u32 {
        let Some(record) = &mut self.record else { return 0 };
        record.push(entry);
        record.len() as u32 - 1
    }

    /// A number from `low` to `high`, which may be a position along a count.
    pub(crate) fn draw(&mut self, low: i128, high: i128, along: Option<u32>, wish: i128) -> Count {
        self.drawn += 1;
        let value = match self.replay {
            None => wish,
            Some([Entry::Number(recorded), rest @ ..]) => {
                self.replay = Some(rest);
                recorded.value
            }
            Some(_) => 0,
        };
        let value = value.clamp(low, high);
        Count { value, id: self.note(Entry::Number(Number { value, low, high, along })) }
    }

    pub(crate) fn small(&mut self, low: usize, high: usize, wish: usize) -> usize {
        self.draw(low as i128, high as i128, None, wish as i128).get()
    }

    /// One of the items that `count` counts, from 1.
    pub(crate) fn position(&mut self, count: Count, wish: usize) -> usize {
        self.draw(1, count.value, Some(count.id), wish as i128).get()
    }

    /// The length that the plan asks for, were the largest size `size`.
    pub(crate) fn planned_length(&mut self, low: i128, high: i128, size: u64) -> i128 {
        let most = i128::from(size).clamp(low, high);
        match (self.plan.shape, self.dice.below(8)) {
            (MINIMAL, _) | (EXTREMES, 0..4) => low,
            (EXTREMES, _) => most,
            _ if self.plan.full => most,
            (_, 0) => low,
            (_, 1 | 2) => most,
            (_, 3) => low.max(most - 1),
            // Squares, and strings of equal length.
            (_, 4) if (low..=most).contains(&self.last_length) => self.last_length,
            _ => self.dice.between(low, most),
        }
    }

    pub(crate) fn length(&mut self, low: usize, high: usize) -> Count {
        let wish = self.planned_length(low as i128, high as i128, self.plan.size);
        self.length_as(low, high, wish as usize)
    }

    pub(crate) fn length_as(&mut self, low: usize, high: usize, wish: usize) -> Count {
        let length = self.draw(low as i128, high as i128, None, wish as i128);
        self.note_length(length.value);
        length
    }

    pub(crate) fn note_length(&mut self, length: i128) {
        self.last_length = length;
        self.extent.length = self.extent.length.max(length as u64);
    }

    pub(crate) fn note_value(&mut self, distance: i128) {
        self.extent.value = self.extent.value.max(distance as u64);
    }

    /// How many cases to pack into the input; `maximal` of them if all are of the largest size.
    pub(crate) fn case_count(&mut self, low: i128, high: i128, maximal: i128) -> Count {
        let size = self.plan.size.max(1);
        let packed = (PACKED_CELLS / size.saturating_mul(size)).clamp(3, PACKED_CASES);
        let wish = match (self.plan.cases, self.plan.shape) {
            (Some(cases), _) => cases.into(),
            (_, MINIMAL) => low,
            (_, MANY_CASES) => high,
            (_, MAXIMAL) if self.plan.size == u64::MAX => maximal,
            _ if self.dice.one_in(2) => packed.into(),
            _ => self.dice.between(1, packed.into()),
        };
        let count = self.draw(low, high, None, wish);
        self.extent.cases = self.extent.cases.max(count.value as u64);
        count
    }

    pub(crate) fn each(&mut self, count: Count, mut item: impl FnMut(&mut Self, usize)) {
        let Ok(()) = self.list::<std::convert::Infallible>(
            count.get(),
            [Some(count.id), None],
            |choices, index| {
                item(choices, index);
                Ok(())
            },
        );
    }

    /// Draws `length` items. An item that draws more or less than it did disturbs no other.
    pub(crate) fn list<E>(
        &mut self,
        length: usize,
        axes: Axes,
        mut item: impl FnMut(&mut Self, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        self.note(Entry::List { length, axes });
        let outside = self.replay;
        let recorded = matches!(outside, Some([Entry::List { .. }, ..]));
        self.replay = outside.map(|rest| if recorded { &rest[1..] } else { &[] });
        for index in 0..length {
            item(self, index)?;
            self.note(Entry::ItemEnd);
            self.replay = self.replay.map(after_item);
        }
        self.note(Entry::ListEnd);
        self.replay = if recorded { self.replay.map(after_list) } else { outside };
        Ok(())
    }
}

/// Skips the rest of the current item, and stops at the end of its list.
fn after_item(entries: &[Entry]) -> &[Entry] {
    let mut depth = 0;
    for (index, entry) in entries.iter().enumerate() {
        match entry {
            Entry::ItemEnd if depth == 0 => return &entries[index + 1..],
            Entry::ListEnd if depth == 0 => return &entries[index..],
            Entry::List { .. } => depth += 1,
            Entry::ListEnd => depth -= 1,
            Entry::ItemEnd | Entry::Number(_) => {}
        }
    }
    &[]
}

fn after_list(mut entries: &[Entry]) -> &[Entry] {
    while !matches!(entries, [] | [Entry::ListEnd, ..]) {
        entries = after_item(entries);
    }
    entries.get(1..).unwrap_or_default()
}
