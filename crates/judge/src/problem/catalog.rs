//! Finds problems: by name, by folder, or by where the user stands.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use inputs::text::{quote, suggestion};
use itertools::Itertools;

use super::archive::is_archive;
use super::case_names;
use super::load::{self, Location, is_problem, is_problem_file};
use super::role_files::files_for;
use super::side_by_side;
use crate::files::shown;
use crate::program::Languages;
use crate::role::Role;
use crate::settings::{Layers, SHARED_SETTINGS_FILE};

/// Every folder in the first must be a crate, so problems in other languages go in the second.
pub const CRATES: &str = "crates/problems";
pub const PLAIN_FOLDERS: &str = "problems";

pub struct Catalog {
    here: PathBuf,
    workspace: Option<PathBuf>,
}

pub fn workspace_around(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|root| root.join("Cargo.toml").is_file() && root.join(CRATES).is_dir())
}

pub fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_dir()).sorted()
}

fn problems_in(folder: &Path) -> Vec<Location> {
    subfolders(folder).filter(|folder| is_problem(folder)).map(Location::Folder).collect()
}

/// `listen` leaves this file in the folder of a contest.
pub fn is_contest(folder: &Path) -> bool {
    folder.join(SHARED_SETTINGS_FILE).is_file()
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
            .filter(|folder| is_problem(folder) || folder.join("Cargo.toml").is_file())
            .map(Location::Folder)
            .collect()
    }

    fn nearby(&self) -> Vec<Location> {
        problems_in(&self.here)
    }

    /// Those of the contest around here, or else of the contests in this folder.
    fn of_contests(&self) -> Vec<Location> {
        match self.here.ancestors().find(|folder| is_problem(folder)).and_then(Path::parent) {
            Some(contest) => problems_in(contest),
            None => subfolders(&self.here)
                .filter(|it| is_contest(it))
                .flat_map(|it| problems_in(&it))
                .collect(),
        }
    }

    /// The folders here that another tool has made, each for one problem.
    fn of_other_tools(&self, languages: &Languages) -> Vec<Location> {
        let folders =
            subfolders(&self.here).filter(|it| side_by_side::holds_problem(it, languages));
        folders.map(Location::Folder).collect()
    }

    fn languages(&self) -> Result<Languages> {
        Layers::around(Some(&self.here), [])?.languages()
    }

    pub fn is_source(&self, file: &Path) -> Result<bool> {
        Ok(file.is_file() && self.languages()?.of_file(file).is_some())
    }

    /// The problems of the solutions that stand side by side in a folder, and have cases.
    fn side_by_side_in(&self, parent: &Path) -> Result<Vec<PathBuf>> {
        let languages = self.languages()?;
        let mut folders = side_by_side::problems_in(parent, &languages);
        let is_lone = side_by_side::is_lone_with_cases(parent, &languages);
        folders.retain(|it| is_lone || it.is_dir() || side_by_side::has_own_cases(it, &languages));
        Ok(folders)
    }

    /// What a name can mean that is neither a known problem's, nor a path.
    fn find_in_contest(&self, name: &str) -> Result<Option<Location>> {
        let path = self.here.join(name);
        let parent =
            path.parent().and_then(|parent| parent.canonicalize().ok()).unwrap_or_default();
        let languages = self.languages()?;
        let solutions = side_by_side::problems_in(&parent, &languages);
        let solutions = solutions.into_iter().map(Location::Folder).collect();
        let last = path.file_name().unwrap_or_default().to_string_lossy();
        for (mut found, name) in [
            (self.nearby(), name),
            (solutions, &last),
            (self.of_contests(), name),
            (self.of_other_tools(&languages), name),
        ] {
            found.retain(|location| location.name().eq_ignore_ascii_case(name));
            match found.into_iter().at_most_one() {
                Ok(None) => {}
                Ok(location) => return Ok(location),
                Err(several) => {
                    let mut folders = several.filter_map(|it| it.folder().map(shown));
                    bail!("{} could be {}", quote(name), folders.join(" or "));
                }
            }
        }
        Ok(None)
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
            Ok(path) if is_problem_file(&path) => Ok(Location::Folder(path.with_file_name(""))),
            Ok(file) => {
                let folder = side_by_side::problem_of(&file);
                let solutions = self.side_by_side_in(file.parent().unwrap_or(&file))?;
                ensure!(
                    self.is_source(&file)? && solutions.contains(&folder),
                    "{} is a file, not a problem; a program goes after --solution",
                    quote(name)
                );
                Ok(Location::Folder(folder))
            }
            Err(_) => {
                if let Some(location) = self.find_in_contest(name)? {
                    return Ok(location);
                }
                let names = known.iter().map(Location::name).collect_vec();
                let hint = suggestion(name, "problems", names.iter().map(String::as_str));
                bail!("there is no problem or folder named {}; {hint}", quote(name))
            }
        }
    }

    /// The problems that are meant when none is named. Flags alone can make a folder a problem.
    pub fn implied(&self, is_defined_by_flags: bool) -> Result<Vec<Location>> {
        let this_folder = vec![Location::Folder(self.here.clone())];
        let languages = self.languages()?;
        let programs = files_for(&self.here, &languages);
        let has_cases = case_names::FOLDERS.iter().any(|name| self.here.join(name).is_dir());
        if has_cases && programs.contains_key(&Role::Solution) {
            return Ok(this_folder);
        }
        if let Some(folder) = self.here.ancestors().find(|folder| is_problem(folder)) {
            return Ok(vec![Location::Folder(folder.into())]);
        }
        let is_inside = workspace_around(&self.here).is_some();
        let side_by_side =
            self.side_by_side_in(&self.here)?.into_iter().map(Location::Folder).collect();
        let candidates = [
            (is_defined_by_flags, this_folder.clone()),
            (!is_inside || is_contest(&self.here), self.nearby()),
            (!is_inside && !programs.contains_key(&Role::Solution), side_by_side),
            (has_cases || !programs.is_empty() && !is_inside, this_folder),
            (!is_inside, self.of_contests()),
            (true, self.of_workspace()),
        ];
        let applying =
            candidates.into_iter().filter_map(|(applies, found)| applies.then_some(found));
        // This looks into every folder here, so it is done only when all else has failed.
        let last = std::iter::once_with(|| self.of_other_tools(&languages));
        let found = applying.chain(last).find(|locations| !locations.is_empty());
        let advice = match side_by_side::problems_in(&self.here, &languages)
            .first()
            .map(|it| shown(it))
        {
            Some(name) => format!("save a sample for {name} as {name}1.in and {name}1.out"),
            None => "name one (`judge list` shows them), or start one with `judge new NAME`".into(),
        };
        found.with_context(|| format!("there is no problem here: {advice}"))
    }
}
