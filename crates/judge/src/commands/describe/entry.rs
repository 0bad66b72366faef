//! Adds `input`, and any keys that go with it, to a `problem.toml`, and keeps what the user wrote.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml_edit::{Decor, DocumentMut, Key};

use crate::problem::{Problem, SETTINGS_FILE};
use crate::{files, saving};

/// A new problem's commented example, which a real description replaces.
const EXAMPLE: &str = include_str!("../../../templates/hints.toml");

/// `entry` is TOML, with keys that the file does not have. Returns the file.
pub fn add_entry(problem: &Problem, entry: &str) -> Result<PathBuf> {
    let folder = problem.folder.as_ref().filter(|folder| !folder.is_file());
    let folder = folder.with_context(|| format!("{} has no folder to write to", problem.name))?;
    let file = folder.join(SETTINGS_FILE);
    add_to_file(&file, entry).with_context(|| format!("cannot add to {}", files::shown(&file)))?;
    Ok(file)
}

/// The file is replaced in one step, so a full disk cannot leave half of it.
fn add_to_file(file: &Path, entry: &str) -> Result<()> {
    if file.symlink_metadata().is_err() {
        return Ok(saving::write_new(file, entry.as_bytes())?);
    }
    let file = file.canonicalize()?;
    let old = String::from_utf8(files::read(&file)?).ok();
    let new = with_entry(&old.context("it is not UTF-8, so paste the draft in by hand")?, entry);
    Ok(saving::replace(&file, new?.as_bytes())?)
}

/// `toml_edit` keeps the comments and the layout, but neither a byte-order mark nor CRLF.
fn with_entry(text: &str, entry: &str) -> Result<String> {
    let (mark, text) = text.strip_prefix('\u{feff}').map_or(("", text), |rest| ("\u{feff}", rest));
    let mut document: DocumentMut = text.replace("\r\n", "\n").replace(EXAMPLE, "").parse()?;
    // A comment that stands alone at the end would otherwise follow the entry.
    let mut above = String::new();
    if document.iter().all(|(_, item)| item.is_value()) {
        above = document.trailing().as_str().unwrap_or_default().into();
        document.set_trailing("");
    }
    above.push('\n');
    for (name, value) in entry.parse::<DocumentMut>()?.iter() {
        let key = Key::new(name).with_leaf_decor(Decor::new(std::mem::take(&mut above), " "));
        document.insert_formatted(&key, value.clone());
    }
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(mark.to_owned() + &document.to_string().replace('\n', line_end))
}
