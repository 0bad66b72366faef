//! Stored cases: `NAME.in`, with `NAME.out` or `NAME.ans` beside it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use include_dir::Dir;
use itertools::Itertools;
use verifier::text::escape;
use walkdir::{DirEntry, WalkDir};

use crate::files::{self, shown};

/// Ours, those of online-judge-tools, and those of Kattis packages.
pub const FOLDERS: [&str; 4] = ["cases", "test", "tests", "data"];
/// Beside an `.ans`, an `.out` is usually just what some program printed.
const EXPECTED_EXTENSIONS: [&str; 2] = ["ans", "out"];

/// Where a set of cases lives. A case is a path from there.
enum Store {
    Folder(PathBuf),
    Embedded(&'static Dir<'static>),
}

pub struct Cases {
    store: Store,
    inputs: Vec<Box<Path>>,
}

/// A case as a solution meets it.
pub struct Case {
    pub input: String,
    pub expected: Option<Expected>,
}

pub struct Expected {
    pub text: String,
    /// The text before tidying: a line may be meant to end in a space.
    pub as_saved: String,
    /// The file or program that it came from.
    pub origin: String,
}

impl Expected {
    pub fn new(text: &str, origin: String) -> Self {
        let as_saved = text.lines().flat_map(|line| [line, "\n"]).collect();
        Self { text: files::tidy(text), as_saved, origin }
    }
}

impl Cases {
    /// The cases in a folder, at any depth, or the one case in a file.
    pub fn at(path: &Path) -> Result<Self> {
        let path = std::path::absolute(path)?;
        ensure!(path.exists(), "there is no file or folder named {}", shown(&path));
        match (path.is_dir(), path.parent().zip(path.file_name())) {
            (false, Some((folder, file))) => Ok(Self {
                store: Store::Folder(folder.into()),
                inputs: vec![Path::new(file).into()],
            }),
            _ => Self::within(&path, &[""]),
        }
    }

    pub fn within(root: &Path, folders: &[&str]) -> Result<Self> {
        let is_visible = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let mut inputs: Vec<Box<Path>> = Vec::new();
        for folder in folders.iter().map(|name| root.join(name)).filter(|folder| folder.is_dir()) {
            for entry in
                WalkDir::new(&folder).follow_links(true).into_iter().filter_entry(is_visible)
            {
                let entry = entry.with_context(|| format!("cannot list {}", shown(&folder)))?;
                if entry.file_type().is_file() && is_input(entry.path()) {
                    inputs.push(entry.path().strip_prefix(root)?.into());
                }
            }
        }
        inputs.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        Ok(Self { store: Store::Folder(root.into()), inputs })
    }

    pub fn embedded(problem: &'static Dir<'static>) -> Self {
        let files = problem.dirs().flat_map(Dir::files).map(|file| file.path());
        let inputs = files
            .filter(|path| is_input(path))
            .filter_map(|path| path.strip_prefix(problem.path()).ok());
        Self { store: Store::Embedded(problem), inputs: inputs.sorted().map(Box::from).collect() }
    }

    pub fn count(&self) -> usize {
        self.inputs.len()
    }

    pub fn name(&self, index: usize) -> String {
        let path = &self.inputs[index];
        let stem = if is_input(path) { path.with_extension("") } else { path.to_path_buf() };
        escape(stem.as_os_str().as_encoded_bytes())
    }

    pub fn path(&self, index: usize) -> Option<PathBuf> {
        match &self.store {
            Store::Folder(root) => Some(root.join(&self.inputs[index])),
            Store::Embedded(_) => None,
        }
    }

    pub fn load(&self, index: usize) -> Result<Case> {
        let input = &self.inputs[index];
        let expected = expected_paths(input).find_map(|path| self.read(&path).transpose());
        let (text, _) = self.read(input)?.with_context(|| format!("{} is gone", shown(input)))?;
        Ok(Case {
            input: files::tidy(&text),
            expected: expected.transpose()?.map(|(text, path)| Expected::new(&text, shown(&path))),
        })
    }

    fn read(&self, file: &Path) -> Result<Option<(String, PathBuf)>> {
        let (bytes, path): (Cow<[u8]>, PathBuf) = match &self.store {
            Store::Folder(root) if !root.join(file).exists() => return Ok(None),
            Store::Folder(root) => (files::read(&root.join(file))?.into(), root.join(file)),
            Store::Embedded(problem) => match problem.get_file(problem.path().join(file)) {
                Some(found) => (found.contents().into(), found.path().into()),
                None => return Ok(None),
            },
        };
        Ok(Some((files::decode(&bytes, &path)?, path)))
    }
}

fn is_input(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "in")
}

/// Where the expected answer to an input may stand, in order of preference.
pub fn expected_paths(input: &Path) -> impl Iterator<Item = PathBuf> {
    EXPECTED_EXTENSIONS
        .iter()
        .map(|extension| input.with_extension(extension))
        .filter(move |path| path != input)
}
