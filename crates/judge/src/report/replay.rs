//! Saves a failing input, and writes the command that runs it again.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use crate::files;
use crate::problem::Problem;

pub const FOLDER: &str = "judge-failures";

/// Named after its content, so that finding it again adds no file.
pub fn save(folder: &Path, prefix: &str, input: &str) -> Result<PathBuf> {
    let stem = format!("{prefix}-{}", &blake3::hash(input.as_bytes()).to_hex()[..8]);
    files::write_new_input(&std::path::absolute(folder)?, &stem, input)
}

/// A line for a shell, whether or not `judge` is installed.
pub fn of_input(problem: &Problem, flags: Vec<String>, input: &Path) -> String {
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
        .chain(flags)
        .chain(["--cases".into(), path_argument(input)]);
    words.map(|word| shlex::try_quote(&word).map_or_else(|_| word.clone(), String::from)).join(" ")
}

fn path_argument(path: &Path) -> String {
    let text = files::short(path).to_string_lossy();
    if text.starts_with('-') { format!("./{text}") } else { text.into_owned() }
}
