//! The keys that a layer can set. `problem.toml` spells them with hyphens.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::program::Family;
use crate::role::Role;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", default)]
pub struct Settings {
    pub url: Option<String>,
    /// In seconds.
    pub time_limit: Option<Spanned<f64>>,
    /// In megabytes.
    pub memory_limit: Option<Spanned<f64>>,
    pub solution: Option<String>,
    pub brute: Option<String>,
    pub generator: Option<String>,
    pub filter: Option<String>,
    pub validator: Option<String>,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    pub input_file: Option<Spanned<String>>,
    pub output_file: Option<Spanned<String>>,
    pub input: Option<Spanned<String>>,
    pub compare: Option<Compare>,
    pub tolerance: Option<Spanned<f64>>,
    pub absolute_tolerance: Option<Spanned<f64>>,
    pub relative_tolerance: Option<Spanned<f64>>,
    /// Each language's tool: its compiler, or else its interpreter.
    pub compile: BTreeMap<Spanned<String>, String>,
    /// The user's own flags for each language's tool. The judge will not have them.
    pub flags: BTreeMap<Spanned<String>, String>,
    pub library: Option<Spanned<FolderList>>,
    /// The language in which new solutions start.
    pub language: Option<Spanned<String>>,
    pub templates: Option<Spanned<String>>,
    pub layout: Option<FileLayout>,
    pub languages: BTreeMap<Spanned<String>, LanguageSettings>,
    pub verifier: Option<Spanned<String>>,
    pub kind: Option<ProblemKind>,
    /// Only the flag `--checked` sets this.
    #[serde(skip)]
    pub is_checked: bool,
}

/// [`crate::program::Language`] says what each key means.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", default, deny_unknown_fields)]
pub struct LanguageSettings {
    pub title: Option<String>,
    pub aliases: Option<Vec<String>>,
    pub extensions: Option<Vec<String>>,
    pub family: Option<Family>,
    pub runtime: Option<Spanned<String>>,
    pub version: Option<Spanned<String>>,
    pub locate: Option<Spanned<String>>,
    pub standards: Option<Vec<String>>,
    pub optional_flags: Option<Spanned<String>>,
    pub standard_probe: Option<Spanned<String>>,
    pub judge_flags: Option<Spanned<String>>,
    pub checked_flags: Option<Spanned<String>>,
    pub inspection_flags: Option<Vec<Spanned<String>>>,
    pub fill_flags: Option<Spanned<String>>,
    pub debug_flags: Option<Spanned<String>>,
    pub debuggers: Option<Vec<Spanned<String>>>,
    pub build: Option<Spanned<String>>,
    pub build_time_limit: Option<Spanned<f64>>,
    pub run_flags: Option<Spanned<String>>,
    pub run: Option<Spanned<String>>,
    pub helper_run: Option<Spanned<String>>,
    pub run_arguments: Option<Spanned<String>>,
    pub environment: Option<BTreeMap<String, String>>,
    pub stack_limit: Option<NonZeroU32>,
    pub extra_memory: Option<u32>,
    pub hints: Option<BTreeMap<String, String>>,
    pub precompiled: Option<String>,
    pub library_variables: Option<Vec<String>>,
    pub provides: Option<Vec<String>>,
    pub crates: Option<toml::Table>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a folder, or a list of folders")]
pub enum FolderList {
    One(String),
    Several(Vec<String>),
}

/// Where a new problem's solution goes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FileLayout {
    /// `b/main.cpp`
    #[default]
    Folders,
    /// `b.cpp`, beside `b/`
    SideBySide,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    Tokens,
    Lines,
    Trimmed,
    ExactLines,
    Exact,
    IgnoreCase,
    Kattis,
    Float,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ProblemKind {
    #[default]
    Standard,
    Interactive,
    FileBased,
}

impl ProblemKind {
    /// What `problem.toml` must still say about a problem of this kind.
    pub fn missing_keys(self) -> Option<&'static str> {
        match self {
            Self::Standard => None,
            Self::Interactive => Some("it is interactive, so it needs an `interactor`"),
            Self::FileBased => Some("it is file-based, so set `input-file` and `output-file`"),
        }
    }
}

/// A value that comes from no file, such as a flag's.
pub fn unplaced<T>(value: T) -> Spanned<T> {
    Spanned::new(0..0, value)
}

impl Settings {
    pub fn program(&self, role: Role) -> Option<&String> {
        match role {
            Role::Solution => self.solution.as_ref(),
            Role::Brute => self.brute.as_ref(),
            Role::Generator => self.generator.as_ref(),
            Role::Filter => self.filter.as_ref(),
            Role::Validator => self.validator.as_ref(),
            Role::Checker => self.checker.as_ref(),
            Role::Interactor => self.interactor.as_ref(),
        }
    }

    /// The first of the three tolerances that is set.
    pub fn any_tolerance(&self) -> Option<&Spanned<f64>> {
        let keys = [&self.tolerance, &self.absolute_tolerance, &self.relative_tolerance];
        keys.into_iter().flatten().next()
    }

    pub fn chooses_comparison(&self) -> bool {
        self.compare.is_some() || self.any_tolerance().is_some()
    }

    /// Every key, as a file spells it.
    pub(super) fn keys() -> Vec<String> {
        let unset = serde_json::to_value(Self::default()).unwrap_or_default();
        unset.as_object().into_iter().flat_map(|keys| keys.keys().cloned()).collect()
    }
}
