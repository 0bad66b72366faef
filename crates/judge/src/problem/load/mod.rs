//! Loads a problem from wherever it is kept. Each kind of place has a loader, which yields
//! [`Contents`]; the rest is the same for all.

mod archive;
mod built_in;
mod contents;
mod folder;
mod kattis;
mod polygon;
mod wrong;

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail, ensure};
use include_dir::Dir;
use itertools::Itertools;
use toml::Spanned;
use verifier::text::escape;

use self::contents::Contents;
pub use self::folder::files_for;
use super::cases::{CaseStore, Place, real_path};
use super::rules::Rules;
use super::{Checking, Problem};
use crate::program::{Builder, ProgramName};
use crate::role::Role;
use crate::settings::{Kind, Layer, Layers, Settings};

/// Where a problem is kept.
#[derive(Clone)]
pub enum Location {
    /// Or an archive of one.
    Folder(PathBuf),
    /// Inside the `judge` command itself.
    BuiltIn(&'static Dir<'static>),
}

pub fn built_in_problems() -> impl Iterator<Item = Location> {
    built_in::all().map(Location::BuiltIn)
}

impl Location {
    fn path(&self) -> &Path {
        match self {
            Self::Folder(folder) => folder,
            Self::BuiltIn(folder) => folder.path(),
        }
    }

    fn archive(&self) -> Option<&Path> {
        self.folder().filter(|path| archive::is_archive(path))
    }

    pub fn name(&self) -> String {
        let name = self.archive().map_or(self.path().file_name(), Path::file_stem);
        escape(name.map_or(b"problem", |name| name.as_encoded_bytes()))
    }

    pub fn folder(&self) -> Option<&Path> {
        matches!(self, Self::Folder(_)).then(|| self.path())
    }

    /// `flags` is the highest layer of settings.
    pub fn load(&self, flags: Option<Layer>) -> Result<Problem> {
        let unpacked = self.archive().map(archive::unpack).transpose()?;
        let root = unpacked.as_ref().map(|it| it.root.clone()).or(self.folder().map(Into::into));
        let mut contents = match self {
            Self::Folder(path) => load_folder(root.as_deref().unwrap_or(path))?,
            Self::BuiltIn(embedded) => built_in::load(embedded)?,
        };
        // A package has other uses for names such as `gen.py`, until a problem.toml claims them.
        let is_bare_package = contents.stated.is_some() && contents.own.is_none();
        let chosen = contents.own.into_iter().chain(flags).collect_vec();
        overrule(&mut contents.checking, &mut contents.rules, &chosen);
        let settings = Layers::around(self.folder(), contents.stated.into_iter().chain(chosen))?;
        let named = Role::ALL.into_iter().filter_map(|role| Some((role, settings.program(role)?)));
        let mut problem = Problem {
            name: self.name(),
            folder: self.folder().map(Path::to_path_buf),
            kind: settings.get(|keys| keys.kind).unwrap_or_default(),
            limits: settings.limits()?,
            programs: contents.programs.into_iter().chain(named).collect(),
            rivals: BTreeMap::new(),
            builder: Builder::new(settings.languages()?),
            description: settings.description()?,
            verifier: settings.verifier()?,
            checking: Checking::Comparison(settings.comparison()?),
            cases: CaseStore::new(contents.cases, unpacked.is_some()),
            may_run_warm: false,
            keeps_output: false,
            input_file: file_name(&settings, |keys| &keys.input_file)?,
            output_file: file_name(&settings, |keys| &keys.output_file)?,
            rules: contents.rules,
            submissions: contents.submissions,
            measured_time_limit: Default::default(),
            unpacked,
            script_folders: Default::default(),
            notes_shown: Default::default(),
            settings,
        };
        if let Some((archive, root)) = self.archive().zip(root.as_deref()) {
            problem.programs.values_mut().for_each(|name| look_inside(name, archive, root));
        }
        if let Some(root) = root {
            let roles: &[Role] =
                if is_bare_package { &[Role::Solution, Role::Brute] } else { &Role::ALL };
            find_unnamed_programs(&mut problem, &root, roles);
            problem.submissions.extend(wrong::submissions(&root, &problem.builder)?);
        }
        choose_brute(&mut problem);
        choose_checking(&mut problem, contents.checking)?;
        settle_kind(&mut problem)?;
        Ok(problem)
    }
}

