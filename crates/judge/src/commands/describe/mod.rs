//! `judge describe` drafts a description from examples, so that nobody starts from a blank page.

mod entry;

use anyhow::{Context, Result, ensure};
use runner::Runner;

use self::entry::add_entry;
use super::flags::{Flags, HelperFlags};
use crate::files::shown;
use crate::jury::Jury;
use crate::problem::SETTINGS_FILE;
use crate::report::Report;
use crate::role::Role;
use crate::{console, stress};

#[derive(clap::Args)]
pub struct Arguments {
    /// A name or a folder [default: the problem of this folder]
    problem: Option<String>,
    /// Add the draft to problem.toml, unless that has a description
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    helpers: HelperFlags,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let problem = Flags::from(&arguments.helpers).problem(arguments.problem.as_deref(), false)?;
    let name = problem.name.clone();
    ensure!(
        !arguments.write || problem.format().is_none(),
        "{name} has a description already, which stays as it is; without --write the draft is printed"
    );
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
    let folder = problem.folder.as_ref().filter(|folder| !folder.is_file());
    let file =
        folder.with_context(|| format!("{name} has no folder to write to"))?.join(SETTINGS_FILE);
    let entry = format!("input = '''\n{}'''\n", draft.text());
    add_entry(&file, &entry).with_context(|| format!("cannot add to {}", shown(&file)))?;
    console::print(format_args!(
        "{entry}\nadded to {}. Give its marked lines the statement's bounds and rules, then run `judge stress`.",
        shown(&file)
    ))?;
    Ok(0)
}
