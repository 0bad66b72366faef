//! `judge describe --statement` reads the description from the problem's statement.

use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use inputs::text::count;
use statement::{Hint, Reading};

use super::entry::add_entry;
use crate::console::{self, FAINT, paint};
use crate::files::{self, shown};
use crate::problem::{Checking, Problem, SETTINGS_FILE};

/// More cases than these would tell nothing new of the layout.
const MOST_CASES: usize = 20;

pub fn run(problem: &Problem, file: &Path, should_write: bool) -> Result<u8> {
    let (text, name) = read_text(file)?;
    let cases = problem.cases.list()?;
    let cases = (0..cases.count().min(MOST_CASES)).map(|index| Ok(cases.load(index)?.input));
    let cases = cases.collect::<Result<Vec<_>>>()?;
    let reading = statement::read(&text, &Vec::from_iter(cases.iter().map(String::as_str)))
        .with_context(|| format!("cannot describe the input from {}", shown(name)))?;

    // What the user has chosen stays, and a checker compares in its own way.
    let chosen = problem.settings.find(|keys| keys.chooses_comparison().then_some(()));
    let has_checker = !matches!(problem.checking, Checking::Comparison(_));
    let is_open = !has_checker && chosen.is_none_or(|(_, it)| !it.origin.ends_with(SETTINGS_FILE));
    let settings = reading.hints.iter().filter_map(|hint| match hint {
        Hint::Setting { key, value } => Some(format!("{key} = {value}")),
        Hint::AnyAnswer => None,
    });
    let (added, named): (Vec<_>, Vec<_>) = settings.partition(|_| should_write && is_open);

    if should_write {
        let settings: String = added.iter().map(|setting| format!("{setting}\n")).collect();
        let entry = format!("{settings}input = '''\n{}'''\n", reading.description);
        let file = add_entry(problem, &entry)?;
        console::print(format_args!("{entry}\nadded to {}", shown(&file)))?;
    } else {
        console::print_raw(&reading.description)?;
    }
    explain(&reading, &named, has_checker);
    Ok(0)
}

/// Also returns what to call the file.
fn read_text(file: &Path) -> Result<(String, &Path)> {
    if file != "-" {
        return Ok((files::read_text(file)?, file));
    }
    if io::stdin().is_terminal() {
        console::note(paint(FAINT, "paste the statement; Ctrl-D ends it"));
    }
    let (mut bytes, limit) = (Vec::new(), statement::MOST_BYTES);
    io::stdin()
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .context("cannot read the statement")?;
    ensure!(bytes.len() <= limit, "the statement is larger than the limit of {} MB", limit >> 20);
    let name = Path::new("standard input");
    Ok((files::decode(&bytes, name)?, name))
}

/// These go to standard error, so that the output is only the description.
fn explain(reading: &Reading, settings: &[String], has_checker: bool) {
    match reading.samples {
        0 => console::warn("no sample was found to check this against; save one as cases/1.in"),
        samples => console::note(format_args!("it accepts the {}", count(samples, "sample"))),
    }
    if !reading.notes.is_empty() {
        console::note(format_args!("a copy loses its superscripts: {}", reading.notes.join("; ")));
    }
    for setting in settings {
        console::note(format_args!("the statement asks for `{setting}` in {SETTINGS_FILE}"));
    }
    if reading.hints.contains(&Hint::AnyAnswer) && !has_checker {
        console::note(
            "several answers seem to be right, so add a checker: `judge new --add checker`",
        );
    }
}
