//! Takes items out of lists.

use std::ops::Range;

use super::{Shrinker, set_value};
use crate::random::Entry;

const CONCENTRATED_LISTS: usize = 3;

impl Shrinker<'_> {
    pub(super) fn delete(&mut self, places: usize) -> bool {
        let (mut improved, mut counts, mut turn) = (false, self.best.counts(), 0);
        while turn < counts.len().min(16 * places) && self.has_time() {
            if self.delete_along(counts[turn], places) {
                (improved, counts) = (true, self.best.counts());
            }
            turn += 1;
        }
        improved
    }

    /// Deletes items while the values that stay go to their far bounds. A sum that overflows needs
    /// fewer terms that way, and no deletion alone can find out.
    pub(super) fn concentrate(&mut self) -> bool {
        let mut improved = false;
        for count in self.best.counts().into_iter().take(CONCENTRATED_LISTS) {
            let mut run = self.best.number(count).map_or(0, |length| length.value / 2);
            while run > 0 && self.has_time() {
                let mut entries = self.best.entries.clone();
                for (index, number) in self.best.values() {
                    let far = if number.value < 0 { number.low } else { number.high };
                    set_value(
                        &mut entries,
                        index,
                        if number.along.is_some() { number.value } else { far },
                    );
                }
                if self.attempt(&without(&entries, count, 1..1 + run)) {
                    improved = true;
                } else {
                    run = if run == 1 { 0 } else { (run / 4).max(1) };
                }
            }
            if improved {
                break;
            }
        }
        improved
    }

    /// Deletes runs of items, from the longest that the bounds allow down to single ones.
    fn delete_along(&mut self, count: usize, places: usize) -> bool {
        // A count stands before all that it counts, so deleting never moves it.
        let spare = |this: &Self| {
            this.best.number(count).map_or((0, 0), |n| (n.value, n.value - n.low.max(0)))
        };
        let (mut improved, mut run) = (false, spare(self).1);
        while run > 0 && self.has_time() {
            let length = spare(self).0;
            let stride = run.max((length - run) / (places as i128 - 1));
            // From the back, so that a deletion leaves the places still to be tried where they were.
            let mut end = length + 1;
            while end > 1 && spare(self).1 >= run && self.has_time() {
                let start = (end - run).max(1);
                improved |= self.attempt(&without(&self.best.entries, count, start..start + run));
                end -= stride;
            }
            run = if run == 1 { 0 } else { ((run + 1) / 2).min(spare(self).1) };
        }
        improved
    }
}

/// The record without the given positions (from 1) of every list that `count` counts.
pub(super) fn without(entries: &[Entry], count: usize, gone: Range<i128>) -> Vec<Entry> {
    let (axis, removed) = (Some(count as u32), gone.end - gone.start);
    let Some(Entry::Number(total)) = entries.get(count) else { return entries.to_vec() };
    let mut kept = Vec::with_capacity(entries.len());
    let mut lowered = vec![count];
    // For each open list that is being cut: the position of its current item.
    let mut open: Vec<Option<i128>> = Vec::new();
    for mut entry in entries.iter().copied() {
        if matches!(entry, Entry::ListEnd) {
            open.pop();
        }
        let is_gone = open.iter().flatten().any(|position| gone.contains(position));
        match &mut entry {
            // Lists line up at their ends: the n - 1 edges of a tree go with vertices 2 to n.
            Entry::List { length, axes } if axes[0] == axis => {
                open.push(Some(total.value - *length as i128 + 1));
                lowered.extend(axes[1].map(|other| other as usize));
            }
            Entry::List { .. } => open.push(None),
            Entry::ItemEnd => {
                open.last_mut().into_iter().flatten().for_each(|position| *position += 1)
            }
            Entry::Number(number) if number.along == axis && number.value >= gone.start => {
                number.value = (number.value - removed).max(gone.start - 1);
            }
            Entry::Number(_) | Entry::ListEnd => {}
        }
        if !is_gone {
            kept.push(entry);
        }
    }
    for index in lowered {
        if let (Some(Entry::Number(before)), Some(Entry::Number(after))) =
            (entries.get(index), kept.get_mut(index))
        {
            after.value = before.value - removed;
        }
    }
    kept
}
