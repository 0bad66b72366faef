//! A folder in our own layout: perhaps a `problem.toml`, sources named after their roles, and cases.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use crate::files;
use crate::problem::SETTINGS_FILE;
use crate::program::Builder;
use crate::role::Role;
use crate::settings::Layer;

pub(super) fn settings(folder: &Path) -> Result<Option<Layer>> {
    let path = folder.join(SETTINGS_FILE);
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    Layer::parse(files::decode(&files::read_regular(&path)?, &path)?, &path).map(Some)
}

/// For each role, the source files that are named after it, as paths from the folder.
pub fn files_for(folder: &Path, builder: &Builder) -> BTreeMap<Role, Vec<String>> {
    let entries = [folder.into(), folder.join("src")].into_iter().flat_map(fs::read_dir).flatten();
    let paths = entries.flatten().map(|entry| entry.path());
    let sources = paths.filter(|path| builder.language_of(path).is_some());
    let names =
        sources.filter_map(|path| Some(path.strip_prefix(folder).ok()?.to_str()?.to_owned()));
    let mut files: BTreeMap<Role, Vec<String>> = BTreeMap::new();
    for name in names.sorted() {
        let stem = name.rsplit_once('.').map_or("", |(stem, _)| stem).to_lowercase();
        if let Some(role) = Role::ALL.into_iter().find(|role| role.file_stems().contains(&&*stem)) {
            files.entry(role).or_default().push(name);
        }
    }
    files
}
