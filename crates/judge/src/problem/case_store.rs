//! Finds a problem's stored cases, wherever they are kept.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use include_dir::Dir;
use itertools::Itertools;

use super::case_names::{FOLDERS, has_input_extension};
use super::cases::{Cases, Place};
use super::listing::Listing;
use super::loose_cases::{Loose, Scope};
use super::other_tools::Kept;
use crate::files::real_path;

/// Where a problem keeps its cases.
pub struct CaseStore {
    place: Place,
    /// Absolute paths of inputs that are kept elsewhere.
    pub(super) added: Vec<PathBuf>,
    pub(super) loose: Option<Loose>,
    pub(super) kept: Option<Arc<Kept>>,
    /// What is saved in an unpacked archive would be lost.
    is_temporary: bool,
}

impl CaseStore {
    pub(super) fn new(place: Place, is_temporary: bool) -> Self {
        Self { place, added: Vec::new(), loose: None, kept: None, is_temporary }
    }

    pub fn list(&self) -> Result<Cases> {
        let is_usual = |folder: &Path| match &self.place {
            Place::Folder(root) => FOLDERS.iter().any(|name| folder == root.join(name)),
            _ => false,
        };
        let (loose_inputs, loose_folders) =
            self.loose.as_ref().map(|loose| loose.cases(is_usual)).unwrap_or_default();
        let mut cases = match &self.place {
            Place::Folder(root) => {
                let usual = FOLDERS.iter().map(|name| root.join(name));
                Cases::within(
                    root,
                    usual.chain(loose_folders.into_iter().filter(|it| it.starts_with(root))),
                )?
            }
            Place::Listed(listing) => {
                let saved = Cases::within(&listing.root, [listing.root.join(FOLDERS[0])])?;
                let listed = listing.available().map(|case| Box::from(&*case.input));
                let inputs = listed.chain(saved.inputs).unique().collect();
                Cases { place: self.place.clone(), inputs, ..saved }
            }
            Place::Embedded(problem) => {
                let paths = problem.dirs().flat_map(Dir::files).map(|file| file.path());
                let inputs = paths.filter(|path| has_input_extension(path));
                let inputs = inputs.filter_map(|path| path.strip_prefix(problem.path()).ok());
                Cases::new(self.place.clone(), inputs.sorted().map(Box::from).collect())
            }
        };
        self.added.iter().chain(&loose_inputs).unique().for_each(|input| cases.add(input));
        Ok(Cases { loose: self.loose.clone(), kept: self.kept.clone(), ..cases })
    }

    /// Like [`Cases::at`], but a package's own cases keep their setup.
    pub(super) fn at(&self, path: &Path) -> Result<Cases> {
        if let Some(kept) = self.kept.as_ref().and_then(|kept| kept.at(path)) {
            return Ok(Cases {
                kept: Some(kept.into()),
                ..Cases::new(self.place.clone(), Vec::new())
            });
        }
        if let Place::Listed(listing) = &self.place {
            let real = real_path(path);
            let mut cases = self.list()?;
            cases.inputs.retain(|input| listing.root.join(input).starts_with(&real));
            if cases.count() > 0 {
                return Ok(cases);
            }
        }
        // Nothing beside the solution was meant, but it still writes what it writes.
        let loose = self.loose.clone().map(|loose| Loose { scope: Scope::Nothing, ..loose });
        Ok(Cases { loose, ..Cases::at(path)? })
    }

    pub fn listing(&self) -> Option<&Listing> {
        self.place.listing()
    }

    /// The same cases, and with them the files that the package lacked, which are in this folder.
    pub fn with_made(mut self, folder: PathBuf) -> Self {
        if let Place::Listed(listing) = &mut self.place {
            Arc::make_mut(listing).made = Some(folder);
        }
        self
    }

    /// Where a new case belongs.
    pub fn folder_for_new(&self) -> Option<PathBuf> {
        let root = match &self.place {
            _ if self.is_temporary => return None,
            Place::Folder(root) => root,
            Place::Listed(listing) => return Some(listing.root.join(FOLDERS[0])),
            Place::Embedded(_) => return None,
        };
        let mut choices = ["data/secret"].iter().chain(&FOLDERS).map(|name| root.join(name));
        Some(choices.find(|choice| choice.is_dir()).unwrap_or_else(|| root.join(FOLDERS[0])))
    }
}