fn load_folder(root: &Path) -> Result<Contents> {
    let contents = if polygon::is_package(root) {
        polygon::load(root)?
    } else if kattis::is_package(root) {
        kattis::load(root)?
    } else {
        Contents::new(Place::Folder(root.into()))
    };
    Ok(Contents { own: folder::settings(root)?, ..contents })
}

/// A user may name a program by a path that leads into the archive.
fn look_inside(name: &mut ProgramName, archive: &Path, root: &Path) {
    if let Ok(inner) = real_path(&name.base.join(&name.text)).strip_prefix(archive) {
        *name = ProgramName { text: inner.to_string_lossy().into_owned(), base: root.into() };
    }
}

/// Drops what a package asks for where the user has chosen otherwise.
fn overrule(checking: &mut Option<Checking>, rules: &mut Rules, chosen: &[Layer]) {
    for Layer { settings: keys, .. } in chosen {
        if keys.time_limit.is_some() {
            rules.time_rule = None;
        }
        let tolerances = [&keys.tolerance, &keys.absolute_tolerance, &keys.relative_tolerance];
        let compares = keys.compare.is_some() || tolerances.iter().any(|it| it.is_some());
        let is_replaced = match checking {
            Some(Checking::KattisInteractor) => false,
            Some(Checking::KattisDefault) => compares || keys.verifier.is_some(),
            _ => keys.verifier.is_some(),
        };
        if is_replaced || keys.interactor.is_some() {
            *checking = None;
        }
    }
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

/// A role that no setting names goes to the one source file that is named after it.
fn find_unnamed_programs(problem: &mut Problem, base: &Path, roles: &[Role]) {
    let mut files = files_for(base, &problem.builder);
    files.retain(|role, _| roles.contains(role) && !problem.has(*role));
    for (role, candidates) in files {
        match candidates.into_iter().exactly_one() {
            Ok(text) => {
                drop(problem.programs.insert(role, ProgramName { text, base: base.into() }))
            }
            Err(rivals) => drop(problem.rivals.insert(role, rivals.collect())),
        }
    }
}

/// Without a brute, a submission that is declared right gives the answers.
fn choose_brute(problem: &mut Problem) {
    if !problem.has(Role::Brute) && !problem.rivals.contains_key(&Role::Brute) {
        let first = problem.right_submissions().next().cloned();
        problem.programs.extend(first.map(|name| (Role::Brute, name)));
    }
}

fn choose_checking(problem: &mut Problem, packaged: Option<Checking>) -> Result<()> {
    let has_checker = problem.has(Role::Checker);
    problem.checking = match (packaged, problem.verifier) {
        (Some(Checking::KattisInteractor), _) if has_checker => {
            bail!("{}: its interactor gives the verdict, so it can have no checker", problem.name)
        }
        (Some(Checking::KattisInteractor), _) => Checking::KattisInteractor,
        _ if has_checker => Checking::Testlib,
        _ if problem.has(Role::Interactor) => Checking::TestlibInteractor,
        (_, Some(verifier)) => Checking::BuiltIn(verifier),
        (Some(packaged), None) => packaged,
        (None, None) => return Ok(()),
    };
    Ok(())
}

fn settle_kind(problem: &mut Problem) -> Result<()> {
    let names_files = problem.input_file.is_some() || problem.output_file.is_some();
    let has_interactor = problem.has(Role::Interactor);
    ensure!(
        !(names_files && has_interactor),
        "{}: a solution talks to an interactor over its standard streams; remove `input-file` and `output-file`",
        problem.name
    );
    if has_interactor || names_files && problem.kind == Kind::FileBased {
        problem.kind = Kind::Standard;
    }
    Ok(())
}
