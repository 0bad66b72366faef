//! `judge shrink`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use runner::interrupt;

use super::shrinking::SharedArguments;
use crate::files::shown;
use crate::jury;
use crate::problem::archive::is_archive;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem's name or folder (not needed inside it), and an input on which the solution fails
    #[arg(value_name = "ARGUMENT", num_args = 1..=2, required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    shared: SharedArguments,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let [name @ .., file] = arguments.paths.as_slice() else { bail!("name an input") };
    let name = name.first().map(|name| name.to_string_lossy());
    let problem = arguments.shared.flags.problem(name.as_deref(), false)?;
    problem.ensure_judgeable()?;
    let holds_many = file.is_dir() || is_archive(file);
    ensure!(!holds_many, "{} is a folder; name one input file", shown(file));
    let report = arguments.shared.report();
    let problem = jury::complete(problem, &report)?;
    let case = problem.cases_at(file)?.load(0)?;

    let verdict = arguments
        .shared
        .build_then(&problem, 0, &report, |jury, solution| {
            arguments.shared.try_input(jury, solution, case, &shown(file), &report)
        })?
        .verdict();
    if !verdict.is_failure() {
        interrupt::check()?;
    }
    Ok(verdict.exit_status())
}
