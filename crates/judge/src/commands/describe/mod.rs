//! `judge describe` drafts a description from examples or from the statement, so that nobody
//! starts from a blank page.

mod entry;
mod from_statement;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use runner::Runner;

use self::entry::add_entry;
use super::flags::{Flags, HelperFlags};
use crate::files::shown;
use crate::jury::Jury;
use crate::report::Report;
use crate::role::Role;
use crate::{console, stress};

#[derive(clap::Args)]
pub struct Arguments {
    /// A name or a folder [default: the problem of this folder]
    problem: Option<String>,
    /// Read the layout and the constraints from the statement: a saved page, Markdown or copied
    /// text. `-` is standard input
    #[arg(long, value_name = "FILE")]
    statement: Option<PathBuf>,
    /// Add the draft to problem.toml, unless that has a description
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    helpers: HelperFlags,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    // A statement brings its samples, so it can be read in a folder that is no problem yet.
    let has_own_cases = arguments.statement.is_some() && !arguments.write;
    let problem =
        Flags::from(&arguments.helpers).problem(arguments.problem.as_deref(), has_own_cases)?;
    let name = problem.name.clone();
    ensure!(
        !arguments.write || problem.format().is_none(),
        "{name} has a description already, which stays as it is; without --write the draft is printed"
    );
    if let Some(file) = &arguments.statement {
        return from_statement::run(&problem, file, arguments.write);
    }
    let jury = Jury::assemble(&problem, &[Role::Generator, Role::Filter], &Report::default())?;
    let runner = &mut Runner::new();
    runner.set_warm(true);
    let examples = stress::examples(&jury, runner)?;
    ensure!(!examples.is_empty(), "{name} has no input to learn from: save a sample as cases/1.in");
    let draft = stress::draft(&examples).with_context(|| format!("cannot describe {name}"))?;
    if !arguments.write {
        console::print_raw(draft.text())?;
        return Ok(0);
    }
    let entry = format!("input = '''\n{}'''\n", draft.text());
    let file = add_entry(&problem, &entry)?;
    console::print(format_args!(
        "{entry}\nadded to {}. Give its marked lines the statement's bounds and rules, then run `judge stress`.",
        shown(&file)
    ))?;
    Ok(0)
}
