//! Works out what a package leaves open, by running its own programs. Both results are cached.

mod missing_tests;
mod time_limit;

use anyhow::Result;

use super::Jury;
use super::helper::Built;
use crate::process::Launch;
use crate::program::cache::Digest;

impl Jury<'_> {
    pub(super) fn complete_problem(&self) -> Result<Built<()>> {
        let made = self.make_missing_tests()?;
        if made.is_ok() {
            self.measure_time_limit()?;
        }
        Ok(made)
    }
}

/// A package's program runs from folders that are named after all that went into it.
fn add_program(digest: &mut Digest, program: &Launch) {
    digest.add(format!("{:?}", (&program.command, &program.input_file, &program.output_file)));
}
