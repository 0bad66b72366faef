//! The built-in problems, whose settings and cases the command carries with it.

use anyhow::Result;
use include_dir::{Dir, include_dir};

use super::contents::Contents;
use crate::files;
use crate::problem::SETTINGS_FILE;
use crate::problem::cases::Place;
use crate::settings::Layer;

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/builtin");

pub(super) fn all() -> impl Iterator<Item = &'static Dir<'static>> {
    EMBEDDED.dirs()
}

pub(super) fn load(folder: &'static Dir<'static>) -> Result<Contents> {
    let path = folder.path().join(SETTINGS_FILE);
    let text = files::decode(folder.get_file(&path).map_or(b"", |file| file.contents()), &path)?;
    Ok(Contents { own: Some(Layer::parse(text, &path)?), ..Contents::new(Place::Embedded(folder)) })
}
