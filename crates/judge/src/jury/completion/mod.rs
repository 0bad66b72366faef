//! Works out what a package leaves open, by running its own programs. Both results are cached.

mod missing_tests;
mod time_limit;

use anyhow::Result;

use super::helper::Built;
use super::members::Jury;

impl Jury<'_> {
    pub(super) fn complete_problem(&self) -> Result<Built<()>> {
        let made = self.make_missing_tests()?;
        if made.is_ok() {
            self.measure_time_limit()?;
        }
        Ok(made)
    }
}
