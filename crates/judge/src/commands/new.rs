//! `judge new`.

use anyhow::{Result, bail};

use crate::console;
use crate::files::shown;
use crate::scaffold::{Made, Site, Statement, Template};

#[derive(clap::Args)]
pub struct Arguments {
    /// The name of its folder
    name: String,
    /// The language of the solution
    #[arg(long, value_enum, default_value_t)]
    lang: Template,
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let site = Site::here(arguments.lang)?;
    match site.make(&site.name_for(&arguments.name), &Statement::default())? {
        Made::Taken(folder) => bail!("{} exists already, and stays as it is", shown(&folder)),
        Made::New(folder) => console::print(format_args!(
            "made {}\n\
             Write {}, save samples as cases/1.in and cases/1.out, and run `judge test` there.",
            shown(&folder),
            site.solution_file()
        ))?,
    }
    Ok(0)
}
