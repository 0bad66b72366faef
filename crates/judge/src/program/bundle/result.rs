//! The one file, and what it needs from the judge.

use std::collections::BTreeMap;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use crate::program::cache::{Cache, Digest};

#[derive(Default)]
pub struct Bundle {
    pub text: Vec<u8>,
    pub provided: Provided,
    /// The standard that the source's own project asks for.
    pub standard: Option<String>,
}

/// What was left out because the judge has it, by name, with the copy here that stands in for it.
#[derive(Default, serde::Deserialize)]
pub struct Provided(pub(super) BTreeMap<String, PathBuf>);

impl Provided {
    /// A folder that holds these and nothing else. It lasts, so that builds with it can be reused.
    pub fn library(&self) -> anyhow::Result<Option<PathBuf>> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let key = Digest::default().add(format!("{:?}", self.0)).finish();
        let link = |folder: &Path| {
            Ok(self.0.iter().try_for_each(|(name, copy)| symlink(copy, folder.join(name)))?)
        };
        Cache::open()?.find_or_make(key, link).map(Some)
    }
}
