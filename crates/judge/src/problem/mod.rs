//! A problem, whether built in or a user's own: its limits, programs and cases.

pub mod cases;
pub mod catalog;
pub mod config;
pub mod online_judge;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, bail, ensure};
use include_dir::Dir;
use itertools::Itertools;
use verifier::Format;
use verifier::text::escape;

use self::cases::Cases;
use self::config::Config;
use crate::files;
use crate::program::{Compilers, Language, Spec};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Solution,
    Brute,
    Generator,
    Validator,
    Checker,
}

impl Role {
    pub const ALL: [Self; 5] =
        [Self::Solution, Self::Brute, Self::Generator, Self::Validator, Self::Checker];

    /// The helpers that judge a given input.
    pub const JUDGING: [Self; 3] = [Self::Brute, Self::Validator, Self::Checker];

    /// Whether this file could be its source when `problem.toml` does not say.
    fn fits(self, source: &str) -> bool {
        let stems: &[&str] = match self {
            Self::Solution => &["src/main", "main", "solution"],
            Self::Brute => &["brute"],
            Self::Generator => &["generator", "gen"],
            Self::Validator => &["validator"],
            Self::Checker => &["checker"],
        };
        source
            .rsplit_once('.')
            .is_some_and(|(stem, _)| stems.contains(&stem.to_lowercase().as_str()))
    }
}

/// The source files in a folder and in its `src`, as paths from the folder.
fn sources_in(folder: &Path) -> Vec<String> {
    let entries = [folder.into(), folder.join("src")].into_iter().flat_map(fs::read_dir).flatten();
    let paths = entries.flatten().map(|entry| entry.path());
    let sources = paths.filter(|path| Language::of(path).is_some());
    sources
        .filter_map(|path| Some(path.strip_prefix(folder).ok()?.to_str()?.into()))
        .sorted()
        .collect()
}

impl fmt::Display for Role {
    /// Its key in `problem.toml`, and its flag.
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone)]
pub enum Home {
    Folder(PathBuf),
    Embedded(&'static Dir<'static>),
}

impl Home {
    fn path(&self) -> &Path {
        match self {
            Self::Folder(folder) => folder,
            Self::Embedded(folder) => folder.path(),
        }
    }

    pub fn name(&self) -> String {
        escape(self.path().file_name().map_or(b"problem", |name| name.as_encoded_bytes()))
    }

    pub fn folder(&self) -> Option<&Path> {
        matches!(self, Self::Folder(_)).then(|| self.path())
    }
}

pub struct Problem {
    pub name: String,
    pub home: Home,
    pub config: Config,
    pub programs: BTreeMap<Role, Spec>,
    /// The roles that nothing names and that several files could fill.
    pub rivals: BTreeMap<Role, Vec<String>>,
    pub compilers: Compilers,
}

impl Problem {
    pub fn load(home: Home) -> Result<Self> {
        let path = home.path().join(config::FILE_NAME);
        let text = match home {
            Home::Folder(_) if path.exists() => files::read_text(&path)?,
            Home::Folder(_) => String::new(),
            Home::Embedded(folder) => {
                files::decode(folder.get_file(&path).map_or(b"", |file| file.contents()), &path)?
            }
        };
        let config = Config::parse(&text, &path)?;
        let (mut programs, mut rivals) = (BTreeMap::new(), BTreeMap::new());
        if let Some(folder) = home.folder() {
            let sources = sources_in(folder);
            for (role, named) in Role::ALL.into_iter().zip(&config.programs) {
                let found =
                    sources.iter().filter(|source| role.fits(source)).cloned().collect_vec();
                match (named, found.as_slice()) {
                    (Some(text), _) | (None, [text]) => {
                        programs.insert(role, Spec { text: text.clone(), base: folder.into() });
                    }
                    (None, []) => {}
                    (None, _) => {
                        rivals.insert(role, found);
                    }
                }
            }
        }
        let compilers = Compilers { overrides: config.compile.clone(), checked: false };
        Ok(Self { name: home.name(), programs, rivals, home, config, compilers })
    }

    /// Whether answers can be checked without an expected file.
    pub fn knows_answers(&self) -> bool {
        self.config.verifier.is_some()
            || [Role::Brute, Role::Checker].iter().any(|role| self.programs.contains_key(role))
    }

    pub fn format(&self) -> Option<&dyn Format> {
        let described =
            self.config.description.as_ref().map(|description| description as &dyn Format);
        described.or(self.config.verifier.map(|verifier| verifier as &dyn Format))
    }

    pub fn solution(&self) -> Result<&Spec> {
        self.programs.get(&Role::Solution).with_context(|| match self.home {
            Home::Folder(_) => format!(
                "{} has no solution: name one with --solution, or with `solution` in problem.toml",
                self.name
            ),
            Home::Embedded(_) => format!("name your solution to {} with --solution", self.name),
        })
    }

    pub fn ensure_judgeable(&self) -> Result<()> {
        self.config.kind.obstacle().map_or(Ok(()), |why| bail!("{}: {why}", self.name))
    }

    pub fn ensure_generates(&self) -> Result<()> {
        let advice = "describe its `input` in problem.toml, or name a program with --generator";
        let generates = self.format().is_some() || self.programs.contains_key(&Role::Generator);
        ensure!(generates, "{} has no generator: {advice}", self.name);
        Ok(())
    }

    pub fn cases(&self) -> Result<Cases> {
        match &self.home {
            Home::Folder(folder) => Cases::within(folder, &cases::FOLDERS),
            Home::Embedded(folder) => Ok(Cases::embedded(folder)),
        }
    }

    /// Where a new case belongs.
    pub fn case_folder(&self) -> Option<PathBuf> {
        let folder = self.home.folder()?;
        let mut choices =
            ["data/secret"].iter().chain(&cases::FOLDERS).map(|name| folder.join(name));
        Some(
            choices
                .find(|choice| choice.is_dir())
                .unwrap_or_else(|| folder.join(cases::FOLDERS[0])),
        )
    }

    /// The online judge's name, or else its host.
    pub fn judge_name(&self) -> Option<String> {
        let url = self.config.url.as_deref()?;
        Some(
            online_judge::at(url).map_or_else(
                || escape(online_judge::host(url).as_bytes()),
                |judge| judge.name.into(),
            ),
        )
    }
}
