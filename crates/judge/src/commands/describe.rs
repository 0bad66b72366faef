//! `judge describe`.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::flags::{Flags, HelperFlags};
use crate::files::{self, shown};
use crate::jury::Jury;
use crate::problem::SETTINGS_FILE;
use crate::process::Runner;
use crate::role::Role;
use crate::{console, report, saving, stress};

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
    let mut problem =
        Flags::from(&arguments.helpers).problem(arguments.problem.as_deref(), false)?;
    let name = problem.name.clone();
    ensure!(
        !arguments.write || problem.format().is_none(),
        "{name} has a description already, which stays as it is; without --write the draft is printed"
    );
    problem.may_run_warm = true;
    let jury = match Jury::build(&problem, &[Role::Generator, Role::Filter])? {
        Ok(jury) => jury,
        Err(outcome) => return Ok(report::early_verdict(&outcome)),
    };
    let runner = &mut Runner::new();
    runner.set_warm(true);
    let examples = match stress::examples(&jury, runner) {
        Ok(examples) => examples,
        Err(halt) => return Ok(report::early_verdict(&halt.into_outcome()?)),
    };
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
        "{entry}\nadded to {}. Widen its bounds to those of the statement, then run `judge stress`.",
        shown(&file)
    ))?;
    Ok(0)
}

/// The file is replaced in one step, so a full disk cannot leave half of it.
fn add_entry(file: &Path, entry: &str) -> Result<()> {
    if file.symlink_metadata().is_err() {
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        return Ok(saving::write_new(file, entry.as_bytes())?);
    }
    let file = file.canonicalize()?;
    let old = String::from_utf8(files::read(&file)?).ok();
    let new = with_entry(&old.context("it is not UTF-8, so paste the draft in by hand")?, entry);
    let mut copy = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(&file))?;
    copy.write_all(new.context("there is no place for it")?.as_bytes())?;
    fs::set_permissions(&copy, file.metadata()?.permissions())?;
    copy.persist(&file)?;
    Ok(())
}

/// A key after a `[table]` would belong to that table. So the entry goes at the last start of a
/// paragraph, or else of a line, at which it is a key of the file itself.
fn with_entry(text: &str, entry: &str) -> Option<String> {
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let entry = entry.replace('\n', line_end);
    let (mark, text) = text.strip_prefix('\u{feff}').map_or(("", text), |rest| ("\u{feff}", rest));
    let text = if text.is_empty() || text.ends_with('\n') {
        text.into()
    } else {
        [text, line_end].concat()
    };
    let starts = text.match_indices('\n').map(|(end, _)| end + 1).rev().chain([0]);
    // A comment belongs to what follows it.
    let is_apart = |start: &usize| {
        *start == text.len()
            || text[..*start].lines().last().is_none_or(|line| !line.trim().starts_with('#'))
    };
    let mut tries =
        starts.filter(is_apart).map(|start| [&text[..start], &entry, &text[start..]].concat());
    let added = tries
        .find(|new| new.parse::<toml::Table>().is_ok_and(|keys| keys.contains_key("input")))?;
    Some(mark.to_owned() + &added)
}
