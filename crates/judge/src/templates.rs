//! Nobody should retype their opening lines in a contest, so a new program starts from a template:
//! the user's own, or else a built-in one.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use include_dir::{Dir, File, include_dir};
use itertools::Itertools;

use crate::files;
use crate::program::Language;
use crate::role::Role;
use crate::settings::Layers;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
/// This language has a template for every helper, so it stands in where another has none.
const FALLBACK_LANGUAGE: &str = "python";
/// In a built-in template, this stands for the names of the input's values.
const NAMES: &str = "NAMES";
/// A value of such a name cannot be a parameter: the readers have it, or Python does.
const RESERVED: [&str; 9] = ["inp", "out", "ans", "as", "def", "del", "from", "is", "lambda"];

/// A template's own name, and its text.
type Found = (String, Vec<u8>);

pub struct Template {
    /// The name of the file to make.
    pub name: String,
    pub text: Vec<u8>,
}

pub fn for_solution(
    language: &Language,
    is_interactive: bool,
    settings: &Layers,
) -> Result<Template> {
    let stems: &[&str] = if is_interactive { &["interactive", "main"] } else { &["main"] };
    let (file, text) = match find(stems, language, settings)? {
        Some(found) => found,
        None => (format!("main.{}", language.extensions[0]), Vec::new()),
    };
    // Java's `Main.java` must keep its capital.
    let is_main = file.to_lowercase().starts_with("main.");
    Ok(Template { name: if is_main { file } else { renamed(&file, "main") }, text })
}

/// Unless the language was asked for, a checker or an interactor is in Python, where it is only one
/// function. The user's own template comes first all the same.
pub fn for_helper(
    role: Role,
    language: &Language,
    is_language_asked_for: bool,
    settings: &Layers,
) -> Result<Template> {
    let mut stems = role.file_stems().to_vec();
    stems.extend((role == Role::Brute).then_some("main"));
    let keeps_language = is_language_asked_for || !matches!(role, Role::Checker | Role::Interactor);
    let found = match keeps_language {
        true => find(&stems, language, settings)?,
        false => find_own(&stems, language, settings)?,
    };
    let found = match found {
        None => find(&stems, &settings.language_or_usual(Some(FALLBACK_LANGUAGE))?, settings)?,
        found => found,
    };
    let (file, text) = found.with_context(|| format!("there is no template for a {role}"))?;
    Ok(Template { name: renamed(&file, &role.to_string()), text })
}

/// Whether a solution is still as `new` made it.
pub fn is_untouched(file: &Path, language: &Language, settings: &Layers) -> bool {
    let templates =
        [false, true].map(|is_interactive| for_solution(language, is_interactive, settings));
    files::read_regular(file).is_ok_and(|text| templates.iter().flatten().any(|it| it.text == text))
}

fn renamed(file: &str, stem: &str) -> String {
    format!("{stem}.{}", file.rsplit('.').next().unwrap_or_default())
}

/// The name and the text of the first template that has one of the stems.
fn find(stems: &[&str], language: &Language, settings: &Layers) -> Result<Option<Found>> {
    if let Some(own) = find_own(stems, language, settings)? {
        return Ok(Some(own));
    }
    let rank = |file: &&File| rank(file.path(), stems, language);
    let Some(file) = BUILT_IN.files().filter(|file| rank(file).is_some()).min_by_key(rank) else {
        return Ok(None);
    };
    let mut text = String::from_utf8_lossy(file.contents()).into_owned();
    if text.contains(NAMES) {
        let names = settings.description()?.map(|description| description.names());
        let names =
            names.into_iter().flatten().filter(|name| !RESERVED.contains(&&**name)).join(", ");
        text = text.replace(NAMES, if names.is_empty() { "inp" } else { &names });
    }
    Ok(Some((name_of(file.path()), text.into())))
}

fn find_own(stems: &[&str], language: &Language, settings: &Layers) -> Result<Option<Found>> {
    let rank = |file: &PathBuf| rank(file, stems, language);
    let own = settings.templates()?.into_iter().flat_map(fs::read_dir).flatten().flatten();
    let own = own.map(|entry| entry.path()).filter(|file| file.is_file() && rank(file).is_some());
    let best = own.sorted().min_by_key(rank);
    best.map(|file| Ok((name_of(&file), files::read_source(&file)?))).transpose()
}

/// Which of the stems a file in the language has.
fn rank(file: &Path, stems: &[&str], language: &Language) -> Option<usize> {
    let stem = file.file_stem().filter(|_| language.is_for(file))?;
    stems.iter().position(|known| stem.eq_ignore_ascii_case(known))
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
