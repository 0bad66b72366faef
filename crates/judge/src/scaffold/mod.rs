//! Makes the folder of a new problem, and adds helpers to one, so that a contest starts with no
//! setting up. It never changes a file that exists.

pub mod companion;
mod contest;
mod identity;
mod names;
mod statement;

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

pub use self::statement::Statement;
use crate::files::shown;
use crate::problem::catalog::{self, CRATES, PLAIN_FOLDERS};
use crate::program::{Family, Language};
use crate::role::Role;
use crate::saving::write_new;
use crate::settings::{FileLayout, Layers, ProblemKind};
use crate::templates;
use crate::templates::Template;

/// Where new problems go, and in what form.
#[derive(Clone)]
pub struct Destination {
    parent: PathBuf,
    workspace: Option<PathBuf>,
    language: Language,
}

pub enum Made {
    New { folder: PathBuf, solution: PathBuf },
    Taken(PathBuf),
}

impl Destination {
    /// `language` overrules the setting.
    pub fn here(language: Option<&str>) -> Result<Self> {
        let here = std::env::current_dir()?;
        let settings = Layers::around(Some(&here), [])?;
        settings.templates()?;
        let language = settings.language_or_usual(language)?;
        let workspace = catalog::workspace_around(&here).map(Path::to_path_buf);
        let folder = if language.family == Family::Rust { CRATES } else { PLAIN_FOLDERS };
        let parent = workspace.as_ref().map_or(here, |root| root.join(folder));
        Ok(Self { parent, workspace, language })
    }

    /// The destination in a contest's folder, which may be this very one.
    fn of_contest(&self, name: &str) -> Self {
        let outer = self.workspace.as_ref().map(|root| root.join(PLAIN_FOLDERS));
        let outer = outer.unwrap_or_else(|| self.parent.clone());
        let parent = if outer.ends_with(name) { outer } else { outer.join(name) };
        Self { parent, workspace: None, language: self.language.clone() }
    }

    fn makes_crates(&self) -> bool {
        self.workspace.as_ref().is_some_and(|root| self.parent == root.join(CRATES))
    }

    pub fn name_for(&self, typed: &str) -> String {
        if self.makes_crates() { names::for_crate(typed) } else { names::for_folder(typed) }
    }

    /// The folders in which a new problem's name must not be taken yet.
    fn parents(&self) -> Vec<PathBuf> {
        match &self.workspace {
            Some(root) => vec![root.join(CRATES), root.join(PLAIN_FOLDERS)],
            None => vec![self.parent.clone()],
        }
    }

    pub fn make(&self, name: &str, statement: &Statement) -> Result<Made> {
        let mut twins = self.parents().into_iter().map(|parent| parent.join(name));
        if let Some(twin) = twins.find(|twin| twin.exists()) {
            return Ok(Made::Taken(twin));
        }
        let folder = self.parent.join(name);
        let (solution, files) = self.files(&folder, name, statement)?;
        match fs::create_dir_all(&self.parent).and_then(|()| fs::create_dir(&folder)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(Made::Taken(folder)),
            made => {
                made.and_then(|()| fs::create_dir(folder.join("cases")))
                    .and_then(|()| files.iter().try_for_each(|(path, text)| write_new(path, text)))
                    .with_context(|| format!("cannot make {}", shown(&folder)))?;
                Ok(Made::New { folder, solution })
            }
        }
    }

    /// Returns the solution's path, and every file that is to be written.
    fn files(&self, folder: &Path, name: &str, statement: &Statement) -> Result<(PathBuf, Files)> {
        let settings = Layers::around(Some(folder), [])?;
        let is_interactive = statement.kind == ProblemKind::Interactive;
        let template = templates::for_solution(&self.language, is_interactive, &settings)?;
        let mut files: Files = statement
            .files()
            .into_iter()
            .map(|(file, text)| (folder.join(file), text.into()))
            .collect();
        let solution = if self.makes_crates() {
            let manifest = include_str!("../../templates/manifest.toml").replace("NAME", name);
            files.push((folder.join("Cargo.toml"), manifest.into()));
            folder.join("src").join(template.name)
        } else if settings.get(|keys| keys.layout) == Some(FileLayout::SideBySide) {
            folder.with_extension(Path::new(&template.name).extension().unwrap_or_default())
        } else {
            folder.join(template.name)
        };
        // A solution that stands beside the folder may have been begun already.
        if solution.symlink_metadata().is_err() {
            files.push((solution.clone(), template.text));
        }
        if is_interactive {
            let interactor =
                templates::for_helper(Role::Interactor, &self.language, false, &settings)?;
            files.push((folder.join(interactor.name), interactor.text));
        }
        Ok((solution, files))
    }
}

type Files = Vec<(PathBuf, Vec<u8>)>;

/// Returns the new file.
pub fn add_helper(folder: &Path, template: Template) -> Result<PathBuf> {
    let file = folder.join(template.name);
    write_new(&file, &template.text).with_context(|| format!("cannot make {}", shown(&file)))?;
    Ok(file)
}
