//! Remembers where a program wraps on purpose, as in a hash or a random number.

use std::sync::OnceLock;

use parking_lot::Mutex;

use crate::program::Crash;

/// The overflows that were seen in runs whose answers were right.
#[derive(Default)]
pub struct MeantWraps {
    seen: Mutex<Vec<Crash>>,
    /// Set once the stored cases have been looked at.
    pub has_learnt: OnceLock<()>,
}

impl MeantWraps {
    pub fn add(&self, wraps: Vec<Crash>) {
        for wrap in wraps.into_iter().filter(|wrap| !self.holds(wrap)) {
            self.seen.lock().push(wrap);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.seen.lock().is_empty()
    }

    pub fn holds(&self, wrap: &Crash) -> bool {
        self.seen.lock().iter().any(|meant| meant.is_like(wrap))
    }
}
