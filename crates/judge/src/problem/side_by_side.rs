//! Problems whose files stand side by side: `a.cpp`, `a-brute.py`, `a1.in`, `b.cpp`.
//!
//! The problem is then the folder `a/`, which need not exist, and these files are its neighbours.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::case_names::{FOLDERS, answer_files, is_input};
use super::folder_index::files_starting_with;
use super::other_tools::{self, cargo_compete};
use super::role_files::files_for;
use crate::program::Languages;
use crate::role::Role;

const SEPARATORS: [char; 3] = ['-', '_', '.'];

pub struct Neighbours {
    pub programs: BTreeMap<Role, Vec<PathBuf>>,
    pub cases: Vec<PathBuf>,
}

pub fn entries_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).sorted()
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    entries_in(folder).filter(|path| path.is_file())
}

pub fn sources_in(folder: &Path, languages: &Languages) -> Vec<PathBuf> {
    entries_in(folder).filter(|file| languages.of_file(file).is_some() && file.is_file()).collect()
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The folder that each solution in `parent` stands for.
pub fn problems_in(parent: &Path, languages: &Languages) -> Vec<PathBuf> {
    let is_solution = |file: &PathBuf| {
        stem(file).rsplit(SEPARATORS).next().is_none_or(|last| Role::of_file_stem(last).is_none())
    };
    let sources = source_folders(parent).flat_map(|folder| sources_in(&folder, languages));
    sources.filter(is_solution).map(|file| problem_of(&file)).unique().collect()
}

/// The folder that a solution stands for.
pub fn problem_of(solution: &Path) -> PathBuf {
    match solution.parent().and_then(cargo_compete::package_of) {
        Some(package) => package.join(solution.file_stem().unwrap_or_default()),
        None => solution.with_extension(""),
    }
}

/// Where the programs of the problems in `parent` stand.
fn source_folders(parent: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    [parent.into()].into_iter().chain(cargo_compete::solutions_of(parent))
}

impl Neighbours {
    /// `None` unless a solution beside the folder has its name, and none is in it.
    pub fn of(folder: &Path, languages: &Languages) -> Option<Self> {
        let parent = folder.parent()?;
        let name = folder.file_name()?.to_string_lossy().to_lowercase();
        let mut sources =
            source_folders(parent).flat_map(|it| files_starting_with(&it, &name)).collect_vec();
        sources.retain(|file| languages.of_file(file).is_some());
        let role_of = |file: &PathBuf| match stem(file).strip_prefix(&name)? {
            "" => Some(Role::Solution),
            rest => Role::of_file_stem(rest.strip_prefix(SEPARATORS)?)
                .filter(|&it| it != Role::Solution),
        };
        let mut programs: BTreeMap<Role, Vec<PathBuf>> = BTreeMap::new();
        for (role, file) in sources.iter().filter_map(|file| Some((role_of(file)?, file))) {
            programs.entry(role).or_default().push(file.clone());
        }
        let has_own_solution = || files_for(folder, languages).contains_key(&Role::Solution);
        if !programs.contains_key(&Role::Solution) || has_own_solution() {
            return None;
        }

        let is_own = |input: &PathBuf| owner_of(input, &sources).is_some_and(|it| stem(it) == name);
        let shared = FOLDERS.iter().map(|cases| parent.join(cases)).collect_vec();
        let loose = [&parent.to_path_buf()]
            .into_iter()
            .chain(&shared)
            .flat_map(|it| files_starting_with(it, &name))
            .filter(is_own)
            .collect_vec();
        let own_folders = shared.iter().filter_map(|cases| Some(cases.join(folder.file_name()?)));
        let own_folders = own_folders.chain(cargo_compete::inputs_of(folder));
        let filed = own_folders.chain([folder.into()]).flat_map(|folder| files_in(&folder));
        let cases = loose.into_iter().chain(filed).filter(|file| is_input(file));
        Some(Self { programs, cases: cases.collect() })
    }
}

/// Whether a solution that stands beside this folder has cases that are named after it.
pub fn has_own_cases(folder: &Path, languages: &Languages) -> bool {
    Neighbours::of(folder, languages)
        .is_some_and(|it| !it.cases.is_empty() || other_tools::has_file(folder))
}

/// Whether a folder holds solutions with their cases right beside them, as other tools leave it.
pub fn holds_problem(folder: &Path, languages: &Languages) -> bool {
    let has_cases = || other_tools::has_file(folder) || answered_inputs(folder).next().is_some();
    is_lone_with_cases(folder, languages)
        || files_for(folder, languages).contains_key(&Role::Solution) && has_cases()
}

/// Whether a folder has the solutions of one problem, and only numbered cases beside them. In `a/`,
/// cf-tool calls the second solution `a1.cpp`.
pub fn is_lone_with_cases(parent: &Path, languages: &Languages) -> bool {
    let problems = problems_in(parent, languages);
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let are_versions = || {
        problems.iter().any(|it| name(it) == name(parent))
            && problems.iter().all(|it| is_named_after(&name(it), &name(parent)))
    };
    (problems.len() == 1 || are_versions()) && has_numbered_cases(parent)
}

/// Whether it has cases, all with names such as `1.in`. A `b1.in` would be for a solution that is
/// still to be written.
fn has_numbered_cases(parent: &Path) -> bool {
    let is_numbered = |input: PathBuf| {
        let name = stem(&input);
        let word =
            name.trim_end_matches(|it: char| it.is_ascii_digit() || SEPARATORS.contains(&it));
        ["", "in", "input", "sample", "test"].contains(&word)
    };
    answered_inputs(parent).map(is_numbered).all_equal_value().is_ok_and(|it| it)
}

fn answered_inputs(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    files_in(folder).filter(|file| is_input(file) && answer_files(file).next().is_some())
}

/// `c1.in` and `c1-2.in` belong to `c1.cpp` if there is one, and otherwise to `c.cpp`.
pub fn owner_of<'a>(file: &Path, sources: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let name = stem(file);
    let owners = sources.iter().filter(|source| is_named_after(&name, &stem(source)));
    owners.max_by_key(|source| stem(source).len())
}

/// `a`, `a2` and `a-big` are named after `a`.
fn is_named_after(case: &str, problem: &str) -> bool {
    case.strip_prefix(problem).is_some_and(|rest| {
        let goes_on_counting = problem.ends_with(|c: char| c.is_ascii_digit());
        rest.is_empty()
            || rest.starts_with(SEPARATORS)
            || !goes_on_counting && rest.bytes().all(|byte| byte.is_ascii_digit())
    })
}
