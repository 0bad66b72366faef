//! New inputs, from a generator program or from the problem's format.

use verifier::random::{self, Extent, Generated, Plan};
use verifier::search::{Lanes, Order, Scope};
use verifier::{Format, Unsatisfiable};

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

    pub fn lanes(&self, scope: Scope) -> Lanes {
        match self {
            Self::Format(format) => Lanes::new(&format.shapes(), format.largest_size(), scope),
            Self::Program(_) => {
                let size = scope.max_size.unwrap_or(USUAL_SIZE);
                Lanes::new(&[], size, Scope { max_size: Some(size), ..scope })
            }
        }
    }
}

impl Jury<'_> {
    /// `None` if the filter drops the input.
    pub fn generate(&self, runner: &mut Runner, plan: Plan) -> Result<Option<Generated>, Halt> {
        self.generate_by(runner, plan, |format, should_stop| {
            random::generate_until(format, plan, should_stop)
        })
    }

    /// The same, for an input of a search.
    pub fn generate_in_lane(
        &self,
        runner: &mut Runner,
        lanes: &Lanes,
        order: Order,
    ) -> Result<Option<Generated>, Halt> {
        let plan = lanes.plan(order.lane, order.index).within(order.caps);
        self.generate_by(runner, plan, |format, should_stop| {
            lanes.input(format, order, should_stop)
        })
    }

    /// A generator program is given `plan`, and a format is given to `make`.
    fn generate_by(
        &self,
        runner: &mut Runner,
        plan: Plan,
        make: impl Fn(&dyn Format, &(dyn Fn() -> bool + Sync)) -> Result<Generated, Unsatisfiable>,
    ) -> Result<Option<Generated>, Halt> {
        let made = match &self.generator {
            Some(Generator::Program(helper)) => ask(helper, runner, plan)?,
            Some(Generator::Format(format)) => match make(*format, &|| runner.is_cancelled()) {
                Ok(made) => made,
                Err(_) if runner.is_cancelled() => return Err(Halt::Cancelled),
                Err(why) => {
                    return Err(
                        Fault::new(format!("the input description cannot be met: {why}")).into()
                    );
                }
            },
            None => return Err(Fault::new("there is no generator").into()),
        };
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
