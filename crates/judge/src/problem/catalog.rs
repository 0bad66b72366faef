//! Finds problems: by name, by folder, or by where the user stands.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use verifier::text::{quote, suggestion};

use super::load::{self, Location};
use super::{SETTINGS_FILE, cases};
use crate::program::Builder;
use crate::role::Role;
use crate::settings::Layers;

/// Every folder in the first must be a crate, so problems in other languages go in the second.
pub const CRATES: &str = "crates/problems";
pub const PLAIN_FOLDERS: &str = "problems";
/// Any of these makes a folder a problem: ours, that of Kattis and that of Polygon.
const PROBLEM_FILES: [&str; 3] = [SETTINGS_FILE, "problem.yaml", "problem.xml"];
const ARCHIVE_EXTENSIONS: [&str; 2] = ["zip", "kpp"];

pub struct Catalog {
    here: PathBuf,
    workspace: Option<PathBuf>,
}

pub fn workspace_around(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|root| root.join("Cargo.toml").is_file() && root.join(CRATES).is_dir())
}

fn has_settings(folder: &Path) -> bool {
    PROBLEM_FILES.iter().any(|name| folder.join(name).is_file())
}

fn is_archive(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    ARCHIVE_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_dir()).sorted()
}

impl Catalog {
    pub fn new() -> Result<Self> {
        let here = std::env::current_dir().context("cannot tell the current folder")?;
        let lent = std::env::var_os("JUDGE_WORKSPACE").map(PathBuf::from);
        Ok(Self { workspace: workspace_around(&here).map(Path::to_path_buf).or(lent), here })
    }

    fn of_workspace(&self) -> Vec<Location> {
        let roots =
            self.workspace.iter().flat_map(|root| [root.join(CRATES), root.join(PLAIN_FOLDERS)]);
        let folders = roots.flat_map(|root| subfolders(&root));
        folders
            .filter(|folder| has_settings(folder) || folder.join("Cargo.toml").is_file())
            .map(Location::Folder)
            .collect()
    }

    fn nearby(&self) -> Vec<Location> {
        subfolders(&self.here).filter(|folder| has_settings(folder)).map(Location::Folder).collect()
    }

    /// Of two problems with one name, the nearer is meant.
    pub fn known(&self) -> Vec<Location> {
        self.nearby()
            .into_iter()
            .chain(self.of_workspace())
            .chain(load::built_in_problems())
            .unique_by(Location::name)
            .collect()
    }

    /// A name comes before a folder without a `problem.toml`; `./NAME` is always the folder.
    pub fn find(&self, name: &str) -> Result<Location> {
        let known = self.known();
        if let Some(location) = known.iter().find(|location| location.name() == name) {
            return Ok(location.clone());
        }
        match self.here.join(name).canonicalize() {
            Ok(path) if path.is_dir() || is_archive(&path) => Ok(Location::Folder(path)),
            Ok(path) if PROBLEM_FILES.iter().any(|name| path.ends_with(name)) => {
                Ok(Location::Folder(path.with_file_name("")))
            }
            Ok(_) => {
                bail!("{} is a file, not a problem; a program goes after --solution", quote(name))
            }
            Err(_) => {
                let names = known.iter().map(Location::name).collect_vec();
                let hint = suggestion(name, "problems", names.iter().map(String::as_str));
                bail!("there is no problem or folder named {}; {hint}", quote(name))
            }
        }
    }

    /// The problems that are meant when none is named. Flags alone can make a folder a problem.
    pub fn implied(&self, is_defined_by_flags: bool) -> Result<Vec<Location>> {
        let this_folder = vec![Location::Folder(self.here.clone())];
        let builder = Builder::new(Layers::over_defaults([]).languages()?);
        let programs = load::files_for(&self.here, &builder);
        let has_cases = cases::FOLDERS.iter().any(|name| self.here.join(name).is_dir());
        if has_cases && programs.contains_key(&Role::Solution) {
            return Ok(this_folder);
        }
        if let Some(folder) = self.here.ancestors().find(|folder| has_settings(folder)) {
            return Ok(vec![Location::Folder(folder.into())]);
        }
        let is_inside = workspace_around(&self.here).is_some();
        let candidates = [
            (is_defined_by_flags, this_folder.clone()),
            (!is_inside, self.nearby()),
            (has_cases || !programs.is_empty() && !is_inside, this_folder),
            (true, self.of_workspace()),
        ];
        let found =
            candidates.into_iter().find(|(applies, locations)| *applies && !locations.is_empty());
        let advice = "name one (`judge list` shows them), or start one with `judge new NAME`";
        found
            .map(|(_, locations)| locations)
            .with_context(|| format!("there is no problem here: {advice}"))
    }
}
