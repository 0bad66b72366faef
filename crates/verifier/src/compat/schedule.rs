//! Forwards to [`crate::search`], with the lanes taking equal turns.

use crate::generation::{Plan, Shape};
use crate::search::{Lane, Lanes, SearchOptions};

pub struct Schedule(Lanes);

const LANES: u64 = Lane::ALL.len() as u64;

impl Schedule {
    pub fn new(shapes: &[Shape], largest: u64, max_size: Option<u64>, seed: u64) -> Self {
        Self(Lanes::new(
            shapes,
            largest,
            SearchOptions { seed, max_size, ..SearchOptions::default() },
        ))
    }

    pub fn plan(&self, index: u64) -> Plan {
        self.0.plan(Lane::ALL[(index % LANES) as usize], index / LANES)
    }

    /// Whether some bound is still to be reached at this run.
    pub fn is_opening(&self, index: u64) -> bool {
        index / LANES < self.0.first_pass()
    }

    pub fn test_set(&self) -> Vec<Plan> {
        self.0.test_set()
    }
}
