//! Saves a failing input, and writes the command that runs it again.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::warn;
use crate::files::{self, shown};
use crate::jury::{Outcome, Verdict};
use crate::problem::{Problem, Role};

pub const FOLDER: &str = "judge-failures";

/// Named after its content, so that finding it again adds no file. A report goes on without it.
fn save_in(folder: &Path, prefix: &str, input: &str) -> Option<PathBuf> {
    let stem = format!("{prefix}-{}", &blake3::hash(input.as_bytes()).to_hex()[..8]);
    let saved = files::write_new_input(&std::path::absolute(folder).ok()?, &stem, input);
    saved.map_err(|error| warn(format!("{error:#}"))).ok()
}

pub fn save(problem: &Problem, failure: &Outcome) -> Option<PathBuf> {
    save_in(Path::new(FOLDER), &problem.name, failure.input()?)
}

/// Saves the input among the problem's cases, with its answer if that is known.
pub fn keep(problem: &Problem, failure: &Outcome) -> Option<PathBuf> {
    let Some(folder) = problem.case_folder() else {
        warn(format!("{} has no folder here to keep a case in", problem.name));
        return save(problem, failure);
    };
    let path = save_in(&folder, "stress", failure.input()?)?;
    let answer = path.with_extension("out");
    // An input that is too much for the solution is likely too much for the brute as well.
    let is_large = matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
    let outruns_brute = is_large && problem.programs.contains_key(&Role::Brute);
    match &failure.evidence.as_ref()?.expected {
        _ if answer.exists() => {}
        Some(expected) => files::write_new(&answer, expected.as_bytes())
            .unwrap_or_else(|error| warn(format!("cannot write {}: {error}", shown(&answer)))),
        None if problem.knows_answers() && !outruns_brute => {}
        None => warn(format!(
            "the right answer is not known; `judge test` needs it in {}",
            shown(&answer)
        )),
    }
    Some(path)
}

pub fn rows(problem: &Problem, flags: &[String], saved: &Path) -> [(&'static str, String); 2] {
    [("saved", shown(saved)), ("replay", command(problem, flags, saved))]
}

/// A line for a shell, whether or not `judge` is installed.
pub fn command(problem: &Problem, flags: &[String], input: &Path) -> String {
    let this = std::env::current_exe().unwrap_or_else(|_| "judge".into());
    let is_installed = which::which("judge")
        .is_ok_and(|found| found.canonicalize().is_ok_and(|found| found == this));
    let judge = if is_installed {
        "judge".into()
    } else {
        Path::new(".").join(files::short(&this)).display().to_string()
    };
    let problem = problem.home.folder().map_or_else(|| problem.name.clone(), path_argument);
    let problem = Some(problem)
        .filter(|folder| folder != "." || !Path::new(crate::problem::config::FILE_NAME).exists());
    let words = [judge, "test".into()]
        .into_iter()
        .chain(problem)
        .chain(flags.iter().cloned())
        .chain(["--cases".into(), path_argument(input)]);
    words.map(|word| shlex::try_quote(&word).map_or_else(|_| word.clone(), String::from)).join(" ")
}

fn path_argument(path: &Path) -> String {
    let text = files::short(path).to_string_lossy();
    if text.starts_with('-') { format!("./{text}") } else { text.into_owned() }
}
