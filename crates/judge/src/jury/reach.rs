//! Learns how large an input the brute force can answer in time, so that it never stalls a search.

use verifier::random::{Extent, Plan};

#[derive(Debug, Clone, Copy, Default)]
pub struct Reach {
    /// The most that was answered, in each dimension on its own.
    pub answered: Option<Extent>,
    caps: Option<Extent>,
}

const UNCAPPED: Extent = Extent { length: u64::MAX, value: u64::MAX, cases: u64::MAX };

impl Reach {
    pub fn is_capped(&self) -> bool {
        self.caps.is_some()
    }

    pub fn covers(&self, extent: Extent) -> bool {
        self.caps.is_none_or(|caps| extent.max(caps) == caps)
    }

    /// The nearest plan whose input the brute force can answer.
    pub fn fit(&self, plan: Plan) -> Plan {
        self.caps.map_or(plan, |caps| plan.within(caps))
    }

    pub fn note_answer(&mut self, extent: Extent) {
        self.answered = Some(self.answered.unwrap_or_default().max(extent));
    }

    /// Blames the dimension that has grown most. The others stay free: large values must still be
    /// tried at small lengths, since overflow lives there.
    pub fn note_time_out(&mut self, slow: Extent) {
        if !self.covers(slow) {
            return;
        }
        let known = self.answered.unwrap_or_default();
        let caps = self.caps.get_or_insert(UNCAPPED);
        let growth = |of: fn(Extent) -> u64| of(slow) as f64 / of(known).max(1) as f64;
        let (length, cases) = (growth(|extent| extent.length), growth(|extent| extent.cases));
        // Values that are only as large as lengths, such as vertex numbers, are not the cause.
        let value = if slow.value > slow.length { growth(|extent| extent.value) } else { 0.0 };
        if value > length.max(cases).max(2.0) {
            caps.value = (slow.value as f64 * known.value.max(1) as f64).sqrt() as u64;
        } else if cases > length.max(1.0) {
            caps.cases = known.cases.max(1);
        } else if length > 1.0 {
            caps.length = known.length;
        } else if slow.length > 4 {
            caps.length = slow.length * 2 / 3;
        } else if slow.value > 16 {
            caps.value = slow.value / 8;
        } else {
            caps.cases = (slow.cases / 2).max(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn extent(length: u64, value: u64) -> Extent {
        Extent { length, value, cases: 1 }
    }

    #[test]
    fn a_brute_that_is_slow_in_length_keeps_its_large_values() {
        let mut reach = Reach::default();
        reach.note_answer(extent(16, 1_000_000_000));
        reach.note_time_out(extent(22, 1_000_000_000));
        assert!(reach.covers(extent(16, u64::MAX)));
        assert!(!reach.covers(extent(17, 1)));
    }

    #[test]
    fn a_brute_that_is_slow_in_value_keeps_its_lengths() {
        let mut reach = Reach::default();
        reach.note_answer(extent(3, 10));
        reach.note_time_out(extent(4, 1_000_000_000));
        assert!(reach.covers(extent(1000, 100_000)));
        assert!(!reach.covers(extent(1, 100_001)));
    }
}
