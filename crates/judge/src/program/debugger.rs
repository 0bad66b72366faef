//! Finds the debugger of a program's language.

use std::ffi::OsString;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::source::Source;
use super::template::{CommandTemplate, Placeholders};

/// The input's name in the debugger's folder. Debuggers hand it to a shell, so it is a plain one.
pub const DEBUGGED_INPUT: &str = "judge-input.txt";

pub struct Debugger(CommandTemplate);

impl Source {
    /// The first of its language's debuggers that is installed.
    pub fn debugger(&self) -> Result<Debugger> {
        let source = self.languages.source_of(&self.name);
        let (_, language) = source.with_context(|| {
            format!("{} is no source file, so it cannot be built for a debugger", self.name.shown())
        })?;
        ensure!(
            !language.debuggers.is_empty(),
            "no debugger is known for {}; the key `debuggers` of its language names one",
            language.title
        );
        let commands = language.debuggers.iter().map(|it| (it, it.first_word()));
        let installed =
            commands.clone().find(|(_, word)| word.starts_with('{') || which::which(word).is_ok());
        let names = commands.map(|(_, word)| word).join(" or ");
        Ok(Debugger(
            installed
                .with_context(|| {
                    format!("debugging {} needs {names}, which is not installed", language.title)
                })?
                .0
                .clone(),
        ))
    }
}

impl Debugger {
    /// `program` is the command that runs the program: an executable or an interpreter, and the rest.
    pub fn command(&self, program: &[OsString]) -> Vec<OsString> {
        let (first, rest) = program.split_at(1);
        self.0.fill(&Placeholders {
            lists: vec![("program", first), ("arguments", rest)],
            texts: vec![("input", DEBUGGED_INPUT.as_ref())],
        })
    }
}
