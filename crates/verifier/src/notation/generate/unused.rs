//! Hands out each number once.

use std::collections::HashMap;

/// The numbers below `end`. Runs of taken ones are skipped in nearly constant time.
pub struct Unused {
    end: i128,
    /// For each taken number, a later place to look.
    skips: HashMap<i128, i128>,
}

impl Unused {
    pub fn below(end: i128) -> Self {
        Self { end, skips: HashMap::new() }
    }

    /// Takes `wanted`, or else the next free number, going round. One must be free.
    pub fn take(&mut self, wanted: i128) -> i128 {
        let mut place = wanted;
        while let Some(&next) = self.skips.get(&place) {
            let further = self.skips.get(&next).copied().unwrap_or(next);
            self.skips.insert(place, further);
            place = further;
        }
        self.skips.insert(place, (place + 1) % self.end);
        place
    }
}
