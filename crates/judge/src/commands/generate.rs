//! `judge gen`.

use anyhow::{Context, Result};
use verifier::random::{self, Plan};
use verifier::text::{quote, suggestion};

use super::options::{Helpers, Options};
use crate::jury::Jury;
use crate::problem::Role;
use crate::process::Runner;
use crate::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// A name or a folder [default: the problem of this folder]
    problem: Option<String>,
    /// The same seed gives the same input, on every platform
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// tiny, random, minimal, maximal, or one of the problem's edge shapes
    #[arg(long, default_value = random::RANDOM)]
    shape: String,
    /// Make no length larger than this
    #[arg(long, value_name = "N")]
    size: Option<u64>,
    /// Pack this many cases, where an input holds several
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    pack: Option<u64>,
    /// List the problem's shapes instead
    #[arg(long)]
    shapes: bool,
    #[command(flatten)]
    helpers: Helpers,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let problem = Options::from(&arguments.helpers).problem(arguments.problem.as_deref(), false)?;
    let jury = Jury::summon(&problem, &[Role::Generator])?;
    problem.ensure_generates()?;
    let shapes = jury
        .shrinkable()
        .map_or(vec![random::TINY, random::RANDOM, random::MAXIMAL], |format| format.shapes());
    if arguments.shapes {
        report::print_raw(&(shapes.join("\n") + "\n"))?;
        return Ok(0);
    }
    let wanted = &arguments.shape;
    let shape = shapes.iter().find(|shape| *shape == wanted).with_context(|| {
        format!(
            "{} has no shape {}; {}",
            problem.name,
            quote(wanted),
            suggestion(wanted, "shapes", shapes.iter().copied())
        )
    })?;
    let usual = Plan::new(shape, arguments.seed);
    let plan = Plan { size: arguments.size.unwrap_or(usual.size), cases: arguments.pack, ..usual };
    report::print_raw(&jury.generate(&mut Runner::alone(), plan)?.text)?;
    Ok(0)
}
