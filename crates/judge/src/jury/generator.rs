//! New inputs, from a generator program or from the problem's format.

use verifier::Format;
use verifier::random::schedule::Schedule;
use verifier::random::{self, Extent, Generated, Plan};

use super::Jury;
use super::fault::{Fault, Halt};
use super::helper::Helper;
use crate::files;
use crate::process::Runner;

/// The largest size that a generator program is asked for, unless the user says otherwise.
const USUAL_SIZE: u64 = 100;
/// Keeps the further attempts at neighbouring seeds apart, and below 2³¹.
const SEED_STRIDE: u64 = 1_000_003;

pub enum Generator<'a> {
    Format(&'a dyn Format),
    Program(Box<Helper>),
}

impl<'a> Generator<'a> {
    pub fn format(&self) -> Option<&'a dyn Format> {
        match self {
            Self::Format(format) => Some(*format),
            Self::Program(_) => None,
        }
    }

    pub fn schedule(&self, seed: u64, max_size: Option<u64>) -> Schedule {
        match self {
            Self::Format(format) => {
                Schedule::new(&format.shapes(), format.largest_size(), max_size, seed)
            }
            Self::Program(_) => {
                let size = max_size.unwrap_or(USUAL_SIZE);
                Schedule::new(&[], size, Some(size), seed)
            }
        }
    }

    fn generate(&self, runner: &mut Runner, plan: Plan) -> Result<Generated, Halt> {
        match self {
            Self::Format(format) => {
                random::generate(*format, plan).map_err(|why| match runner.is_cancelled() {
                    true => Halt::Cancelled,
                    false => {
                        Fault::new(format!("the input description cannot be met: {why}")).into()
                    }
                })
            }
            Self::Program(helper) => ask(helper, runner, plan),
        }
    }
}

impl Jury<'_> {
    /// `None` if the filter drops the input.
    pub fn generate(&self, runner: &mut Runner, plan: Plan) -> Result<Option<Generated>, Halt> {
        let generator =
            self.generator.as_ref().ok_or_else(|| Fault::new("there is no generator"))?;
        let made = generator.generate(runner, plan)?;
        Ok(self.passes_filter(runner, &made.text)?.then_some(made))
    }

    /// Tries other seeds until the filter lets an input through, up to `attempts` in all.
    pub fn generate_legal(
        &self,
        runner: &mut Runner,
        plan: Plan,
        attempts: u64,
    ) -> Result<Option<Generated>, Halt> {
        for attempt in 0..attempts {
            let seed = plan.seed.wrapping_add(attempt * SEED_STRIDE);
            if let Some(made) = self.generate(runner, Plan { seed, ..plan })? {
                return Ok(Some(made));
            }
        }
        Ok(None)
    }
}

fn ask(generator: &Helper, runner: &mut Runner, plan: Plan) -> Result<Generated, Halt> {
    let seed = plan.seed;
    let size = if plan.size == u64::MAX { USUAL_SIZE } else { plan.size };
    let launch = generator.launch.with_arguments([seed.to_string(), size.to_string()]);
    let run = runner.batch(launch, b"")?;
    if !run.succeeded() {
        let name = generator.name();
        let message = format!("{name}, given seed {seed} and size {size}, {}", run.describe());
        return Err(Fault { errors: run.errors, ..Fault::new(message) }.into());
    }
    let text = files::with_line_feeds(&generator.text(&run.output)?);
    Ok(Generated { text, extent: Extent { length: size, ..Extent::default() }, plan })
}
