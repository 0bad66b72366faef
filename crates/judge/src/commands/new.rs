//! `judge new` starts a problem or a helper from a template, under the names that are looked for.

use anyhow::{Context, Result, bail};
use clap::ValueEnum;

use super::flags::Flags;
use crate::files::shown;
use crate::role::Role;
use crate::scaffold::{self, Destination, Made, Statement};
use crate::{console, templates};

#[derive(clap::Args)]
pub struct Arguments {
    /// The name of its folder. With --add, a problem [default: that of this folder]
    #[arg(required_unless_present = "add")]
    name: Option<String>,
    /// Such as cpp, rust or python [default: the setting `language`, or with --add the solution's,
    /// and python for a checker or an interactor]
    #[arg(long, value_name = "LANG")]
    lang: Option<String>,
    /// Also leave an interactor to fill in
    #[arg(long, conflicts_with = "add")]
    interactive: bool,
    /// Add a helper to a problem that exists
    #[arg(long, value_enum, value_name = "HELPER", value_delimiter = ',')]
    add: Vec<HelperRole>,
}

#[derive(Clone, Copy, ValueEnum)]
enum HelperRole {
    Brute,
    #[value(alias = "gen")]
    Generator,
    Checker,
    Interactor,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    match &arguments.name {
        Some(name) if arguments.add.is_empty() => make_problem(name, arguments)?,
        _ => arguments.add.iter().try_for_each(|&helper| add_helper(helper, arguments))?,
    }
    Ok(0)
}

fn make_problem(name: &str, arguments: &Arguments) -> Result<()> {
    let destination = Destination::here(arguments.lang.as_deref())?;
    match destination.make(&destination.name_for(name), &Statement::blank(arguments.interactive))? {
        Made::Taken(folder) => bail!("{} exists already, and stays as it is", shown(&folder)),
        Made::New { folder, solution } => {
            let rest = match arguments.interactive {
                true => "fill in the interactor, save what it keeps secret as cases/1.in",
                false => "save samples as cases/1.in and cases/1.out",
            };
            console::print(format_args!(
                "made {}\nWrite {}. In that folder, {rest}, and run `judge test`.",
                shown(&folder),
                shown(&solution)
            ))
        }
    }
}

fn add_helper(helper: HelperRole, arguments: &Arguments) -> Result<()> {
    let role = match helper {
        HelperRole::Brute => Role::Brute,
        HelperRole::Generator => Role::Generator,
        HelperRole::Checker => Role::Checker,
        HelperRole::Interactor => Role::Interactor,
    };
    let problem = Flags::default().problem(arguments.name.as_deref(), false)?;
    if let Some(program) = problem.programs.get(&role) {
        bail!("{} has the {role} {} already", problem.name, program.shown());
    }
    let folder = problem.folder.as_deref().filter(|folder| !folder.is_file());
    let folder = folder.with_context(|| format!("{} has no folder here", problem.name))?;
    let solution =
        problem.programs.get(&Role::Solution).and_then(|name| problem.languages.source_of(name));
    let own_language = solution.map(|(_, language)| language.name.as_str());
    let language =
        problem.settings.language_or_usual(arguments.lang.as_deref().or(own_language))?;
    let template =
        templates::for_helper(role, &language, arguments.lang.is_some(), &problem.settings)?;
    let file = scaffold::add_helper(folder, template)?;
    console::print(format_args!("made {}; fill it in", shown(&file)))
}
