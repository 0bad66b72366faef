//! A set of stored cases, and how each is read.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use include_dir::Dir;
use inputs::text::escape;
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::archive::{self, Unpacked};
use super::case::{Answer, AnswerSource, Case};
use super::case_names::{answer_files, answer_paths, has_input_extension, is_input};
use super::listing::Listing;
use super::loose_cases::Loose;
use super::other_tools::{Kept, KeptCase};
use super::pasted;
use crate::files::{self, shown};

#[derive(Clone)]
pub(super) enum Place {
    /// At any depth in the usual subfolders of this one.
    Folder(PathBuf),
    Embedded(&'static Dir<'static>),
    /// Those that a package lists, and then those that were saved into it.
    Listed(Arc<Listing>),
}

/// The cases that were found. Each is read only when it is needed.
pub struct Cases {
    pub(super) place: Place,
    /// Paths from the place's folder, or absolute ones.
    pub(super) inputs: Vec<Box<Path>>,
    /// The cases in another tool's file. They follow the `inputs`.
    pub(super) kept: Option<Arc<Kept>>,
    /// The files in their folders that are no inputs.
    pub(super) others: Vec<PathBuf>,
    pub(super) loose: Option<Loose>,
    /// The zip file that they came in, and its files.
    pub(super) archive: Option<(PathBuf, Unpacked)>,
}

impl Place {
    pub(super) fn listing(&self) -> Option<&Listing> {
        match self {
            Self::Listed(listing) => Some(listing),
            _ => None,
        }
    }
}

impl Cases {
    pub(super) fn new(place: Place, inputs: Vec<Box<Path>>) -> Self {
        Self { place, inputs, kept: None, others: Vec::new(), loose: None, archive: None }
    }

    /// The cases in a folder or a zip file, at any depth, or the one case in a file.
    pub fn at(path: &Path) -> Result<Self> {
        let path = std::path::absolute(path)?;
        if let Some((zip, inner)) = archive::around(&path) {
            let unpacked = archive::unpack(zip)?;
            let inner = unpacked.root.components().chain(inner.components()).collect::<PathBuf>();
            ensure!(inner.exists(), "there is no file or folder named {}", shown(&path));
            return Ok(Self { archive: Some((zip.into(), unpacked)), ..Self::at(&inner)? });
        }
        ensure!(path.exists(), "there is no file or folder named {}", shown(&path));
        match (path.is_dir(), path.parent().zip(path.file_name())) {
            (false, Some((folder, file))) => {
                Ok(Self::new(Place::Folder(folder.into()), vec![Path::new(file).into()]))
            }
            _ => Self::within(&path, [path.clone()]),
        }
    }

    pub(super) fn within(root: &Path, folders: impl IntoIterator<Item = PathBuf>) -> Result<Self> {
        let mut cases = Self::new(Place::Folder(root.into()), Vec::new());
        // Where letter case means nothing, two names may lead to one folder.
        let folders = folders.into_iter().filter(|folder| folder.is_dir());
        for folder in folders.unique_by(|folder| folder.canonicalize().ok()) {
            for path in files_under(&folder) {
                match path? {
                    path if is_input(&path) => cases.inputs.push(path.strip_prefix(root)?.into()),
                    path => cases.others.push(path),
                }
            }
        }
        cases.inputs.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        Ok(cases)
    }

    /// Takes the absolute path of an input. The case is named after its file alone.
    pub fn add(&mut self, input: &Path) {
        self.inputs.push(input.into());
    }

    pub fn count(&self) -> usize {
        self.inputs.len() + self.kept.as_ref().map_or(0, |kept| kept.cases.len())
    }

    /// The case, if it has no file of its own.
    fn kept(&self, index: usize) -> Option<&KeptCase> {
        self.kept.as_ref()?.cases.get(index.checked_sub(self.inputs.len())?)
    }

    pub fn name(&self, index: usize) -> String {
        if let Some(KeptCase { name, .. }) = self.kept(index) {
            return name.clone();
        }
        let path = &*self.inputs[index];
        name_of(path.file_name().filter(|_| path.is_absolute()).map_or(path, Path::new))
    }

    /// It may lead into a zip file, or into another tool's file.
    pub fn path(&self, index: usize) -> Option<PathBuf> {
        let kept = self.kept(index).map(|kept| kept.path.clone());
        kept.or_else(|| Some(self.lasting(&self.on_disk(index)?)))
    }

