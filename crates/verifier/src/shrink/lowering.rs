//! Moves numbers towards zero.

use itertools::Itertools;

use super::{Shrinker, set_value};
use crate::random::Number;

/// Working on numbers one at a time is worth the runs only once there are this few to work on.
const NUMBERS_A_PLACE: usize = 3;

impl Shrinker<'_> {
    pub(super) fn lower(&mut self, places: usize) -> bool {
        let mut improved = self.zero_runs(places);
        let all = self.lowerable_values();
        for shift in [16, 8, 4, 2, 1] {
            while self.move_to(&all, |distance| distance >> shift) {
                improved = true;
            }
        }
        let numbers = self.best.numbers().filter(|(_, number)| number.distance() > 0).collect_vec();
        if numbers.len() > NUMBERS_A_PLACE * places {
            return improved;
        }
        // Numbers that must stay equal, or a fixed distance apart, can only move together.
        let equal = numbers.iter().map(|&(index, number)| (number.value, index)).into_group_map();
        let equal = equal.into_values().filter(|group| group.len() > 1).sorted();
        let singles = numbers.iter().map(|&(index, _)| vec![index]);
        let neighbours = (1..=2)
            .flat_map(|gap| numbers.windows(gap + 1).map(move |near| vec![near[0].0, near[gap].0]));
        for group in equal.chain(singles).chain(neighbours).chain([all]) {
            improved |= self.descend(&group);
        }
        improved
    }

    fn lowerable_values(&self) -> Vec<usize> {
        self.best
            .values()
            .into_iter()
            .filter(|(_, number)| number.distance() > 0)
            .map(|(index, _)| index)
            .collect()
    }

    /// Gives whole runs of values their simplest value: all of them, then halves, and so on.
    fn zero_runs(&mut self, places: usize) -> bool {
        let (mut improved, mut parts) = (false, 1);
        loop {
            let values = self.lowerable_values();
            let run = values.len().div_ceil(parts).max(1);
            for part in values.chunks(run) {
                improved |= self.move_to(part, |_| 0);
            }
            parts *= 2;
            if run == 1 || parts > places {
                return improved;
            }
        }
    }

    /// Lowers a group of numbers by equal steps, as far as the failure allows.
    fn descend(&mut self, group: &[usize]) -> bool {
        let room = |this: &Self| {
            group.iter().filter_map(|&index| this.best.number(index)).map(|n| n.distance()).min()
        };
        let mut improved = self.edit(group, |number| number.value.abs());
        let start = room(self).unwrap_or(0);
        // A few probes first: most numbers fall at once or not at all.
        let probes = [0, 1, 2, 3, start / 2, start - 2, start - 1];
        let mut probes = probes.into_iter().filter(|left| (0..start).contains(left));
        if !probes.any(|left| self.move_to(group, |distance| distance - (start - left))) {
            return improved;
        }
        improved = true;
        // Steps that are powers of two keep the low bits, on which many failures depend.
        let mut step = room(self).unwrap_or(0).checked_ilog2().map_or(0, |bits| 1 << bits);
        while step > 0 {
            if room(self) < Some(step) || !self.move_to(group, |distance| distance - step) {
                step /= 2;
            }
        }
        improved
    }

    /// Sets each number's distance from its simplest value.
    fn move_to(&mut self, group: &[usize], distance: impl Fn(i128) -> i128) -> bool {
        self.edit(group, |number| {
            number.simplest()
                + (number.value - number.simplest()).signum() * distance(number.distance())
        })
    }

    fn edit(&mut self, group: &[usize], value: impl Fn(Number) -> i128) -> bool {
        let changes = group.iter().filter_map(|&index| {
            let number = self.best.number(index)?;
            Some((index, value(number))).filter(|&(_, new)| new != number.value)
        });
        let changes = changes.collect_vec();
        if changes.is_empty() || !self.has_time() {
            return false;
        }
        let mut entries = self.best.entries.clone();
        changes.into_iter().for_each(|(index, value)| set_value(&mut entries, index, value));
        self.attempt(&entries)
    }
}
