//! A user's own settings for many problems: `judge.toml`, and the folders that it names.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use toml::Spanned;
use verifier::text::{quote, suggestion};

use super::keys::Folders;
use super::layer::Layer;
use super::layers::Layers;
use crate::files::{self, shown};
use crate::program::Language;

pub const OWN_SETTINGS_FILE: &str = "judge.toml";

/// Set for many problems at once, these would judge most of them by another's rules.
const KEYS_OF_ONE_PROBLEM: [&str; 9] = [
    "solution",
    "brute",
    "generator",
    "filter",
    "validator",
    "interactor",
    "input",
    "verifier",
    "kind",
];

/// From the lowest to the highest.
pub(super) fn layers(folder: Option<&Path>) -> Result<Vec<Layer>> {
    let places = Layers::own_files(folder).into_iter();
    places.filter(|path| path.symlink_metadata().is_ok()).map(|path| read(&path)).collect()
}

fn read(path: &Path) -> Result<Layer> {
    let layer = Layer::parse(files::decode(&files::read_regular(path)?, path)?, path)?;
    for key in layer.written_keys()? {
        if KEYS_OF_ONE_PROBLEM.contains(&key.get_ref().as_str()) {
            bail!(
                "{}: `{key}` is about one problem, so it goes in problem.toml",
                layer.place(&key)
            );
        }
    }
    Ok(layer)
}

/// The same on macOS, where command-line tools keep to this convention too.
fn configuration_folder() -> Option<PathBuf> {
    let named = env::var_os("XDG_CONFIG_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    named.or_else(|| Some(dirs::home_dir()?.join(".config")))
}

fn existing_folder<T>(layer: &Layer, key: &Spanned<T>, written: &str) -> Result<PathBuf> {
    let path = layer.path(written);
    let folder = path.canonicalize().ok().filter(|folder| folder.is_dir());
    folder.with_context(|| format!("{}: there is no folder {}", layer.place(key), shown(&path)))
}

impl Layers {
    /// Every place where a `judge.toml` would count for this folder, from the lowest.
    pub fn own_files(folder: Option<&Path>) -> Vec<PathBuf> {
        let start = folder.map_or_else(env::current_dir, std::path::absolute).unwrap_or_default();
        let enclosing = start.ancestors().map(Path::to_path_buf).collect_vec();
        let own = configuration_folder().map(|folder| folder.join("judge"));
        let folders = own.into_iter().chain(enclosing.into_iter().rev());
        folders.map(|folder| folder.join(OWN_SETTINGS_FILE)).unique().collect()
    }

    /// The folders of every layer, in the order in which they are searched.
    pub(super) fn library(&self) -> Result<Vec<PathBuf>> {
        let mut library = Vec::new();
        for layer in self.0.iter().rev() {
            let Some(key) = &layer.settings.library else { continue };
            let names = match key.get_ref() {
                Folders::One(name) => std::slice::from_ref(name),
                Folders::Several(names) => names,
            };
            for name in names {
                let folder = existing_folder(layer, key, name)?;
                let is_listable = env::join_paths([&folder]).is_ok();
                ensure!(is_listable, "{}: no search path can hold a colon", layer.place(key));
                library.push(folder);
            }
        }
        Ok(library)
    }

    /// The folder of the user's templates.
    pub fn templates(&self) -> Result<Option<PathBuf>> {
        let named = self.find(|keys| keys.templates.as_ref());
        named.map(|(key, layer)| existing_folder(layer, key, key.get_ref())).transpose()
    }

    /// The language of new solutions, unless a flag names another.
    pub fn new_language(&self, flag: Option<&str>) -> Result<Language> {
        let languages = self.languages()?;
        let name = flag.or(self.get(|keys| Some(keys.language.as_ref()?.get_ref().as_str())));
        find_language(&languages, name.context("the defaults name no language")?).cloned()
    }
}

pub(super) fn find_language<'a>(languages: &'a [Language], name: &str) -> Result<&'a Language> {
    languages.iter().find(|language| language.is_called(name)).with_context(|| {
        let known = languages.iter().map(|language| language.name.as_str());
        format!("unknown language {}; {}", quote(name), suggestion(name, "languages", known))
    })
}
