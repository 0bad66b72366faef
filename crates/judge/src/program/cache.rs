//! Keeps builds in folders that are named after all that went into them.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use blake3::Hash;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::files::shown;

/// Holds a digest of the names and sizes of an entry's other files.
const SEAL: &str = ".seal";

pub struct Cache {
    root: PathBuf,
}

/// Hashes several parts so that no two lists of parts run together.
#[derive(Default)]
pub struct Digest(blake3::Hasher);

impl Digest {
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Self {
        self.0.update(blake3::hash(part.as_ref()).as_bytes());
        self
    }

    /// A missing file differs from an empty one.
    pub fn add_file(&mut self, path: &Path) -> &mut Self {
        let content = path.is_file().then(|| fs::read(path).ok()).flatten();
        self.add([u8::from(content.is_some())]).add(content.unwrap_or_default())
    }

    pub fn finish(&self) -> Hash {
        self.0.finalize()
    }
}

impl Cache {
    pub fn open() -> Result<Self> {
        let root = match std::env::var_os("JUDGE_CACHE").filter(|path| !path.is_empty()) {
            Some(root) => std::path::absolute(root)?,
            None => {
                dirs::cache_dir().context("there is no home folder; set JUDGE_CACHE")?.join("judge")
            }
        };
        Ok(Self { root })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    fn path(&self, key: Hash) -> PathBuf {
        self.root.join(&key.to_hex()[..32])
    }

    /// The folder of a build, if it is there and has lost no file.
    pub fn find(&self, key: Hash) -> Option<PathBuf> {
        let entry = self.path(key);
        (fs::read(entry.join(SEAL)).ok()? == seal(&entry).as_bytes()).then_some(entry)
    }

    /// A new folder on the same disk, for a build in progress.
    pub fn staging(&self) -> Result<TempDir> {
        crate::interrupt::catch();
        self.writing(fs::create_dir_all(&self.root).and_then(|()| tempfile::tempdir_in(&self.root)))
    }

    /// Moves a finished build into place, unless another process has got there first.
    pub fn keep(&self, key: Hash, build: &Path) -> Result<PathBuf> {
        self.writing(fs::write(build.join(SEAL), seal(build).as_bytes()))?;
        let entry = self.path(key);
        if fs::rename(build, &entry).is_err() && self.find(key).is_none() {
            // A damaged entry is in the way. It leaves in one step, so nobody sees half of it.
            let bin = self.staging()?;
            let _ = fs::rename(&entry, bin.path().join("damaged"));
            let moved = fs::rename(build, &entry);
            if self.find(key).is_none() {
                self.writing(moved)?;
            }
        }
        Ok(entry)
    }

    /// What was noted when a recipe was last built.
    pub fn notes(&self, recipe: Hash) -> Option<String> {
        fs::read_to_string(self.path(recipe).with_extension("notes")).ok()
    }

    pub fn write_notes(&self, recipe: Hash, notes: &str) -> Result<()> {
        self.writing(fs::write(self.path(recipe).with_extension("notes"), notes))
    }

    fn writing<T>(&self, result: io::Result<T>) -> Result<T> {
        result
            .with_context(|| format!("cannot write to {}; JUDGE_CACHE moves it", shown(&self.root)))
    }
}

/// The files of a build, in order.
pub fn files_of(build: &Path) -> impl Iterator<Item = walkdir::DirEntry> {
    let entries = WalkDir::new(build).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file() && entry.file_name() != SEAL)
}

fn seal(build: &Path) -> Hash {
    let mut digest = Digest::default();
    for file in files_of(build) {
        let size = file.metadata().map_or(0, |file| file.len());
        digest.add(file.file_name().as_encoded_bytes()).add(size.to_le_bytes());
    }
    digest.finish()
}
