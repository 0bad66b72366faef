//! `judge debug`.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use runner::interrupt;

use super::flags::Flags;
use super::naming;
use crate::console::{self, FAINT, paint};
use crate::files::shown;
use crate::jury;
use crate::program::{DEBUGGED_INPUT, Source, Variant};
use crate::report::{ERROR_STATUS, Report};

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem (not needed inside it), then a file or a stored case [default: the last failure]
    #[arg(value_name = "ARGUMENT", num_args = 0..=2)]
    words: Vec<String>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(arguments: &mut Arguments) -> Result<u8> {
    let (problem, input) = naming::choose(&arguments.words, &mut arguments.flags)?;
    ensure!(
        !problem.is_interactive_or_multi_pass(),
        "{} takes turns with the jury, which a debugger cannot; `judge run last` shows the dialogue",
        problem.name
    );
    let case = naming::find_case(&problem, input.map_or(naming::LAST, String::as_str))?;
    let source = Source { variant: Variant::Debugged, ..problem.solution()? };
    let debugger = source.debugger()?;
    let solution = jury::build(&problem, source, &Report::default())?;

    // What the program writes goes with this folder, as it does in any other run.
    let folder = tempfile::Builder::new()
        .prefix("judge-")
        .tempdir()
        .context("cannot make a temporary folder")?;
    for name in [DEBUGGED_INPUT].into_iter().chain(problem.input_file.as_deref()) {
        let path = folder.path().join(name);
        fs::write(&path, &case.input).with_context(|| format!("cannot write {}", shown(&path)))?;
    }
    let launch = &solution.judged().launch;
    let words = debugger.command(&launch.command);
    console::note(paint(FAINT, "the input is in place; no limit of time or memory holds"));
    // Ctrl-C is for the debugger.
    interrupt::catch();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).envs(launch.environment.clone()).current_dir(&folder);
    let status =
        command.status().with_context(|| format!("cannot start {}", shown(words[0].as_ref())))?;
    Ok(if status.success() { 0 } else { ERROR_STATUS })
}
