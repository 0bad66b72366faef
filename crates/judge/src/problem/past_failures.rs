//! Remembers the inputs on which a search has failed a solution, so that `test` and `source` try
//! them again.
//!
//! They are not the problem's cases, and nobody has vouched for them. So each counts only while the
//! programs that made it are unchanged: a generator may have been mended because it broke a rule.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::case::{Answer, AnswerSource, Case};
use super::{Checking, Problem};
use crate::role::Role;
use crate::{files, saving};

pub const FOLDER: &str = "judge-failures";
/// Within `FOLDER`. It has a folder for each solution, with a note for each input.
const NOTES: &str = ".notes";
/// Only the newest are tried again.
const MOST_FAILURES: usize = 20;
const MAKERS: [Role; 2] = [Role::Generator, Role::Filter];

pub struct PastFailure {
    pub path: PathBuf,
    pub case: Case,
    pub found: Option<SystemTime>,
}

/// The hash of each file.
type Hashes = BTreeMap<PathBuf, String>;

#[derive(Serialize, Deserialize)]
struct Note {
    /// The name of its file in `FOLDER`.
    input: PathBuf,
    makers: Hashes,
    answer: Option<BrutesAnswer>,
}

/// It serves a later command that is not told of the brute.
#[derive(Serialize, Deserialize)]
struct BrutesAnswer {
    text: String,
    title: String,
    files: Hashes,
    /// Under another way of checking, such as without a tolerance, it could convict a right program.
    checking: String,
}

/// `saved` is the case's input, in `FOLDER`.
pub fn remember(problem: &Problem, saved: &Path, case: &Case) -> Result<()> {
    let answer = case.answer().and_then(|answer| match &answer.source {
        AnswerSource::Brute(title) => Some(BrutesAnswer {
            text: answer.with_spaces(),
            title: title.clone(),
            files: hashes(files_of(problem, &[Role::Brute])),
            checking: checking_of(problem),
        }),
        _ => None,
    });
    let input = PathBuf::from(saved.file_name().unwrap_or_default());
    let path =
        notes_in(saved.parent().unwrap_or(saved), problem).join(input.with_extension("json"));
    let note = Note { input, makers: hashes(files_of(problem, &MAKERS)), answer };
    Ok(saving::replace(&path, &serde_json::to_vec(&note)?)?)
}

/// Those of the problem's solution, from searches that ran here, in the problem's folder or above it.
pub fn recall(problem: &Problem) -> Vec<PastFailure> {
    newest_first(problem).into_iter().sorted_by(|a, b| a.path.cmp(&b.path)).collect()
}

pub fn newest_first(problem: &Problem) -> Vec<PastFailure> {
    let here = std::env::current_dir().ok();
    let places = here.iter().chain(&problem.folder).flat_map(|folder| folder.ancestors());
    let folders = places.map(|place| place.join(FOLDER)).filter(|it| it.is_dir());
    let notes = folders.map(|folder| files::real_path(&folder)).unique().flat_map(|folder| {
        let entries = fs::read_dir(notes_in(&folder, problem)).into_iter().flatten().flatten();
        entries.map(move |entry| (folder.clone(), entry.path()))
    });
    notes
        .sorted_by_cached_key(|(_, note)| Reverse(files::changed(note)))
        .filter_map(|(folder, note)| read(problem, &folder, &note))
        .take(MOST_FAILURES)
        .collect()
}

/// `None` if the input has been deleted, or no longer counts.
fn read(problem: &Problem, folder: &Path, note: &Path) -> Option<PastFailure> {
    let found = files::changed(note);
    let note: Note = serde_json::from_slice(&files::read_regular(note).ok()?).ok()?;
    let has_new_maker = files_of(problem, &MAKERS).any(|file| !note.makers.contains_key(&file));
    if has_new_maker || !are_unchanged(&note.makers) {
        return None;
    }
    let answer = note.answer.filter(|answer| {
        !problem.has(Role::Brute)
            && are_unchanged(&answer.files)
            && answer.checking == checking_of(problem)
    });
    let answer = answer.map(|answer| Answer::new(answer.text, AnswerSource::Brute(answer.title)));
    let path = folder.join(note.input);
    let input = files::read_text(&path).ok()?;
    Some(PastFailure { case: Case::saved(&input, answer), path, found })
}

/// One folder may hold the solutions to several problems, so both name the notes.
fn notes_in(folder: &Path, problem: &Problem) -> PathBuf {
    let mut owner = blake3::Hasher::new();
    let place = problem.folder.as_deref().map(files::real_path);
    let mut solution = files_of(problem, &[Role::Solution]).collect_vec();
    if solution.is_empty() {
        solution.extend(problem.programs.get(&Role::Solution).map(|it| it.text.clone().into()));
    }
    for path in [place.unwrap_or_else(|| problem.name.clone().into())].iter().chain(&solution) {
        owner.update(path.as_os_str().as_encoded_bytes()).update(b"\0");
    }
    folder.join(NOTES).join(&owner.finalize().to_hex()[..16])
}

fn files_of(problem: &Problem, roles: &[Role]) -> impl Iterator<Item = PathBuf> {
    let programs = roles.iter().filter_map(|role| problem.programs.get(role));
    programs.flat_map(|program| program.files()).map(|file| files::real_path(&file))
}

fn hashes(files: impl Iterator<Item = PathBuf>) -> Hashes {
    let hash = |file: &Path| blake3::hash(&fs::read(file).unwrap_or_default()).to_string();
    files.map(|file| (file.clone(), hash(&file))).collect()
}

fn are_unchanged(old: &Hashes) -> bool {
    hashes(old.keys().cloned()) == *old
}

fn checking_of(problem: &Problem) -> String {
    match problem.checking {
        Checking::Comparison(comparison) => format!("{comparison:?}"),
        _ => "checker".into(),
    }
}
