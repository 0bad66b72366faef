//! Forwards to [`crate::comparison`].

pub use crate::comparison::Layout;
use crate::comparison::{self, Tolerance};
use crate::mistake::Mistake;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Comparison {
    pub layout: Layout,
    pub ignore_case: bool,
    /// The absolute or relative error allowed.
    pub tolerance: Option<f64>,
}

impl Comparison {
    pub fn compare(&self, expected: &[u8], output: &[u8]) -> Option<Mistake> {
        let comparison = comparison::Comparison {
            layout: self.layout,
            ignore_case: self.ignore_case,
            tolerance: self.tolerance.map(Tolerance::either),
        };
        comparison.compare(expected, output)
    }
}
