//! CPH, for VS Code, keeps the problem of `a.cpp` as JSON in `.cph/.a.cpp_HASH.prob`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

use super::kept::{Kept, read_json};
use crate::problem::folder_index::files_starting_with;
use crate::settings::{ProblemKind, unplaced};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Problem {
    tests: Vec<Test>,
    url: Option<String>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: Option<String>,
}

/// The hash is of the source's absolute path, so a folder that has been moved or copied may hold
/// several files for one source. The one that was saved last is the one in use.
pub fn find(folder: &Path, stem: &str) -> Option<PathBuf> {
    let is_for_source = |file: &PathBuf| {
        let name = file.file_name()?.to_str()?.strip_prefix('.')?.strip_suffix(".prob")?;
        let source = folder.join(name.rsplit_once('_')?.0);
        Some(source.file_stem()? == stem && source.is_file())
    };
    let files = files_starting_with(&folder.join(".cph"), &format!(".{}.", stem.to_lowercase()));
    let files = files.into_iter().filter(|file| is_for_source(file) == Some(true));
    files.max_by_key(|file| file.metadata().and_then(|file| file.modified()).ok())
}

pub fn read(file: &Path) -> Result<Kept> {
    let problem: Problem = read_json(file, "CPH")?;
    let mut kept = Kept::new(file);
    kept.has_checker = problem.custom_checker_path.is_some_and(|path| !path.trim().is_empty());
    // A problem that was made by hand has a path for its address, and limits that nobody chose.
    if let Some(url) = problem.url.filter(|url| url.starts_with("http")) {
        let stated = |limit: Option<f64>| limit.filter(|&limit| limit > 0.0);
        kept.settings.url = Some(url);
        kept.settings.time_limit = stated(problem.time_limit).map(|it| unplaced(it / 1000.0));
        kept.settings.memory_limit = stated(problem.memory_limit).map(unplaced);
    }
    // The samples of an interactive problem are transcripts, and not cases.
    if problem.interactive == Some(true) {
        kept.settings.kind = Some(ProblemKind::Interactive);
        return Ok(kept);
    }
    for (test, number) in problem.tests.into_iter().zip(1..) {
        kept.add(&format!("cph/{number}"), test.input, test.output);
    }
    Ok(kept)
}
