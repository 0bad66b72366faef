//! What another tool's file says about a problem.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use inputs::text::escape;
use serde::de::DeserializeOwned;

use crate::files::{self, shown};
use crate::problem::case::{Answer, AnswerSource, Case};
use crate::problem::pasted;
use crate::settings::{Layer, Settings};

pub struct Kept {
    pub file: PathBuf,
    pub cases: Vec<KeptCase>,
    pub(super) settings: Settings,
    /// Whether it names a checker, which follows that tool's convention and so cannot be run.
    pub has_checker: bool,
}

#[derive(Clone)]
pub struct KeptCase {
    pub name: String,
    /// It leads into the file, as a path may lead into a zip file, so that a replay can name it.
    pub path: PathBuf,
    pub case: Case,
}

impl Kept {
    pub(super) fn new(file: &Path) -> Self {
        let settings = Settings::default();
        Self { file: file.into(), cases: Vec::new(), settings, has_checker: false }
    }

    /// It ranks as a package's does: above `judge.toml`, and below `problem.toml`.
    pub fn layer(&self) -> Layer {
        Layer::new(self.settings.clone(), shown(&self.file), self.file.parent().map(Into::into))
    }

    /// The cases that a path names, if it is the file or leads into it.
    pub fn at(&self, path: &Path) -> Option<Self> {
        let path = Some(files::real_path(path)).filter(|path| path.starts_with(&self.file))?;
        let cases =
            Vec::from_iter(self.cases.iter().filter(|it| it.path.starts_with(&path)).cloned());
        (!cases.is_empty()).then(|| Self { cases, ..Self::new(&self.file) })
    }

    /// Editors save a case as soon as it is opened, so a blank answer is none, and a case that is
    /// all blank is left out.
    pub(super) fn add(&mut self, name: &str, input: String, answer: Option<String>) {
        let answer = answer.filter(|answer| !answer.trim().is_empty());
        if input.trim().is_empty() && answer.is_none() {
            return;
        }
        let source = AnswerSource::File(self.file.clone());
        let answer = answer.map(|text| Answer::new(pasted::clean(text), source));
        self.cases.push(KeptCase {
            name: escape(name.as_bytes()),
            path: self.file.join(name.rsplit('/').next().unwrap_or_default()),
            case: Case::saved(&pasted::clean(input), answer),
        });
    }
}

pub(super) fn text_of(file: &Path) -> Result<String> {
    files::decode(&files::read_regular(file)?, file)
}

pub(super) fn read_json<T: DeserializeOwned>(file: &Path, tool: &str) -> Result<T> {
    serde_json::from_str(&text_of(file)?).with_context(|| unfit(file, tool))
}

pub(super) fn unfit(file: &Path, tool: &str) -> String {
    format!("{} is not as {tool} writes it", shown(file))
}