    pub(super) fn on_disk(&self, index: usize) -> Option<PathBuf> {
        match &self.place {
            Place::Folder(root) => Some(root.join(self.inputs.get(index)?)),
            Place::Listed(listing) => Some(listing.root.join(self.inputs.get(index)?)),
            Place::Embedded(_) => None,
        }
    }

    /// The path by which a user can name a file that may have been unpacked.
    pub(super) fn lasting(&self, file: &Path) -> PathBuf {
        let outer = self
            .archive
            .as_ref()
            .and_then(|(zip, unpacked)| Some(zip.join(file.strip_prefix(&unpacked.root).ok()?)));
        outer.unwrap_or_else(|| file.into())
    }

    pub(super) fn answer_file(&self, input: &Path) -> Option<PathBuf> {
        answer_files(input).find(|file| !self.loose.as_ref().is_some_and(|it| it.is_output(file)))
    }

    /// The files of every case.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let inputs = (0..self.count()).filter_map(|index| self.on_disk(index));
        inputs
            .flat_map(|input| [self.answer_file(&input), Some(input)])
            .flatten()
            .chain(self.kept.iter().map(|kept| kept.file.clone()))
    }

    /// The cases that can be read.
    pub fn readable(&self) -> impl Iterator<Item = Case> {
        (0..self.count()).filter_map(|index| self.load(index).ok())
    }

    /// The input alone, whatever the state of its answer.
    pub fn input(&self, index: usize) -> Result<String> {
        if let Some(KeptCase { case, .. }) = self.kept(index) {
            return Ok(case.input.clone());
        }
        Ok(files::with_line_feeds(&pasted::clean(self.text(&self.inputs[index])?)))
    }

    fn text(&self, input: &Path) -> Result<String> {
        Ok(self.read(input)?.with_context(|| format!("{} is gone", shown(input)))?.0)
    }

    pub fn load(&self, index: usize) -> Result<Case> {
        if let Some(KeptCase { case, .. }) = self.kept(index) {
            return Ok(case.clone());
        }
        let input = &self.inputs[index];
        let text = self.text(input)?;
        let listed = self.place.listing().and_then(|listing| listing.find(input));
        let answer = match (listed, self.on_disk(index)) {
            (Some(listed), _) => self.read(&listed.answer).transpose(),
            (None, Some(input)) => {
                self.answer_file(&input).and_then(|it| self.read(&it).transpose())
            }
            (None, None) => answer_paths(input).find_map(|path| self.read(&path).transpose()),
        };
        // A package's files are as its authors meant them. A user's may have been pasted.
        let clean = |text| if listed.is_some() { text } else { pasted::clean(text) };
        let answer = answer.transpose()?;
        let answer = answer.map(|(text, path)| Answer::new(clean(text), AnswerSource::File(path)));
        let setup = listed.map(|listed| listed.setup.clone());
        Ok(Case { setup, ..Case::saved(&clean(text), answer) })
    }

    fn read(&self, file: &Path) -> Result<Option<(String, PathBuf)>> {
        let (bytes, path): (Cow<[u8]>, PathBuf) = match &self.place {
            Place::Folder(root) => {
                let path = root.join(file);
                if path.symlink_metadata().is_err() {
                    return Ok(None);
                }
                (files::read_regular(&path)?.into(), path)
            }
            Place::Listed(listing) => match listing.locate(file) {
                Some(path) => (files::read_regular(&path)?.into(), path),
                None => return Ok(None),
            },
            Place::Embedded(problem) => match problem.get_file(problem.path().join(file)) {
                Some(found) => (found.contents().into(), found.path().into()),
                None => return Ok(None),
            },
        };
        let path = self.lasting(&path);
        Ok(Some((files::decode(&bytes, &path)?, path)))
    }
}

/// What reports call the case with this input.
pub(super) fn name_of(input: &Path) -> String {
    let stem = if has_input_extension(input) { input.with_extension("") } else { input.into() };
    escape(stem.as_os_str().as_encoded_bytes())
}

/// An input that is a broken link is listed too, so that it fails by itself and is not overlooked.
fn files_under(folder: &Path) -> impl Iterator<Item = Result<PathBuf>> {
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_visible);
    entries.filter_map(move |entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir()).then(|| Ok(entry.into_path())),
        Err(error) => match error.path().filter(|path| path.is_symlink()) {
            Some(link) => Some(Ok(link.into())),
            None => Some(Err(error).with_context(|| format!("cannot list {}", shown(folder)))),
        },
    })
}
