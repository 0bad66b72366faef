//! New inputs, from a generator program or from the shared choice stream.

use anyhow::{Context, Result};
use verifier::Format;
use verifier::random::schedule::Schedule;
use verifier::random::{self, Extent, Generated, Plan};

use super::{Jury, Ruling};
use crate::files;
use crate::process::Runner;

/// The largest size that a generator program is asked for, unless the user says otherwise.
pub const USUAL_SIZE: u64 = 100;

impl<'a> Jury<'a> {
    /// The format that generates, unless a generator program takes its place.
    pub fn shrinkable(&self) -> Option<&'a dyn Format> {
        self.problem.format().filter(|_| self.generator.is_none())
    }

    pub fn schedule(&self, seed: u64, max_size: Option<u64>) -> Option<Schedule> {
        match self.shrinkable() {
            Some(format) => {
                Some(Schedule::new(&format.shapes(), format.largest_size(), max_size, seed))
            }
            None => self.generator.as_ref().map(|_| {
                let size = max_size.unwrap_or(USUAL_SIZE);
                Schedule::new(&[], size, Some(size), seed)
            }),
        }
    }

    pub fn generate(&self, runner: &mut Runner, plan: Plan) -> Result<Generated> {
        let Some(generator) = &self.generator else {
            let format = self.problem.format().context("there is no generator")?;
            let unmet = |why| {
                Ruling::fail(format!("the input description cannot be met: {why}"), Vec::new())
            };
            return Ok(random::generate(format, plan).map_err(unmet)?);
        };
        let size = if plan.size == u64::MAX { USUAL_SIZE } else { plan.size };
        let text = generator.generate(runner, plan.seed, size)?;
        let extent = Extent { length: size, ..Extent::default() };
        Ok(Generated { text: files::tidy(&text), extent, plan })
    }
}
