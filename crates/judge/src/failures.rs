//! Saves failing inputs and dialogues. A report goes on without the file if it cannot be written.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::console::warn;
use crate::files::shown;
use crate::outcome::{Outcome, Verdict};
use crate::problem::past_failures::{self, FOLDER};
use crate::problem::{Problem, near_misses, new_cases};
use crate::saving;

/// It starts the name of a failure that has become one of the cases.
pub const KEPT_PREFIX: &str = "stress";
/// Hexadecimal digits of the hash in a file's name.
const NAME_DIGITS: usize = 8;

/// Named after its content, so that finding it again adds no file.
fn stem(prefix: &str, content: &[u8]) -> String {
    format!("{prefix}-{}", &blake3::hash(content).to_hex()[..NAME_DIGITS])
}

/// Whether a file has a name that [`stem`] gives.
pub fn is_named_after(path: &Path, prefix: &str) -> bool {
    let hash = path.file_name().and_then(|name| {
        name.to_str()?.strip_prefix(prefix)?.strip_prefix('-')?.strip_suffix(".in")
    });
    hash.is_some_and(|hash| {
        hash.len() == NAME_DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
    })
}

/// The inputs that have been saved for a problem from the current folder.
pub fn saved(problem: &Problem) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(FOLDER).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| is_named_after(path, &problem.name))
}

pub fn save(problem: &Problem, failure: &Outcome) -> Option<PathBuf> {
    let input = failure.input()?;
    let stem = stem(&problem.name, input.as_bytes());
    let saved = new_cases::write_input(&std::path::absolute(FOLDER).ok()?, &stem, input);
    saved.map_err(|error| warn(format!("{error:#}"))).ok()
}

/// Saves an input that keeps every known rule, for `test` and `source` to try again.
pub fn remember(problem: &Problem, failure: &Outcome) -> Option<PathBuf> {
    if failure.verdict == Verdict::Fail || near_misses::unused_guard(problem).is_some() {
        return save(problem, failure);
    }
    let path = save(problem, failure)?;
    if let Err(error) = past_failures::remember(problem, &path, failure.evidence.case.as_ref()?) {
        warn(format!("`judge test` will not try {} again: {error:#}", shown(&path)));
    }
    Some(path)
}

/// Saves the input among the problem's cases, with its answer if that is known. The input must be
/// known to be legal.
pub fn keep(problem: &Problem, failure: &Outcome) -> Option<PathBuf> {
    let case = failure.evidence.case.as_ref()?;
    let path = match new_cases::keep(problem, &stem(KEPT_PREFIX, case.input.as_bytes()), case) {
        Ok(path) => path,
        Err(error) => {
            warn(format!("{error:#}"));
            return save(problem, failure);
        }
    };
    if case.answer().is_none() && !problem.knows_answers() {
        warn(format!(
            "the right answer is not known, so `judge test` checks none until it is in {}",
            shown(&new_cases::answer_place(&path))
        ));
    }
    Some(path)
}

pub fn save_dialogue(problem: &str, transcript: &[u8]) -> Option<PathBuf> {
    let path = Path::new(FOLDER).join(stem(problem, transcript) + ".interaction");
    match fs::create_dir_all(FOLDER).and_then(|()| saving::write_new(&path, transcript)) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists || !path.is_file() => {
            warn(format!("cannot write {}: {error}", shown(&path)));
            None
        }
        _ => Some(path),
    }
}
