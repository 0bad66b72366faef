//! Loads a problem from wherever it is kept. Each kind of place has a loader, which yields
//! [`Contents`]; the rest is the same for all.

mod built_in;
mod folder;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use include_dir::Dir;
use itertools::Itertools;
use verifier::text::escape;

pub use self::built_in::all as built_in_problems;
pub use self::folder::files_for;
use super::cases::{CaseStore, Place};
use super::{Checking, Problem};
use crate::program::{Builder, ProgramName};
use crate::role::Role;
use crate::settings::{Layer, Layers};

/// Where a problem is kept.
#[derive(Clone)]
pub enum Location {
    Folder(PathBuf),
    /// Inside the `judge` command itself.
    BuiltIn(&'static Dir<'static>),
}

/// What a loader finds.
struct Contents {
    /// From the lowest to the highest.
    layers: Vec<Layer>,
    cases: Place,
}

impl Location {
    fn path(&self) -> &Path {
        match self {
            Self::Folder(folder) => folder,
            Self::BuiltIn(folder) => folder.path(),
        }
    }

    pub fn name(&self) -> String {
        escape(self.path().file_name().map_or(b"problem", |name| name.as_encoded_bytes()))
    }

    pub fn folder(&self) -> Option<&Path> {
        matches!(self, Self::Folder(_)).then(|| self.path())
    }

    /// `flags` is the highest layer of settings.
    pub fn load(&self, flags: Option<Layer>) -> Result<Problem> {
        let contents = match self {
            Self::Folder(path) => folder::load(path)?,
            Self::BuiltIn(embedded) => built_in::load(embedded)?,
        };
        let settings = Layers::around(self.folder(), contents.layers.into_iter().chain(flags))?;
        let named = Role::ALL.into_iter().filter_map(|role| Some((role, settings.program(role)?)));
        let comparison = settings.comparison()?;
        let mut problem = Problem {
            name: self.name(),
            folder: self.folder().map(Path::to_path_buf),
            kind: settings.get(|keys| keys.kind).unwrap_or_default(),
            limits: settings.limits()?,
            programs: named.collect(),
            rivals: BTreeMap::new(),
            builder: Builder::new(settings.languages()?),
            description: settings.description()?,
            verifier: settings.verifier()?,
            checking: Checking::Comparison(comparison),
            cases: CaseStore::new(contents.cases),
            may_run_warm: false,
            keeps_output: false,
            settings,
        };
        find_unnamed_programs(&mut problem);
        if problem.has(Role::Checker) {
            problem.checking = Checking::Testlib;
        } else if let Some(verifier) = problem.verifier {
            problem.checking = Checking::BuiltIn(verifier);
        }
        Ok(problem)
    }
}

/// A role that no setting names goes to the one source file that is named after it.
fn find_unnamed_programs(problem: &mut Problem) {
    let Some(base) = problem.folder.clone() else { return };
    let mut files = files_for(&base, &problem.builder);
    files.retain(|&role, _| !problem.has(role));
    for (role, candidates) in files {
        match candidates.into_iter().exactly_one() {
            Ok(text) => {
                drop(problem.programs.insert(role, ProgramName { text, base: base.clone() }))
            }
            Err(rivals) => drop(problem.rivals.insert(role, rivals.collect())),
        }
    }
}
