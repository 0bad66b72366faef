//! The folders that settings name: the user's library and templates.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use toml::Spanned;

use super::keys::FolderList;
use super::layer::Layer;
use super::layers::Layers;
use crate::files::shown;

impl Layers {
    /// The folders of every layer, in the order in which they are searched.
    pub(super) fn library(&self) -> Result<Vec<PathBuf>> {
        let mut library = Vec::new();
        for layer in self.0.iter().rev() {
            let Some(key) = &layer.settings.library else { continue };
            let names = match key.get_ref() {
                FolderList::One(name) => std::slice::from_ref(name),
                FolderList::Several(names) => names,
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
}

fn existing_folder<T>(layer: &Layer, key: &Spanned<T>, written: &str) -> Result<PathBuf> {
    let path = layer.path(written);
    let folder = path.canonicalize().ok().filter(|folder| folder.is_dir());
    folder.with_context(|| format!("{}: there is no folder {}", layer.place(key), shown(&path)))
}
