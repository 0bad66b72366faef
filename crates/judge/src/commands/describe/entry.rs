//! Adds the key `input` to a `problem.toml`, and changes nothing else in it.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use crate::{files, saving};

/// The file is replaced in one step, so a full disk cannot leave half of it.
pub fn add_entry(file: &Path, entry: &str) -> Result<()> {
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
