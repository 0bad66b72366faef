//! `judge check`.

use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Result, bail};

use super::options::{Helpers, Options};
use crate::files;
use crate::jury::{Jury, Verdict};
use crate::problem::cases::{self, Case, Expected};
use crate::problem::{Problem, Role};
use crate::process::Runner;
use crate::report::{badge, failure, json};

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name or folder (not needed inside it), an input file and an output file
    #[arg(value_name = "ARGUMENT", num_args = 2..=3, required = true)]
    paths: Vec<PathBuf>,
    /// The expected answer [default: the .out or .ans file beside the input, if one is needed]
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Print a JSON object, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    helpers: Helpers,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let [name @ .., input, output] = arguments.paths.as_slice() else {
        bail!("name an input and an output")
    };
    let name = name.first().map(|name| name.to_string_lossy());
    let problem =
        Options::from(&arguments.helpers).problem(name.as_deref(), arguments.answer.is_some())?;
    problem.ensure_judgeable()?;
    let expected = match arguments.answer.clone().or_else(|| answer_beside(&problem, input, output))
    {
        Some(path) => Some(Expected::new(&files::read_text(&path)?, files::shown(&path))),
        None => None,
    };
    let case = Case { input: files::tidy(&files::read_text(input)?), expected };
    let printed = files::read_output(output)?;
    let outcome =
        Jury::summon(&problem, &Role::JUDGING)?.try_output(&mut Runner::alone(), case, printed)?;
    let name = files::shown(input);
    if arguments.json {
        json::print_case(&problem.name, &name, &outcome)?;
    } else if outcome.verdict == Verdict::Accepted {
        println!("{}  {}  {name}", badge(outcome.verdict), problem.name);
    } else {
        println!("{}", failure::explain(&problem, &name, &outcome).text());
    }
    Ok(if outcome.verdict == Verdict::Unchecked { 2 } else { outcome.verdict.exit_status() })
}

/// An output is never its own answer.
fn answer_beside(problem: &Problem, input: &Path, output: &Path) -> Option<PathBuf> {
    let mut beside = cases::expected_paths(input)
        .filter(|file| problem.config.verifier.is_none() && file.is_file());
    beside.find(|file| file.canonicalize().ok() != output.canonicalize().ok())
}
