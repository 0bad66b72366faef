//! Fills a problem's roles. In order of precedence: settings, a package, the files in its folder,
//! the files beside its folder, and its submissions.

use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::files::real_path;
use crate::problem::Problem;
use crate::problem::loose_cases::{Loose, Scope};
use crate::problem::role_files::files_for;
use crate::problem::side_by_side::{self, Neighbours};
use crate::program::ProgramName;
use crate::role::Role;
use crate::{files, templates};

/// A folder with more is an archive of problems, which is too slow to look through for each of them.
const MOST_SOURCES: usize = 50;

/// Those of `problem.toml` and the flags. What a `judge.toml` names is only a default.
pub(super) fn add_named(problem: &mut Problem) {
    for role in Role::ALL {
        let layer = problem.settings.find(|keys| keys.program(role)).map(|(_, layer)| layer);
        let name = layer.filter(|it| !it.is_shared).and_then(|_| problem.settings.program(role));
        if let Some(name) = name {
            let name = within_archive(problem, &name).unwrap_or(name);
            problem.programs.insert(role, name);
        }
    }
}

/// A user may name a program by a path that leads into the archive.
fn within_archive(problem: &Problem, name: &ProgramName) -> Option<ProgramName> {
    let base = problem.unpacked.as_ref()?.root.clone();
    let path = real_path(&name.base.join(&name.text));
    let inner = path.strip_prefix(problem.folder.as_ref()?).ok()?;
    Some(ProgramName { text: inner.to_string_lossy().into_owned(), base })
}

pub(super) fn add_from_folder(problem: &mut Problem, root: &Path, roles: &[Role]) {
    let mut files = files_for(root, &problem.languages);
    files.retain(|role, _| roles.contains(role));
    for (role, names) in files {
        let candidates = names.into_iter().map(|text| ProgramName { text, base: root.into() });
        fill(problem, role, candidates.collect());
    }
}

/// A folder with only one solution needs no `main`: cf-tool leaves `a/a.cpp`.
pub(super) fn add_lone_solution(problem: &mut Problem, root: &Path) {
    if is_open(problem, Role::Solution)
        && side_by_side::is_lone_with_cases(root, &problem.languages)
    {
        let problems = side_by_side::problems_in(root, &problem.languages);
        let mut sources = side_by_side::sources_in(root, &problem.languages);
        let helpers = problem.programs.values().flat_map(ProgramName::files).collect_vec();
        sources
            .retain(|it| problems.contains(&side_by_side::problem_of(it)) && !helpers.contains(it));
        let texts = sources.iter().filter_map(|file| file.file_name()?.to_str());
        let names = texts.map(|text| ProgramName { text: text.into(), base: root.into() });
        fill(problem, Role::Solution, names.collect());
    }
}

/// The programs and cases that stand beside its folder, and are named after it. Tells whether its
/// solution stands there.
pub(super) fn add_neighbours(problem: &mut Problem) -> Result<bool> {
    let neighbours = problem.folder.as_ref().and_then(|at| Neighbours::of(at, &problem.languages));
    let Some(Neighbours { programs, cases }) = neighbours else { return Ok(false) };
    let here = std::env::current_dir().context("cannot tell the current folder")?;
    for (role, paths) in programs {
        let texts = paths.iter().map(|path| files::short(path).to_string_lossy().into_owned());
        fill(problem, role, texts.map(|text| ProgramName { text, base: here.clone() }).collect());
    }
    problem.cases.added.extend(cases);
    Ok(true)
}

/// Lets its cases take in the files that stand beside its solution.
pub(super) fn add_loose_cases(problem: &mut Problem, root: &Path, is_side_by_side: bool) {
    let folder = root.parent().filter(|_| is_side_by_side).unwrap_or(root);
    let languages = problem.languages.clone();
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut sources = entries.filter(|entry| languages.of_file(&entry.path()).is_some());
    let scope = match is_side_by_side {
        true if sources.nth(MOST_SOURCES).is_some() => Scope::Nothing,
        true if !side_by_side::is_lone_with_cases(folder, &languages) => Scope::Mention,
        _ => Scope::Run,
    };
    let solution = problem.programs.get(&Role::Solution);
    problem.cases.loose = Some(Loose {
        folder: folder.into(),
        scope,
        solution: solution.map(ProgramName::files).unwrap_or_default(),
        source: solution.and_then(|name| Some(languages.source_of(name)?.0)),
        output_file: problem.output_file.clone(),
        languages,
    });
}

/// Without a brute, a submission that is declared right gives the answers.
pub(super) fn add_brute_from_submissions(problem: &mut Problem) {
    if is_open(problem, Role::Brute) {
        let first = problem.right_submissions().next().cloned();
        problem.programs.extend(first.map(|name| (Role::Brute, name)));
    }
}

fn is_open(problem: &Problem, role: Role) -> bool {
    !problem.has(role) && !problem.ambiguous.contains_key(&role)
}

/// Gives an open role to the one of these files that is meant, or notes that it is ambiguous.
fn fill(problem: &mut Problem, role: Role, candidates: Vec<ProgramName>) {
    if !is_open(problem, role) || candidates.is_empty() {
        return;
    }
    // Whoever writes `main.rs` beside the `main.cpp` that they were given need not delete that.
    let is_written = |name: &&ProgramName| {
        candidates.len() == 1 || role != Role::Solution || !is_untouched_template(problem, name)
    };
    if let Ok(name) = candidates.iter().filter(is_written).exactly_one().map_err(drop) {
        problem.programs.insert(role, name.clone());
    } else {
        problem.ambiguous.insert(role, candidates);
    }
}

fn is_untouched_template(problem: &Problem, name: &ProgramName) -> bool {
    let source = problem.languages.source_of(name);
    source
        .is_some_and(|(file, language)| templates::is_untouched(&file, language, &problem.settings))
}
