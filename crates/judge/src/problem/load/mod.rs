//! Loads a problem from wherever it is kept. Each kind of place has a loader, which yields
//! [`contents::Contents`]; the rest is the same for all.

mod archive;
mod built_in;
mod checking;
mod contents;
mod formats;
mod kattis;
mod location;
mod polygon;
mod programs;
mod wrong;

use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use itertools::Itertools;
use toml::Spanned;

pub use self::archive::holds_only_cases;
pub use self::formats::{is_problem, is_problem_file};
pub use self::location::{Location, built_in_problems};
use super::case_store::CaseStore;
use super::other_tools::{self, Kept};
use super::{Checking, Problem};
use crate::files::shown;
use crate::program::Variant;
use crate::role::Role;
use crate::settings::{Layer, Layers, ProblemKind, Settings};

impl Location {
    /// `flags` is the highest layer of settings.
    pub fn load(&self, flags: Option<Layer>) -> Result<Problem> {
        let unpacked = self.archive().map(archive::unpack).transpose()?;
        let root = unpacked.as_ref().map(|it| it.root.clone()).or(self.folder().map(Into::into));
        let mut contents = match self {
            Self::Folder(path) => formats::load(root.as_deref().unwrap_or(path))?,
            Self::BuiltIn(embedded) => built_in::load(embedded)?,
        };
        // A package has other uses for names such as `gen.py`, until a problem.toml claims them.
        let is_bare_package = contents.stated.is_some() && contents.own.is_none();
        let chosen = contents.own.into_iter().chain(flags).collect_vec();
        if chosen.iter().any(|layer| layer.settings.time_limit.is_some()) {
            contents.rules.time_rule = None;
        }
        let packaged = contents.checking.filter(|it| !checking::is_overruled(it, &chosen));
        let kept = match self.folder().filter(|_| contents.stated.is_none()) {
            Some(folder) => other_tools::load(folder, chosen_solution(&chosen).as_deref())?,
            None => None,
        };
        let stated = contents.stated.or(kept.as_ref().map(Kept::layer));
        let settings = Layers::around(self.folder(), stated.into_iter().chain(chosen))?;
        let mut problem = Problem {
            name: self.name(),
            folder: self.folder().map(Path::to_path_buf),
            kind: settings.get(|keys| keys.kind).unwrap_or_default(),
            limits: settings.limits()?,
            programs: contents.programs,
            ambiguous: Default::default(),
            languages: settings.languages()?,
            variant: settings
                .get(|keys| keys.is_checked.then_some(Variant::Checked))
                .unwrap_or_default(),
            description: settings.description()?,
            verifier: settings.verifier()?,
            checking: Checking::Comparison(settings.comparison()?),
            cases: CaseStore::new(contents.cases, unpacked.is_some()),
            input_file: file_name(&settings, |keys| &keys.input_file)?,
            output_file: file_name(&settings, |keys| &keys.output_file)?,
            rules: contents.rules,
            submissions: contents.submissions,
            unpacked,
            settings,
        };
        programs::add_named(&mut problem);
        if let Some(root) = root {
            let roles: &[Role] =
                if is_bare_package { &[Role::Solution, Role::Brute] } else { &Role::ALL };
            programs::add_from_folder(&mut problem, &root, roles);
            let is_side_by_side = programs::add_neighbours(&mut problem)?;
            if problem.cases.listing().is_none() {
                programs::add_lone_solution(&mut problem, &root);
                programs::add_loose_cases(&mut problem, &root, is_side_by_side);
            }
            problem.submissions.extend(wrong::submissions(&root, &problem.languages));
        }
        kept.into_iter().for_each(|kept| add_kept(&mut problem, kept));
        programs::add_brute_from_submissions(&mut problem);
        checking::choose(&mut problem, packaged)?;
        settle_kind(&mut problem)?;
        Ok(problem)
    }
}

fn chosen_solution(layers: &[Layer]) -> Option<PathBuf> {
    let named =
        |layer: &Layer| Some(layer.folder.as_ref()?.join(layer.settings.solution.as_ref()?));
    layers.iter().rev().find_map(named)
}

fn add_kept(problem: &mut Problem, kept: Kept) {
    if kept.has_checker && !problem.has(Role::Checker) {
        problem.rules.notes.push(format!(
            "the checker that {} names is not run, so outputs must match; `judge new --add checker` starts one",
            shown(&kept.file)
        ));
    }
    problem.cases.kept = Some(kept.into());
}

fn file_name(
    settings: &Layers,
    key: fn(&Settings) -> &Option<Spanned<String>>,
) -> Result<Option<String>> {
    let Some((name, layer)) = settings.find(|keys| key(keys).as_ref()) else { return Ok(None) };
    let parts = Path::new(name.get_ref()).components().collect_vec();
    ensure!(
        matches!(parts[..], [Component::Normal(_)]) && !name.get_ref().contains(['/', '\0']),
        "{}: expected a plain file name, such as input.txt",
        layer.place(name)
    );
    Ok(Some(name.get_ref().clone()))
}

fn settle_kind(problem: &mut Problem) -> Result<()> {
    let names_files = problem.input_file.is_some() || problem.output_file.is_some();
    let has_interactor = problem.has(Role::Interactor);
    ensure!(
        !(names_files && has_interactor),
        "{}: a solution talks to an interactor over its standard streams; remove `input-file` and `output-file`",
        problem.name
    );
    if has_interactor || names_files && problem.kind == ProblemKind::FileBased {
        problem.kind = ProblemKind::Standard;
    }
    Ok(())
}
