//! Builds a problem's programs. One of a package may be a folder, and may need files from
//! elsewhere in the package, so it is first put together in the cache.

mod compile;
mod file_set;
mod scripts;
mod toolchain;

use std::path::Path;

use anyhow::anyhow;

use self::file_set::FileSet;
use self::toolchain::Toolchain;
use super::Problem;
use super::cases::real_path;
use crate::files::shown;
use crate::process::{self, Folder, Launch, Limits};
use crate::program::{BuildError, BuildPurpose, ProgramName};
use crate::role::Role;

impl Problem {
    pub fn build(
        &self,
        name: &ProgramName,
        role: Role,
        limits: Limits,
    ) -> Result<Launch, BuildError> {
        let purpose = purpose_of(role);
        let mut launch = match self.file_set(name, role)? {
            Some(file_set) => self.build_file_set(file_set, name, purpose, limits)?,
            None => self.builder.build(name, purpose, limits)?,
        };
        if role.solves() {
            launch.input_file = self.input_file.as_ref().map(Into::into);
            launch.output_file = self.output_file.as_ref().map(Into::into);
        }
        Ok(launch)
    }

    /// Adds the way to fork the program in this role, if the problem's runs may be warm.
    pub fn prepare_forking(&self, role: Role, launch: &mut Launch) {
        if let Some(name) = self.programs.get(&role).filter(|_| self.may_run_warm) {
            launch.warming = self.builder.warming(name, purpose_of(role), launch).map(Into::into);
        }
    }

    /// Why a program that comes with the problem cannot be built on this machine.
    pub fn why_unbuildable(&self, name: &ProgramName, role: Role) -> Option<String> {
        match self.file_set(name, role) {
            Ok(Some(file_set)) => Toolchain::of(&file_set, &self.builder).err(),
            Ok(None) => toolchain::missing_tool(self.builder.source_of(name)?.1),
            // Building it will say what is wrong.
            Err(_) => None,
        }
    }

    /// `None` for a program that needs nothing from a package.
    fn file_set(&self, name: &ProgramName, role: Role) -> Result<Option<FileSet<'_>>, BuildError> {
        let Some(rules) = &self.rules.sources else { return Ok(None) };
        let named = name.base.join(&name.text);
        let path = if rules.declared.contains_key(&named) { named } else { real_path(&named) };
        let is_packaged = rules.declared.contains_key(&path);
        let is_source = path.is_file() && self.builder.language_of(&path).is_some();
        let needs_rules = role.solves() && (rules.include.is_some() || rules.size_limit.is_some());
        if !(is_packaged || path.is_dir() || is_source && needs_rules) {
            return Ok(None);
        }
        Ok(Some(FileSet::read(&path, rules, is_packaged, role)?))
    }

    fn build_file_set(
        &self,
        mut file_set: FileSet,
        name: &ProgramName,
        purpose: BuildPurpose,
        limits: Limits,
    ) -> Result<Launch, BuildError> {
        let toolchain = Toolchain::of(&file_set, &self.builder)
            .map_err(|why| anyhow!("{} cannot be built: {why}", name.shown()))?;
        file_set.ensure_within_size(name)?;
        if let Some(language) = toolchain.kattis_name() {
            file_set.include(language)?;
        }
        let mut launch = Launch::new(name.shown(), Vec::new(), Folder::Empty, limits);
        if purpose == BuildPurpose::Helper {
            launch.environment = process::search_paths();
        }
        match toolchain {
            Toolchain::Scripts => {
                let (folder, command) = scripts::build(&file_set, name)?;
                launch.command = command;
                launch.folder = Folder::LinksTo(folder.path().into());
                self.script_folders.lock().push(folder);
            }
            Toolchain::Interpreter { command, entry, .. } => {
                let folder = file_set.store()?;
                launch.command = command;
                launch.command.push(folder.join(entry).into());
                launch.folder = file_set.working_folder(&folder);
            }
            Toolchain::Language(language) => {
                let folder = file_set.store()?;
                let built =
                    compile::compile(&self.builder, language, &file_set, &folder, purpose, limits);
                launch = Launch {
                    name: launch.name,
                    folder: file_set.working_folder(&folder),
                    ..built.map_err(|error| renamed(error, &folder, name))?
                };
            }
        }
        Ok(launch)
    }
}

fn purpose_of(role: Role) -> BuildPurpose {
    if role == Role::Solution { BuildPurpose::Submission } else { BuildPurpose::Helper }
}

/// Speaks of the program, and not of its copy in the cache.
fn renamed(mut error: BuildError, folder: &Path, name: &ProgramName) -> BuildError {
    if let BuildError::Rejected(rejection) = &mut error {
        let rest = rejection.message.split_once(" does not compile").map_or("", |(_, rest)| rest);
        rejection.message = format!("{} does not compile{rest}", name.shown());
        let log = String::from_utf8_lossy(&rejection.log);
        rejection.log = log.replace(&format!("{}/", shown(folder)), "").into_bytes();
    }
    error
}
