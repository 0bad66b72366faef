//! Gives a rewritten source a place from which it finds whatever the original does.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::files;

/// Through a link to this, Cargo would build in the user's own package.
const UNLINKED: &str = "Cargo.toml";
/// No header is further above its source.
const MOST_LEVELS: usize = 6;

pub struct Rewritten {
    pub file: PathBuf,
    pub folder: TempDir,
}

impl Rewritten {
    /// Writes the text under the original's name, in a temporary folder of links to the original's
    /// neighbours. The folders above are mirrored too, as far up as an `#include` or a
    /// `#[path]` reaches.
    pub fn beside_links(original: &Path, text: &str) -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("judge-").tempdir();
        let folder = folder.context("cannot make a temporary folder")?;
        let climbs = |levels: &usize| {
            let path = "../".repeat(*levels);
            text.lines().any(|line| line.trim_start().starts_with('#') && line.contains(&path))
        };
        let levels = (1..=MOST_LEVELS).take_while(climbs);
        let original = files::real_path(original.parent().unwrap_or(original))
            .join(original.file_name().unwrap_or_default());
        let steps = original.ancestors().take(1 + levels.count());
        let steps: Vec<_> = steps.filter_map(|path| path.parent().zip(path.file_name())).collect();
        let mut file = folder.path().to_path_buf();
        for (parent, own_name) in steps.into_iter().rev() {
            fs::create_dir_all(&file)?;
            for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
                if entry.file_name() != own_name && entry.file_name() != UNLINKED {
                    symlink(entry.path(), file.join(entry.file_name()))?;
                }
            }
            file.push(own_name);
        }
        fs::write(&file, text)?;
        Ok(Self { file, folder })
    }
}
