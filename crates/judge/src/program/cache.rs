//! Keeps builds by content, so that each is made once.
//!
//! A build is named after its recipe (compiler, flags and source text) and after the files that the
//! source includes. Only the compiler can list those, so the list is stored under the recipe.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};

use crate::files::shown;

pub struct Cache<'a> {
    root: PathBuf,
    recipe: blake3::Hash,
    /// The folder from which included files are found.
    folder: &'a Path,
}

impl<'a> Cache<'a> {
    pub fn new(recipe: &[&[u8]], folder: &'a Path) -> Result<Self> {
        let root = match std::env::var_os("JUDGE_CACHE").filter(|path| !path.is_empty()) {
            Some(root) => std::path::absolute(root)?,
            None => {
                dirs::cache_dir().context("there is no home folder; set JUDGE_CACHE")?.join("judge")
            }
        };
        let mut hasher = blake3::Hasher::new();
        for part in recipe {
            hasher.update(blake3::hash(part).as_bytes());
        }
        Ok(Self { root, recipe: hasher.finalize(), folder })
    }

    /// The folder of the build. `build` fills an empty one, and returns the files included.
    pub fn get_or(&self, build: impl Fn(&Path) -> Result<Vec<String>>) -> Result<PathBuf> {
        let list = self.root.join(format!("{}.includes", &self.recipe.to_hex()[..32]));
        let known = self.entry(&fs::read_to_string(&list).unwrap_or_default());
        if known.is_dir() {
            return Ok(known);
        }
        let context = || format!("cannot write to {}; JUDGE_CACHE moves it", shown(&self.root));
        crate::interrupt::catch();
        fs::create_dir_all(&self.root).with_context(context)?;
        let staging = tempfile::tempdir_in(&self.root).with_context(context)?;
        let started = staging.path().metadata()?.modified()?;
        let includes = build(staging.path())?.join("\n");
        let entry = self.entry(&includes);
        // A file that was saved during the build may or may not be in it.
        let mut saves = includes
            .lines()
            .filter_map(|file| self.folder.join(file).metadata().ok()?.modified().ok());
        if saves.any(|saved| (started..=SystemTime::now()).contains(&saved)) {
            return self.get_or(build);
        }
        fs::write(list, includes).with_context(context)?;
        // The rename fails if another build of the same thing got there first.
        if let (Err(error), false) = (fs::rename(staging.path(), &entry), entry.is_dir()) {
            return Err(error).with_context(context);
        }
        Ok(entry)
    }

    fn entry(&self, includes: &str) -> PathBuf {
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.recipe.as_bytes());
        for file in includes.lines() {
            let content = fs::read(self.folder.join(file)).unwrap_or_default();
            hasher.update(blake3::hash(&content).as_bytes());
        }
        self.root.join(&hasher.finalize().to_hex()[..32])
    }
}
