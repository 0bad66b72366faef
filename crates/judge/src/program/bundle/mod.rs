//! Makes one file of a source and the parts of the user's library that it uses.

mod c;
mod includes;
mod path_crates;
mod python;
mod rust;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use super::cache::{Cache, Digest};
use super::error::{BuildError, CompileError};
use super::language::{Family, Language};
use crate::files;

#[derive(Default)]
pub struct Bundle {
    pub text: Vec<u8>,
    pub provided: Provided,
    /// The standard that the source's own project asks for.
    pub standard: Option<String>,
}

/// What was left out because the judge has it, by name, with the copy here that stands in for it.
#[derive(Default, serde::Deserialize)]
pub struct Provided(BTreeMap<String, PathBuf>);

impl Provided {
    /// A folder that holds these and nothing else. It lasts, so that builds with it can be reused.
    pub fn library(&self) -> anyhow::Result<Option<PathBuf>> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let cache = Cache::open()?;
        let staging = cache.staging()?;
        let links = staging.path().join("links");
        fs::create_dir(&links)?;
        self.0.iter().try_for_each(|(name, copy)| symlink(copy, links.join(name)))?;
        cache.keep(Digest::default().add(format!("{:?}", self.0)).finish(), &links).map(Some)
    }
}

/// What there is to know about one source.
pub struct Subject<'a> {
    pub source: &'a Path,
    /// As the user builds it.
    pub own: &'a Language,
    /// As the judge will.
    pub judges: &'a Language,
    /// The judge's name, if it is a known one.
    pub judge: Option<&'a str>,
    /// In bytes. To stay within it, headers lose their comments.
    pub size_limit: Option<usize>,
}

impl Subject<'_> {
    /// A source that uses no other file comes back as it is.
    pub fn bundle(&self) -> Result<Bundle, BuildError> {
        match self.own.family {
            Family::C => c::bundle(self),
            Family::Rust => rust::bundle(self),
            _ if self.own.name == "python" => python::bundle(self),
            _ => self.unchanged(),
        }
    }

    fn unchanged(&self) -> Result<Bundle, BuildError> {
        Ok(Bundle { text: files::read_source(self.source)?, ..Bundle::default() })
    }

    /// `why` follows the source's name.
    fn refusal(&self, why: &str, log: Vec<u8>) -> BuildError {
        let message = format!("{} {why}", files::shown(self.source));
        BuildError::Rejected(CompileError { message, log })
    }
}
